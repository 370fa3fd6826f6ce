// The constants of the batch evaluator that were chosen and not derived. None changes a value; some change the work
// charged or what is refused.
#pragma once

#include <cstddef>
#include <cstdint>

namespace assay::model::batch {

/// The work of each block, besides its cases.
inline constexpr std::uint64_t work_of_block = 4;
/// The work of setting up one step of a plan.
inline constexpr std::uint64_t work_of_plan_step = 40;
/// The exact path replays one case from every so many blocks.
inline constexpr std::uint64_t blocks_between_replays = 128;
/// For `--stats`, one in so many blocks is searched for cases that were left to the exact path.
inline constexpr std::uint64_t blocks_between_looks = 16;
/// With more pieces than this, a stripe takes a run of whole pieces, so that a table streams through it once.
inline constexpr std::size_t most_shared_pieces = 64;
/// The most numbers in the variables of a case.
inline constexpr std::size_t most_inputs = 24;
/// The most distinct terms of a plan.
inline constexpr std::size_t most_terms = 4000;
/// The most values of an input that must be constant, such as a length. Each costs a plan, some tens of microseconds.
inline constexpr double most_constant_values = 40;
/// The same for all such inputs together.
inline constexpr std::size_t most_constant_cuts = 400;
/// Fewer cases for each such value do not pay for its plan.
inline constexpr double least_cases_of_a_plan = 32;
/// A table of fewer bytes may as well be kept whole.
inline constexpr double least_streamed_bytes = 16 << 20;
/// Fewer cases are not cut into a piece for each slab.
inline constexpr double least_streamed_cases = 1 << 18;
/// Nor are they if that would give more pieces than this.
inline constexpr double most_streamed_pieces = 1 << 15;
/// The work of a vector operation for each byte of a lane.
inline constexpr double vector_byte_work = 1.0 / 256;
/// The random paths of Knuth's estimate of the number of cases.
inline constexpr int estimate_paths = 48;
/// The work of planning a `sum` or `count`.
inline constexpr std::uint64_t work_of_preparing = 2000;
/// The work of handing one of its terms to the exact path.
inline constexpr std::uint64_t work_of_dropped_term = 50;
/// An observer hears only of what the exact path works out, so under one a total needs so many terms to run in batches.
inline constexpr double least_observed_terms = 1e6;

}  // namespace assay::model::batch
