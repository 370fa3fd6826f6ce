// The constants of the built-in systems that were chosen and not derived. None changes a value; some change the work
// charged or what is refused.
#pragma once

#include <cstddef>
#include <cstdint>

namespace assay::model {

/// The work of estimating what a position of slow NIM costs.
inline constexpr std::uint64_t work_of_planning = 100;
/// A smaller slab is filled by one thread.
inline constexpr std::size_t least_bytes_for_threads = 1 << 20;
/// The least part of a slab that a thread takes at a time.
inline constexpr std::size_t least_bytes_of_tile = 1 << 15;
/// The kernel looks for Ctrl-C after so many planes.
inline constexpr std::size_t planes_between_polls = 1 << 10;
/// The work of one move in the search.
inline constexpr std::uint64_t work_of_searched_move = 10;
/// The search looks for Ctrl-C after so many moves.
inline constexpr std::size_t moves_between_polls = 1 << 14;
/// With g different heights a position lies above 2^g others, so one with more is not searched.
inline constexpr std::size_t most_searched_heights = 48;
/// Threads of a sweep are not all at one size, so a stream keeps its latest slabs up to so many bytes.
inline constexpr std::size_t bytes_of_latest_slabs = std::size_t{24} << 20;
/// So many bytes of fresh pages cost a unit of work.
inline constexpr double fresh_bytes_per_work = 4;
/// A plan that reads no more slabs than this lets older ones go.
inline constexpr double most_streamed_slabs = 8;
/// The work of a look-up whose neighbours are read with it, where a lone one is 1.
inline constexpr double nim_row_read_work = 0.1;

}  // namespace assay::model
