// The export's limits and heuristics. None bears on what an accepted file means.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace assay::lean::tuning {

/// Bytes of one expression, and elements of one list or table.
inline constexpr std::size_t longest_text = 1 << 20;
inline constexpr std::size_t longest_literal = 5'000;

/// The reference's work for one value of a sample, and for all samples of one claim.
inline constexpr std::uint64_t work_of_a_value = 20'000'000;
inline constexpr std::uint64_t work_of_samples = 400'000'000;
/// A finite claim that costs the reference more is not left to Lean's kernel, which is some thousand times slower.
inline constexpr std::uint64_t work_of_a_small_claim = 1'000'000;
/// The cases that are sampled, and the most values of one variable.
inline constexpr std::size_t samples = 1'500;
inline constexpr std::size_t widest_side = 120;
/// The cases that are tried for the one that must exist.
inline constexpr std::size_t most_tries_for_a_case = 200'000;

/// Witnesses are linear forms with so many terms, and a constant up to this.
inline constexpr std::size_t most_terms = 4;
inline constexpr std::int64_t largest_constant = 64;
inline constexpr std::size_t most_witnesses = 40;
/// Each round of the search for them starts from so many samples, and moves of each, and keeps so many beginnings.
inline constexpr std::size_t seeds = 2;
inline constexpr std::size_t moves_of_a_seed = 6;
inline constexpr std::size_t beam = 6;

/// Weights of the coordinates in a measure, where there are few enough to try all.
inline constexpr std::size_t most_weighted_coordinates = 4;
/// Steps of a process that one step of an induction may take.
inline constexpr std::size_t most_steps = 12;
/// With more cases of an induction's hypothesis, Lean is left to find them if it can.
inline constexpr std::size_t most_named_instances = 6;
/// The options of a game that sorts its piles.
inline constexpr std::size_t most_offsets = 40;
/// Lemmas are applied to the states of a claim, then to the states in what they say, and so on, so many times.
inline constexpr std::size_t rounds_of_lemmas = 3;
/// Above this modulus, a split by residues is tried first.
inline constexpr std::int64_t small_modulus = 4;
/// Cases of a split by residues.
inline constexpr std::int64_t most_residue_cases = 200;

/// The heap whose options show the kind of a game, and the heaps in which a period is sought.
inline constexpr std::int64_t typical_heap = 240;
inline constexpr std::size_t first_table = 64;
inline constexpr std::size_t largest_table = 1'100;
/// Below some heap a claim about a periodic game is checked heap by heap.
inline constexpr std::int64_t largest_threshold = 1'000;

/// For Lean, on one proof.
inline constexpr std::chrono::minutes patience{20};
/// For one theorem, in Lean's own measure of work.
inline constexpr std::size_t heartbeats = 1'000'000;
/// Bytes.
inline constexpr std::size_t longest_file = 1 << 28;
inline constexpr std::size_t longest_reply = 1 << 20;

}  // namespace assay::lean::tuning
