// A straight-line program over integer inputs. Each term knows the range of its values; equal terms are one term, and
// whatever the ranges decide is folded as it is made. That is how the tests for overflow and for no value vanish.
#pragma once

#include <assay/model/batch/operations.hpp>

#include <exception>
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace assay::model::batch {

/// An operand always has a lower number than its user.
using TermId = std::uint32_t;

/// The cases are for the exact path.
struct Unsupported : std::exception {
  explicit Unsupported(const char* why) : reason(why) {}
  const char* reason;
};

class Kernel;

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
  const Kernel* kernel = nullptr;

  auto operator<=>(const Term&) const = default;
};

class Terms {
 public:
  TermId constant(std::int64_t value) { return intern({Operation::constant, {}, value}, {value, value}); }
  TermId input(std::size_t index, const Range& range);
  /// Any operation that `apply` knows.
  TermId make(Operation operation, std::vector<TermId> operands);
  /// `range` must hold every value that it can have.
  TermId call(const Kernel& kernel, std::vector<TermId> operands, const Range& range, std::int64_t question = 0) {
    return intern({Operation::kernel, std::move(operands), question, &kernel}, range);
  }

  TermId add(TermId a, TermId b) { return make(Operation::add, {a, b}); }
  TermId subtract(TermId a, TermId b) { return make(Operation::subtract, {a, b}); }
  TermId min(TermId a, TermId b) { return make(Operation::min, {a, b}); }
  TermId max(TermId a, TermId b) { return make(Operation::max, {a, b}); }
  TermId equal(TermId a, TermId b) { return make(Operation::equal, {a, b}); }
  TermId less(TermId a, TermId b) { return make(Operation::less, {a, b}); }
  TermId select(TermId condition, TermId yes, TermId no) { return make(Operation::select, {condition, yes, no}); }
  TermId both(TermId a, TermId b) { return make(Operation::bit_and, {a, b}); }
  TermId either(TermId a, TermId b) { return make(Operation::bit_or, {a, b}); }
  TermId opposite(TermId a) { return make(Operation::bit_xor, {a, constant(1)}); }
  TermId is_zero(TermId a) { return equal(a, constant(0)); }
  TermId is_odd(TermId a) { return make(Operation::bit_and, {a, constant(1)}); }
  TermId least_missing(const std::vector<TermId>& values);
  std::vector<TermId> sorted(std::vector<TermId> values);

  /// Records that `low` <= `high` in every lane.
  void assume_order(TermId low, TermId high);

  std::size_t size() const { return terms_.size(); }
  const Term& operator[](TermId term) const { return terms_[term]; }
  const Range& range(TermId term) const { return ranges_[term]; }
  bool is(TermId term, std::int64_t value) const { return ranges_[term] == Range{value, value}; }
  /// Throws NeedsConstant if it is not one.
  std::int64_t constant_of(TermId term) const;

  /// The values of all terms up to `last` in one case. None may be an attribute.
  void evaluate(TermId last, std::span<const std::int64_t> inputs, std::vector<std::int64_t>& values) const;

 private:
  TermId intern(Term term, const Range& range);
  bool is_at_most(TermId low, TermId high) const;
  std::optional<TermId> simplified(Operation operation, TermId a, TermId b);
  std::optional<TermId> simplified_division(Operation operation, TermId dividend, TermId divisor);

  std::map<Term, TermId> numbers_;
  std::vector<Term> terms_;
  std::vector<Range> ranges_;
  std::set<std::pair<TermId, TermId>> ordered_;
};

}  // namespace assay::model::batch
