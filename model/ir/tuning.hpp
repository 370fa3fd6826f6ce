// The constants of the lowering that were chosen and not derived. None changes a value; some change the work charged or
// what is refused.
#pragma once

#include <cstddef>
#include <cstdint>

namespace assay::model::ir {

/// The longest list that is kept in registers as an input or a state, or sorted by a network.
inline constexpr std::size_t longest_register_list = 10;
/// The longest list or loop of code for lanes, and the most calls inside one another there.
inline constexpr std::size_t longest_list_in_lanes = 64;
inline constexpr std::int64_t most_calls_in_lanes = 16;
/// The most words in the values of all expressions of such code.
inline constexpr std::size_t most_words_in_lanes = 20'000;
/// The longest list whose mex is found by comparisons, outside lanes.
inline constexpr std::size_t longest_compared_list = 4;
/// The greatest constant `k` for which `binomial(n, k)` is written out as a product.
inline constexpr std::int64_t most_binomial_factors = 8;
/// A game's list of at least so many numbers, which every move sorts, gets no cells for its other orders.
inline constexpr std::size_t shortest_ranked_list = 3;
/// The longest loop that is unrolled, and the most copies of a body that nested ones may make.
inline constexpr std::int64_t longest_unrolled_loop = 16;
inline constexpr std::int64_t most_unrolled_copies = 128;
/// A list in registers is indexed by a chain of selections up to this length, and through memory beyond it.
inline constexpr std::size_t longest_selected_list = 4;
/// Code with more instructions is lowered again without unrolling; and is refused if it then has more than the second.
inline constexpr std::size_t most_unrolled_instructions = 4000;
inline constexpr std::size_t most_instructions = 12'000;
/// The deepest nesting of expressions, binders and inlined calls.
inline constexpr std::size_t deepest_lowering = 150;
/// A variable whose range has grown in so many rounds of the analysis gets a wide one.
inline constexpr int rounds_before_widening = 3;
/// The most substitutions in the proof of one inequality.
inline constexpr int most_substitutions = 200;
/// An innermost loop is charged in advance if a round takes at most so many ticks.
inline constexpr std::int64_t dearest_prepaid_round = 32;
/// Such a loop does not poll, so a longer one fails.
inline constexpr std::int64_t longest_prepaid_loop = 1 << 26;
/// An innermost loop over numbers from 0 to this does not look at its fuel.
inline constexpr std::int64_t longest_brief_loop = 1024;
/// A process that is expected to end is watched for a cycle only after so many steps; the second is for `.ends`.
inline constexpr std::int64_t steps_before_watching = 1024;
inline constexpr std::int64_t steps_before_doubting = 32;
/// The most values that are kept for passing the condition of one binder.
inline constexpr std::int64_t most_passing_values = 1 << 22;
/// A shorter run of options is quicker to read than to look up.
inline constexpr std::int64_t shortest_kept_run = 24;
/// The same for the ways to split a heap.
inline constexpr std::int64_t shortest_split = 64;
/// And for the cases of a subtraction.
inline constexpr std::int64_t shortest_subtraction = 96;
/// The quick pass over a position's moves starts again after an unsolved option, so many times more than it has lines.
inline constexpr std::int64_t spare_restarts = 3;
/// The most entries of a table of the digit sums of small numbers.
inline constexpr std::int64_t longest_digit_table = 10'000;

}  // namespace assay::model::ir
