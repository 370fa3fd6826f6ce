// What the cross-check may spend. The bounds of its parts stand with the parts.
#pragma once

#include <array>
#include <cstdint>

namespace assay::crosschecks::tuning {

// Any part.

/// For one probe of a random case: the reference,
inline constexpr std::uint64_t reference_work_at_random = 100'000;
/// and the model.
inline constexpr std::uint64_t model_work_at_random = 1'000'000;
/// In other cases the model gets so many times the reference's work: it may fill a whole table to answer for one
/// position.
inline constexpr std::uint64_t model_work_factor = 50;
/// How much more a case of a user's rules may cost when its bound was asked for.
inline constexpr std::uint64_t asked_work_factor = 30;
/// An engine that ran out of work gets so many times less for the case's other probes.
inline constexpr std::uint64_t work_divisor_after_exhaustion = 100;
/// The lengths of random numbers in bits: within the reach of the reference, around machine words, and 300 digits.
inline constexpr std::array<std::uint64_t, 12> random_scales = {4, 1000, 5, 64, 6, 33, 8, 1000, 10, 62, 16, 130};
/// Between two reports of progress.
inline constexpr std::uint64_t cases_between_reports = 64;

// The reference's work on one probe.

/// An operator or function.
inline constexpr std::uint64_t work_of_a_probe = 100'000;
/// A test of primality.
inline constexpr std::uint64_t work_of_a_prime = 3'000'000;
/// A long sum.
inline constexpr std::uint64_t work_of_a_total = 30'000'000;
/// An attribute of a random game.
inline constexpr std::uint64_t work_of_a_generated_game = 400'000;
/// An attribute of a random loopy game or puzzle, whose space may be infinite.
inline constexpr std::uint64_t work_of_a_generated_graph = 40'000;
/// An attribute of a random process.
inline constexpr std::uint64_t work_of_a_generated_process = 10'000;

// The most that a fast path may charge. The exact path takes 20 units a term or more, and the search some hundreds a
// position.

/// A sum of 4,900 terms in batches.
inline constexpr std::uint64_t work_of_a_batched_total = 60'000;
/// A sum over a game's positions in machine code.
inline constexpr std::uint64_t work_of_a_compiled_total = 200'000;
/// And for a few laps of a short cycle, which is far too little to get machine code.
inline constexpr std::uint64_t work_of_a_few_laps = 20'000;

// Generated cases.

/// Random expressions that share their variables.
inline constexpr std::uint64_t probes_in_a_set = 8;
/// A sweep is compared again in so many shards.
inline constexpr std::uint64_t shares_of_a_layer = 3;

// Users' rules.

/// The length of a list parameter.
inline constexpr int longest_user_list = 4;
/// The most letters in a text parameter, of those that the rules mention.
inline constexpr std::size_t most_user_letters = 4;
/// A parameter that is a list of lists is any choice from so many.
inline constexpr std::size_t most_user_rows = 6;
/// Their cases run up to this size,
inline constexpr int user_bound = 200;
/// or until this much work is spent.
inline constexpr std::uint64_t work_of_a_user_part = 50'000'000;
/// The reference's work on one probe.
inline constexpr std::uint64_t work_of_a_user_probe = 1'000'000;

}  // namespace assay::crosschecks::tuning
