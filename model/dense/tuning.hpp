// The constants of dense tables that were chosen and not derived. None changes a value; some change the work charged or
// what is refused.
#pragma once

#include <cstddef>
#include <cstdint>

namespace assay::model {

/// The model may spend so many times the search's work so far on filling a table.
inline constexpr double credit_per_search_work = 16;
/// The same once a table has proved of no use for a game.
inline constexpr double credit_after_failure = 0.25;
/// The work that each answer of a table adds to that: about the least that the search would have paid.
inline constexpr double credit_per_answer = 64;
/// The work of beginning a table, until it has been measured.
inline constexpr double usual_start_work = 2000;
/// The same for filling a cell.
inline constexpr double usual_cell_work = 4;
/// The share of the work still allowed that a table may take.
inline constexpr double most_of_work_left = 0.8;
/// After so many requests in a row that no table could serve, only some are looked at.
inline constexpr std::uint64_t refusals_before_backoff = 64;
/// Then one in so many is.
inline constexpr std::uint64_t backoff_period = 16;
/// Where moves raise coordinates, bounds grow to at most so many times the greatest one.
inline constexpr std::int64_t most_widening = 4;
/// The bytes counted for each shape of position that has been met.
inline constexpr std::uint64_t bytes_per_account = 512;
/// So few cells are cheap to fill again, so a table that has no more grows only as much as it must.
inline constexpr std::int64_t few_cells = 600;
/// The longest lane program.
inline constexpr std::size_t most_registers = 20'000;
/// How deep the search for a proof that one register is at most another goes. Such proofs spare most of a sorting
/// network.
inline constexpr int deepest_order_proof = 3;
/// The most terms looked at to show that a target is linear in a loop variable.
inline constexpr int most_linearity_steps = 1000;
/// The most rows of options for one batch of cells: 32 MiB of each kind.
inline constexpr std::size_t most_rows = 1 << 17;
/// The most entries of a look-up that stands for a function such as `isqrt`.
inline constexpr std::int64_t longest_function_table = 1 << 22;
/// The most work for one such entry.
inline constexpr std::uint64_t most_work_of_entry = 1000;
/// A shorter run of cells is quicker to read than to look up.
inline constexpr std::int32_t shortest_line = 12;
/// The deepest nesting of expressions and calls that is unrolled.
inline constexpr std::size_t deepest_unrolling = 200;
/// A longer range of a move is a loop even if it is constant.
inline constexpr std::int64_t longest_unrolled_range = 12;

}  // namespace assay::model
