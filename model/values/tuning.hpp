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
/// The further Miller-Rabin bases for a number past 2^64.
inline constexpr int drawn_bases = 40;
/// `distinct` sorts a longer list, and compares the elements of a shorter one in pairs.
inline constexpr std::size_t longest_scanned_list = 32;

}  // namespace assay::model
