// The constants of the model's values that were chosen and not derived. None changes a value; some change the work
// charged or what is refused.
#pragma once

#include <cstddef>
#include <cstdint>

namespace assay::model {

/// So many freed cells are kept for reuse.
inline constexpr std::size_t most_spare_cells = 1024;
/// A freed cell with room for more items than this is not kept.
inline constexpr std::size_t most_spare_items = 256;
/// So many inner lists of a packed literal are remembered, so that those that the parser shared stay shared.
inline constexpr std::size_t most_shared_literals = 1 << 16;
/// The work of turning one form of a game value into a word or back, besides its options.
inline constexpr std::uint64_t work_of_converting_a_game = 12;
/// The primes below this are sieved at the first question, in about two milliseconds.
inline constexpr std::uint64_t sieved_numbers = 1 << 21;
/// The further Miller-Rabin bases for a number past 2^64.
inline constexpr int drawn_bases = 40;
/// `distinct` and `without` sort a longer list, and compare the elements of a shorter one in pairs.
inline constexpr std::size_t longest_scanned_list = 32;
/// `components` finds integer vertices by their offset if they span less than this many times their number.
inline constexpr std::uint64_t widest_vertex_spread = 8;
/// After so many trial divisions, `divisors` asks whether what is left is prime.
inline constexpr std::int64_t trials_before_prime_test = 200;

}  // namespace assay::model
