// What a table's cells hold. The code is such that the greatest among a position's options says most: whether there is
// any, whether one has no value in the table and why, and for remoteness which is best.
#pragma once

#include <assay/model/dense/layout.hpp>
#include <assay/model/values/value_kind.hpp>

namespace assay::model {

using CellCode = std::uint32_t;

/// The codes above it are those of the reserved cells.
inline constexpr CellCode greatest_sound_code = 1U << 31;

inline CellCode code_of_reserved(std::int32_t cell) { return cell == absent_cell ? 0 : greatest_sound_code + cell; }
inline bool is_fault(CellCode code) { return code > greatest_sound_code; }
inline ReservedCell fault_of(CellCode code) { return static_cast<ReservedCell>(code - greatest_sound_code); }

inline CellCode code_of(std::uint32_t value, ValueKind value_kind) {
  return is_remoteness(value_kind) ? preference(value) : value + 1;
}

inline std::uint32_t value_of(CellCode code, ValueKind value_kind) {
  return is_remoteness(value_kind) ? preferred_remoteness(code) : code - 1;
}

}  // namespace assay::model
