// The intermediate form without control: a straight-line program over integer inputs. Each term knows a range that
// holds in every lane, also where its case has failed or does not come to it. Equal terms are one term, and whatever
// the ranges decide is folded as it is made. That is how the tests for overflow and for no value vanish.
#pragma once

#include <assay/model/ir/operations.hpp>

#include <exception>
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace assay::model::batch {

using ir::Range;
using ir::Wide;
/// An input is a `parameter`. A result that overflows is held as the nearest word.
using Operation = ir::Code;

/// An operand always has a lower number than its user.
using TermId = std::uint32_t;

/// The cases are for the exact path.
struct Unsupported : std::exception {
  explicit Unsupported(const char* why) : reason(why) {}
  const char* reason;
};

/// The program can be made only for one value of this input at a time.
struct NeedsConstant : std::exception {
  NeedsConstant(std::size_t index, const Range& values) : input(index), range(values) {}

  std::size_t input;
  Range range;
};

struct Term {
  Operation operation = Operation::constant;
  std::vector<TermId> operands;
  /// A constant's value, an input's index, or what a kernel is asked, in its own code.
  std::int64_t number = 0;
  const ir::Kernel* kernel = nullptr;

  auto operator<=>(const Term&) const = default;
};

class Terms {
 public:
  TermId constant(std::int64_t value) { return intern({Operation::constant, {}, value}, {value, value}); }
  TermId input(std::size_t index, const Range& range);
  /// Any operation on one or two words.
  TermId make(Operation operation, std::vector<TermId> operands);
  TermId select(TermId condition, TermId yes, TermId no);
  TermId look_up(const ir::Kernel& kernel, std::vector<TermId> operands, std::int64_t question);

  TermId add(TermId a, TermId b) { return make(Operation::add, {a, b}); }
  TermId min(TermId a, TermId b) { return make(Operation::minimum, {a, b}); }
  TermId max(TermId a, TermId b) { return make(Operation::maximum, {a, b}); }
  TermId equal(TermId a, TermId b) { return make(Operation::equal, {a, b}); }
  TermId less(TermId a, TermId b) { return make(Operation::less, {a, b}); }
  TermId both(TermId a, TermId b) { return make(Operation::bit_and, {a, b}); }
  TermId either(TermId a, TermId b) { return make(Operation::bit_or, {a, b}); }
  TermId opposite(TermId a) { return make(Operation::bit_xor, {a, constant(1)}); }
  TermId is_odd(TermId a) { return make(Operation::bit_and, {a, constant(1)}); }

  /// Records that `low` <= `high` in every lane.
  void assume_order(TermId low, TermId high);

  std::size_t size() const { return terms_.size(); }
  const Term& operator[](TermId term) const { return terms_[term]; }
  const Range& range(TermId term) const { return ranges_[term]; }
  bool is(TermId term, std::int64_t value) const { return ranges_[term] == Range{value, value}; }
  /// Of an operation on one or two words.
  bool may_overflow(Operation operation, const std::vector<TermId>& operands) const;
  /// Throws NeedsConstant if it is not one.
  std::int64_t constant_of(TermId term) const;

  /// The values of all terms up to `last` in one case. None may be a look-up.
  void evaluate(TermId last, std::span<const std::int64_t> inputs, std::vector<std::int64_t>& values) const;

 private:
  TermId intern(Term term, const Range& range);
  bool is_truth(TermId term) const { return ranges_[term].is_within(ir::truths); }
  bool is_at_most(TermId low, TermId high) const;
  /// The truth that a term is the opposite of, if it is written so.
  std::optional<TermId> denied_by(TermId term) const;
  std::optional<TermId> simplified(Operation operation, TermId a, TermId b);

  std::map<Term, TermId> numbers_;
  std::vector<Term> terms_;
  std::vector<Range> ranges_;
  std::set<std::pair<TermId, TermId>> ordered_;
};

/// The exponent, if the range is one power of two.
std::optional<int> exponent_of_two(const Range& range);

}  // namespace assay::model::batch
