// The checker's budgets and heuristics. Work is in the units of core/budget.hpp. None of them bears on whether a
// verdict is right, only on how far a check gets; a default bound may rise between releases, but never fall.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>

namespace assay::tuning {

// The work of each stage of one claim. Together they come to between one and a few seconds.

/// Both engines, on the first cases; and the most cases that they run.
inline constexpr std::uint64_t reference_work = 3'000'000;
inline constexpr std::uint64_t reference_cases = 10'000;
/// The same for a finite domain, which the reference proves if it gets through.
inline constexpr std::uint64_t finite_reference_work = 200'000'000;
/// The least that a case costs the reference: a domain too large even at this price gets only `reference_work`.
inline constexpr std::uint64_t least_reference_case_work = 40;
/// The model's sweep; and the most sizes that it covers.
inline constexpr std::uint64_t sweep_work = 30'000'000;
inline constexpr std::uint64_t sweep_sizes = 1'000'000;
/// A sweep that has covered s sizes gets `few_sizes` / s times its work, up to `most_extra_work` times.
inline constexpr std::uint64_t few_sizes = 160;
inline constexpr std::uint64_t most_extra_work = 5;
/// The model's sweep of a finite domain that it may exhaust.
inline constexpr std::uint64_t finite_sweep_work = 500'000'000;
/// The model's boxes.
inline constexpr std::uint64_t box_work = 60'000'000;
/// The laws of users' rules and of game values, in all the cases of one stage.
inline constexpr std::uint64_t law_work = 20'000'000;
/// Counting a domain or a box, to plan its sweep.
inline constexpr std::uint64_t count_work = 3'000'000;

// The work of one case.

/// In a default sweep.
inline constexpr std::uint64_t exhaustive_case_work = 30'000'000;
/// At random, on the model; and on the reference, which repeats the cheap ones.
inline constexpr std::uint64_t random_case_work = 1'000'000;
inline constexpr std::uint64_t random_reference_case_work = 20'000;
/// Of the answers in one case, other than those about built-in systems.
inline constexpr std::size_t most_answers_held_to_laws = 100;
/// For the reference to replay a failure.
inline constexpr std::uint64_t replay_work = 30'000'000;
/// Leaving a deep recursion is slow, so a case may have one open call for so much work, but at least `least_depth`.
inline constexpr std::uint64_t work_per_open_call = 1000;
inline constexpr std::uint64_t least_depth = 2000;

// Shares of the time that a claim has left under a clock, by stage.

inline constexpr double remembered_share = 0.1;
inline constexpr double reference_share = 0.2;
inline constexpr double box_share = 0.2;
inline constexpr double random_share = 0.3;
inline constexpr double proof_share = 0.7;
/// The sweep in order, where the rest goes to boxes.
inline constexpr double edge_share = 0.3;
/// Past the clock, a failure still gets so long for its replay, and as long again for its explanation.
inline constexpr std::chrono::milliseconds replay_grace(400);

// The time inside outside solvers, in a check whose options do not say how far to go.

/// For all claims together; but each gets at least the second.
inline constexpr std::chrono::seconds solver_time(45);
inline constexpr std::chrono::seconds least_solver_time(5);
/// Beyond that, once a case has failed.
inline constexpr std::chrono::seconds solver_time_to_shrink(15);
/// Shares of what is left: for the cases in order, and for boxes. Random cases get the rest.
inline constexpr double solver_sweep_share = 0.25;
inline constexpr double solver_box_share = 0.6;
/// For the cases in order where there are few enough to prove the claim, and where they would never leave one edge.
inline constexpr double solver_proving_share = 0.7;
inline constexpr std::uint64_t most_cases_to_prove_with_solver = 20'000;
inline constexpr double solver_edge_share = 0.04;

// Sweeps.

/// A bound with more cases would take any machine weeks, and gets the default budget.
inline constexpr std::uint64_t most_cases_to_attempt = 100'000'000'000'000;
/// The same for a finite domain, whose size nobody chose for the sweep's sake.
inline constexpr std::uint64_t most_finite_cases = 20'000'000'000;
/// A layer with so many cases is cut into shares. This and the next three decide the slices, which stored records
/// count: a change needs a new format.
inline constexpr std::uint64_t wide_layer = 1024;
/// Narrow layers are joined into slices of about so many cases.
inline constexpr std::uint64_t cases_per_slice = 1 << 19;
/// The least number of shares of a wide layer.
inline constexpr std::uint64_t least_shares = 16;
/// A finite domain gets a share for so many cases, so that a checkpoint has something to keep.
inline constexpr std::uint64_t cases_per_finite_share = 1 << 22;
/// Each rank fills a built-in system's table for itself. More ranks than this check a formula by the recurrence, which
/// needs no table and costs several times as much a position.
inline constexpr std::size_t most_ranks_with_tables = 4;
/// Slices that each thread or rank gets before their tallies are added.
inline constexpr std::size_t slices_per_thread = 8;
/// A sweep gives up at this load of skips: each counts 1, or a third of all if it took more than `costly_skip_work`.
inline constexpr std::uint64_t most_skip_load = 1000;
inline constexpr std::uint64_t costly_skip_work = 100'000;
inline constexpr std::uint64_t costly_skip_load = most_skip_load / 3 + 1;
/// How often the exact path and the batches look at the clock and report progress.
inline constexpr std::uint64_t work_between_polls = 1 << 15;
inline constexpr std::uint64_t batch_cases_between_reports = 1 << 20;
/// Fewer cases do not pay for the plan of a batch.
inline constexpr double least_batched_cases = 500;
/// The rows of a batched table wait in memory to be put in order, and its first row waits for all of them.
inline constexpr std::size_t most_waiting_rows = 1 << 20;
inline constexpr double most_work_before_a_row = 2e8;
/// Counts of the cases that follow some values, kept for each variable.
inline constexpr std::size_t most_remembered_counts = 1 << 18;

// Charges for the checker's own work.

/// For each case on the exact path, and each that a batch leaves to it.
inline constexpr std::uint64_t work_per_case = 25;
inline constexpr std::uint64_t work_per_dropped_case = 75;
/// For each range or value of the enumerator, and each step of the count.
inline constexpr std::uint64_t work_per_choice = 8;
inline constexpr std::uint64_t work_per_count = 20;
/// For drawing a random case, and for scaling a position down.
inline constexpr std::uint64_t work_per_attempt = 100;
inline constexpr std::uint64_t work_per_smaller_question = 200;

// Boxes, and the comparison on smaller positions.

/// Ends the growth of boxes that gain no cases.
inline constexpr int most_boxes = 200;
/// A list counts as so many sides when the next box is chosen.
inline constexpr std::size_t sides_of_a_list = 4;
/// Lists of up to each of these lengths get boxes of their own.
inline constexpr std::array<std::int64_t, 3> short_lengths = {2, 3, 4};
/// A range that starts further below 0 gets boxes around 0 as well.
inline constexpr int far_below_zero = 8;
/// The attributes of a first case that are asked again of smaller positions.
inline constexpr std::size_t most_questions_scaled = 4;

// Random cases.

/// The bits of a variable that is kept small beside the others, and of the largest.
inline constexpr std::uint64_t small_bits = 5;
inline constexpr std::uint64_t most_bits = 400;
/// Draws for each case that is wanted, since `where` may turn most of them away.
inline constexpr std::uint64_t attempts_per_case = 30;
/// All corners are tried of the first so many variables.
inline constexpr std::size_t most_corner_variables = 5;
/// A longer list is not drawn.
inline constexpr std::size_t longest_random_list = 2000;
/// Of a random word that repeats itself.
inline constexpr std::uint64_t longest_random_period = 6;
/// The claim's own large constants that are tried as values.
inline constexpr std::size_t most_landmarks = 200;
/// A block of random cases has at least so many, and otherwise half as many as have been drawn.
inline constexpr std::uint64_t least_random_block = 16;
/// For an outside solver, sizes are climbed after so many draws, with so many cases for each number of bits. Each
/// choice of large variables gets so much work, and one case of it so much.
inline constexpr std::uint64_t attempts_before_climb = 200;
inline constexpr std::uint64_t cases_per_climbing_step = 16;
inline constexpr std::uint64_t climbing_work = 400'000'000;
inline constexpr std::uint64_t climbing_case_work = 60'000'000;
/// The variables that climb by themselves; the bits of the others; and the bits at which a climb ends.
inline constexpr std::size_t most_climbing_variables = 3;
inline constexpr std::uint64_t bits_beside_a_climb = 2;
inline constexpr std::uint64_t most_climbed_bits = 66;
/// Shrinking ends after so many tries, or the work of so many cases, and lowers only the first so many integers.
inline constexpr std::uint64_t most_shrink_tries = 150'000;
inline constexpr std::uint64_t shrink_work_in_cases = 100;
inline constexpr std::size_t most_shrunk_places = 64;
/// The stretches of a word, permutation or subset that one round of shrinking tries to simplify.
inline constexpr std::size_t most_shrunk_stretches = 600;

// Explanations of a failure.

/// The attributes, options and steps that are shown, and the calls that are followed to the comparison that failed.
inline constexpr std::size_t most_explained = 3;
inline constexpr std::size_t most_options_shown = 8;
inline constexpr std::size_t steps_shown = 5;
inline constexpr int most_calls_followed = 20;
/// Of a game value, at every depth; one with more is left out.
inline constexpr std::uint64_t most_printed_options = 200'000;
/// A longer way through a puzzle is shown by its two ends; and the memory that the search for one may take.
inline constexpr std::size_t most_states_shown = 40;
inline constexpr std::uint64_t most_bytes_to_explain = std::uint64_t{400} << 20;
/// The cases and coordinates of a map.
inline constexpr std::size_t most_map_points = 20'000;
inline constexpr std::size_t most_map_axes = 8;

}  // namespace assay::tuning
