// The values of impartial games by their recurrences: a memoized walk over every position that can be reached.
#pragma once

#include <assay/core/memory.hpp>
#include <assay/oracles/rules.hpp>

#include <array>
#include <unordered_map>

namespace assay::oracles {

class Games {
 public:
  explicit Games(Rulebook& rulebook) : rulebook_(rulebook) {}

  Value answer(const Question& question, Budget& budget);
  void forget();

 private:
  enum class ValueKind { grundy, remoteness };
  struct ValueHash {
    std::size_t operator()(const Value& value) const { return value.hash(); }
  };
  struct Solved {
    /// At most twice the number of positions visited, so it fits a word.
    std::uint64_t value = 0;
    Reservation room;
  };
  using Memo = std::unordered_map<Value, Solved, ValueHash>;
  struct OpenPosition;

  List options(const Position& position, Budget& budget) const;
  std::uint64_t solve(const Value& root, ValueKind value_kind, Budget& budget);
  OpenPosition open(const Value& position, ValueKind value_kind, Budget& budget);

  Rulebook& rulebook_;
  std::array<Memo, 2> memos_;
  std::uint64_t memo_bytes_ = 0;
};

}  // namespace assay::oracles
