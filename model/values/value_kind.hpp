// The four values of a position, each defined by those of its options.
#pragma once

#include <cstdint>

namespace assay::model {

enum class ValueKind : std::uint8_t { grundy, remoteness, misere_grundy, misere_remoteness };

inline constexpr std::size_t value_kind_count = 4;

inline bool is_remoteness(ValueKind value_kind) {
  return value_kind == ValueKind::remoteness || value_kind == ValueKind::misere_remoteness;
}

inline bool is_misere(ValueKind value_kind) {
  return value_kind == ValueKind::misere_grundy || value_kind == ValueKind::misere_remoteness;
}

inline std::uint32_t terminal_value(ValueKind value_kind) { return is_misere(value_kind) ? 1 : 0; }

/// Memos and tables hold no greater value.
inline constexpr std::uint32_t greatest_game_value = (1U << 30) - 1;

/// How much a player wants an option of this remoteness: the least even one most, and then the greatest odd one.
/// Never 0.
inline std::uint32_t preference(std::uint32_t remoteness) {
  return remoteness % 2 == 0 ? 2 * greatest_game_value - remoteness : remoteness;
}

/// The remoteness that has this preference.
inline std::uint32_t preferred_remoteness(std::uint32_t wanted) { return preference(wanted); }

}  // namespace assay::model
