// The batch evaluator's loop that reads slow NIM's tables.
#pragma once

#include <assay/model/batch/steps.hpp>
#include <assay/model/systems/nim_tables.hpp>

namespace assay::model::batch {

/// The slabs of one table from the greatest pile `first` on.
struct NimWindow final : Window {
  std::int64_t first = 0;
  std::vector<SharedSlab> slabs;
};

/// For a step whose operands are sorted piles, and whose window is a NimWindow.
StepLoop choose_nim_lookup(std::size_t lane_bytes);

}  // namespace assay::model::batch
