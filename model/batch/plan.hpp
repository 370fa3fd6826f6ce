// The steps that work out some terms for a block of cases: the narrowest lanes that the ranges allow, a loop for each
// live term, and columns that are used again as soon as they are free.
#pragma once

#include <assay/model/batch/inputs.hpp>
#include <assay/model/batch/system_adapter.hpp>

namespace assay::model::batch {

/// What the batch evaluator tells of each case.
template <class Place>
struct Outputs {
  /// It is left to the exact path.
  Place dropped;
  /// It is not dropped, and meets the condition.
  Place met;
  /// 0 unless `met`.
  Place value;
};

struct Plan {
  /// Throws Unsupported if a position is out of reach.
  Plan(const Terms& terms, const std::vector<Input>& inputs, const Outputs<TermId>& results, const TablePolicy& policy);

  std::size_t lane_bytes = 2;
  VectorLoops loops;
  std::size_t columns = 0;
  std::vector<std::pair<std::size_t, std::int64_t>> constant_columns;
  std::vector<std::size_t> input_columns;
  Outputs<std::size_t> output_columns;
  std::vector<Step> steps;
  /// One for each window of the steps.
  std::vector<TableUse> tables;
  /// How its kernels work, for `--stats`.
  std::vector<const char*> methods;
  /// The same on every processor.
  double work_per_case = 0;

 private:
  void choose_loop(Step& step, const Terms& terms, TermId id, const TablePolicy& policy);
  void choose_kernel(Step& step, const Terms& terms, const Term& term, const TablePolicy& policy);
};

}  // namespace assay::model::batch
