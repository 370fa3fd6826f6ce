// Binders as integer inputs: one for a number, one for each element of a list, one for the index into a given list.
#pragma once

#include <assay/model/batch/if_conversion.hpp>

namespace assay::model::batch {

/// No input is larger, so that sums of a few dozen bounds fit a word.
inline constexpr std::int64_t max_input = std::int64_t{1} << 56;

inline constexpr Range input_values = {-max_input, max_input};

/// A range for each input, or for the first few.
using Box = std::vector<Range>;

struct Input {
  /// Its bounds, as terms in earlier inputs.
  TermId least = 0;
  std::optional<TermId> greatest;
  Range range;
  TermId term = 0;
  /// Whether it counts toward the size of a case.
  bool unbounded = false;
};

/// Which cases of the binders.
struct Region {
  Box box;
  /// Of the unbounded inputs.
  std::int64_t greatest_size = 0;
  /// Whether the cases are those of a claim or a table: distinct, and within one size in the order of their inputs.
  bool ordered = false;
};

/// Makes the inputs, and puts each variable into its slot. Nothing if the ranges show that the region is empty. Throws
/// Unsupported if a bound might have no value.
std::optional<std::vector<Input>> bind_inputs(const Binders& binders, const Region& region, Slots& slots,
                                              IfConverter& converter);

/// Tells `terms` that each input is within its bounds. That holds of whole cases, so not while bounds are being made.
void assume_bounds(const std::vector<Input>& inputs, Terms& terms);

}  // namespace assay::model::batch
