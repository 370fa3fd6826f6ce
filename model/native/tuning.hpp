// The constants of compiled code that were chosen and not derived. None changes a value; some change the work charged
// or what is refused.
#pragma once

#include <cstddef>
#include <cstdint>

namespace assay::model::native {

/// A site is compiled after so much exact work, about a third of what that takes. Under a lower work limit nothing is.
inline constexpr std::int64_t work_of_compiling = 1'000'000;
/// Nor under a lower memory limit than this, which is about what LLVM itself takes.
inline constexpr std::uint64_t least_memory_limit = std::uint64_t{64} << 20;
/// The moves of a search that is not compiled whole wait for so many times that work.
inline constexpr std::int64_t patience_with_moves = 4;
/// Only what an evaluation takes beyond this counts toward that: less would not pay for the way into compiled code.
inline constexpr std::uint64_t least_work_of_a_run = 12;
/// The most words in the inputs of a site.
inline constexpr std::int64_t most_input_words = 100'000;
/// The most words in the options that code lists for a search. The exact path gives more one at a time.
inline constexpr std::int64_t most_listed_words = 1 << 20;
/// How often code is made again for inputs of another shape; and how often for lists of one length.
inline constexpr std::size_t most_compilations = 7;
inline constexpr std::size_t most_spread_variants = 4;
/// Under more open calls, nothing is handed over to compiled code.
inline constexpr std::uint64_t deepest_site = 4;
/// The work of the way into compiled code and out again, and of handing a term back.
inline constexpr std::uint64_t work_of_a_run = 6;
inline constexpr std::uint64_t work_of_exact_term = 12;
/// Code that fails owes so much, and so many times the work that it wasted; an answer pays back the third.
inline constexpr std::int64_t work_of_a_failure = 400;
inline constexpr std::int64_t debt_per_wasted_work = 4;
inline constexpr std::int64_t work_of_a_success = 100;
inline constexpr std::int64_t most_debt = 8'000'000;
/// For so much work of a puzzle's searches, the exact path may spend one more unit on a search that settles all starts.
inline constexpr std::uint64_t work_per_credit = 2;
inline constexpr std::int64_t most_credit = 1'000'000'000;
/// After the work limit divided by this, a position is given up if its box would need the second times the limit.
inline constexpr double first_forecast_divisor = 32;
inline constexpr double forecast_margin = 64;
/// A game's recursion first gets the depth of so many calls. If that fails, it climbs from below in such strides.
inline constexpr std::uint64_t calls_of_a_probe = 400;
inline constexpr std::int64_t stride_of_a_climb = 256;
/// A total gets more threads after so much work. Each then claims terms for about the second, and at most the third.
inline constexpr std::uint64_t work_before_threads = 200'000;
inline constexpr std::uint64_t work_of_a_claim = 10'000;
inline constexpr std::int64_t most_claimed_terms = 1 << 20;
/// The work that the exact path may spend on a sample. The gaps between a total's samples grow by the second.
inline constexpr std::uint64_t work_of_a_sample = 50'000;
inline constexpr std::int64_t sample_gap_growth = 3;
/// The work that may be spent on a constant, to write it into code.
inline constexpr std::uint64_t work_of_a_constant = 100'000'000;
/// A list of up to so many words is copied by a loop, and not by `memmove`.
inline constexpr std::int64_t longest_copied_by_words = 16;
/// Code comes back to be charged, and to poll, after so many ticks.
inline constexpr std::int64_t ticks_of_a_grant = 1 << 20;

/// The arena has the memory limit divided by this, and at most the second.
inline constexpr std::uint64_t arena_divisor = 16;
inline constexpr std::uint64_t most_arena_bytes = std::uint64_t{1} << 28;
/// The bytes of the memory limit that each unit of depth needs.
inline constexpr std::uint64_t bytes_per_depth = 512;
/// A recursion of more calls is deep.
inline constexpr std::int64_t shallow_calls = 64;
/// A total or a sweep is left to the exact path once deep recursions have failed after so many calls.
inline constexpr std::int64_t most_wasted_calls = 200'000;
/// What code may use of the stack that it is called on.
inline constexpr std::size_t first_stack_bytes = std::size_t{1} << 20;
/// Stores that hold more than the memory limit divided by this are emptied before the exact path takes a case.
inline constexpr std::uint64_t kept_stores_divisor = 4;

/// A box may always have so many cells, and beyond that the second for each value stored.
inline constexpr double least_box_cells = 1 << 18;
inline constexpr double cells_per_value = 48;
/// The same for a sorted box, which binders reach into long before they fill it.
inline constexpr double sorted_cells_per_value = 4096;
/// A box that holds all keys which a total will ask for may have so many times as many.
inline constexpr double leeway_of_expected_keys = 8;
/// The most cells that remember the steps of a process.
inline constexpr double most_step_cells = 1 << 24;
/// The same for its hash table's bytes.
inline constexpr std::uint64_t most_step_bytes = std::uint64_t{96} << 20;
/// A store is first judged when it has so many values, and again whenever they have doubled.
inline constexpr std::int64_t first_review = 1024;
/// Long runs are judged sooner: after so many steps.
inline constexpr double most_unreviewed_steps = 1 << 18;
/// Remembering the steps of a state in memory pays if it spares all but one in so many.
inline constexpr std::int64_t least_steps_per_walked = 3;
/// A line's runs are first judged after so many look-ups; they pay if each spares the second number of options.
inline constexpr std::int64_t first_run_review = 1 << 16;
inline constexpr std::int64_t least_spared_options = 12;
/// Runs that hold more bytes are forgotten.
inline constexpr std::uint64_t most_run_bytes = std::uint64_t{128} << 20;
/// The far options of so many neighbouring heaps of a subtraction game are read at once.
inline constexpr std::int64_t heaps_of_a_block = 16;
/// The mask of a sparse space is chosen among values of at most so many bits.
inline constexpr int most_mask_bits = 12;
/// So many look-ups of a puzzle's states are under way at once, to hide the misses in the processor's cache.
inline constexpr std::size_t pending_states = 16;

}  // namespace assay::model::native
