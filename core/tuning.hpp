// The constants of core/ that were chosen and not derived. None changes a value; some change the work charged or
// what is refused.
#pragma once

#include <cstddef>
#include <cstdint>

namespace assay {

/// The work charged for unwinding each call after a recursion went too deep.
inline constexpr std::uint64_t work_to_leave_a_call = 500;
/// The bytes of a line that a diagnostic quotes on each side of its place.
inline constexpr std::size_t excerpt_margin = 100;
/// A source counts its characters once for each block of so many bytes; a column costs at most one block.
inline constexpr std::size_t source_block_bytes = 1024;
/// A stack with less room than this is low: enough for one expression of the deepest nesting.
inline constexpr std::size_t stack_reserve = std::size_t{2} << 20;
/// The size of each further stack of a deep recursion.
inline constexpr std::size_t new_stack_size = std::size_t{64} << 20;

}  // namespace assay
