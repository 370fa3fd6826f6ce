// What the exact evaluator asks of game values. Every operand and result is a canonical form, numbers included, so two
// are equal as games just if they are equal as words.
#pragma once

#include <assay/model/exact/rules_evaluator.hpp>

namespace assay {
struct WrittenGame;
}

namespace assay::model {

/// It answers each ValueAttribute, whose subject may be a small word.
class GameArithmetic : public RulesEvaluator {
 public:
  /// {left | right}, from options in any order and with repeats.
  virtual Word form(std::span<const Word> left, std::span<const Word> right) = 0;
  virtual Word add(const Word& left, const Word& right) = 0;
  virtual Word negate(const Word& game) = 0;
  virtual bool less_equal(const Word& left, const Word& right) = 0;
  /// Of an integer from 0 up.
  virtual Word nimber(const Word& size) = 0;
  virtual Word from_written(const WrittenGame& game) = 0;
};

/// One store of canonical forms, for those who hold its ids. Equal games have equal ids, and that of 0 is 0.
class FormIds {
 public:
  /// No two stores of one heap have the same, and it is not 0.
  virtual std::uint64_t generation() const = 0;
  virtual std::uint32_t nimber(std::int64_t size) = 0;
  virtual std::uint32_t sum(std::uint32_t first, std::uint32_t second) = 0;
  /// {left | right}, from options in any order and with repeats.
  virtual std::uint32_t canonical(std::vector<std::uint32_t> left, std::vector<std::uint32_t> right) = 0;

 protected:
  ~FormIds() = default;
};

}  // namespace assay::model
