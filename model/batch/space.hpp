// The cases of some binders, as rows: runs in which one input counts up and the others stay. Where each bound is an
// input plus a constant, the inputs can nest in any order; the first then runs innermost, as the cells of the systems'
// tables do.
#pragma once

#include <assay/core/budget.hpp>
#include <assay/model/batch/inputs.hpp>

namespace assay::model::batch {

/// Of `count` stripes of about equal size, which together hold every case once.
struct Stripe {
  std::uint64_t index = 0;
  std::uint64_t count = 1;
};

class RowSink {
 public:
  virtual ~RowSink() = default;
  /// The inputs of the row's first case. Returns whether to go on.
  virtual bool take_row(std::span<const std::int64_t> inputs, std::int64_t length) = 0;
};

class Space {
 public:
  /// Throws Unsupported if a bound needs an attribute.
  Space(Terms terms, std::vector<Input> inputs, std::vector<Form> variables);

  /// Disjoint boxes that hold the cases whose size is in `sizes`.
  std::vector<Box> boxes(const Range& sizes) const;
  /// Narrows the ranges to what the bounds allow. Returns false if they show that the box has no case.
  bool tighten(Box& box) const;
  /// The inputs of a tightened box, outermost first.
  std::vector<std::size_t> order(const Box& box) const;

  /// A repeatable estimate, from a few random paths through the loops.
  double estimate_cases(const Box& box) const;
  /// Returns whether it ran to the end. It charges its loops.
  bool walk(const Box& box, const Stripe& stripe, RowSink& sink, Budget& budget) const;

  /// The variables of one case, as declared.
  List variables(std::span<const std::int64_t> inputs) const;

  const std::vector<Input>& inputs() const { return inputs_; }

 private:
  class Loops;
  /// At [i][j], the most by which input i exceeds input j. The last index stands for zero.
  using Differences = std::vector<std::vector<std::int64_t>>;

  std::optional<Differences> differences(const Box& box) const;

  Terms terms_;
  std::vector<Input> inputs_;
  std::vector<Form> variables_;
  bool nests_freely_ = true;
};

}  // namespace assay::model::batch
