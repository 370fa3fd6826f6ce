// Exact slow NIM, by whichever route reaches a position. Everywhere the piles are sorted and from 0 up, and
// 1 <= k <= their number; the caller checks that. A position is losing if its remoteness is even, in misère play too.
#pragma once

#include <assay/core/budget.hpp>
#include <assay/core/integer.hpp>
#include <assay/language/engine.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace assay::model {

enum class NimValue { remoteness, grundy };

/// What is asked of a position.
struct NimQuestion {
  std::size_t k = 1;
  NimValue value = NimValue::remoteness;
  bool misere = false;

  auto operator<=>(const NimQuestion&) const = default;
};

/// The tables that the engines of one team share. Safe to share between threads.
class NimTables;
class PathLog;
std::shared_ptr<NimTables> make_nim_tables();

/// One engine's way to the values of positions; not for two threads at once. What a call is charged, and whether it
/// is refused, depends on its arguments and its budget alone. So a caller need keep no memo.
class SlowNim {
 public:
  SlowNim(Route route, std::shared_ptr<NimTables> tables);
  /// It notes in `paths`, which must outlive it, which ways it takes.
  SlowNim(Route route, std::shared_ptr<NimTables> tables, PathLog* paths);
  SlowNim(SlowNim&& other) noexcept;
  SlowNim& operator=(SlowNim&& other) noexcept;
  ~SlowNim();

  Integer value(std::span<const Integer> piles, const NimQuestion& question, Budget& budget);
  /// The piles are at most `max_word_pile`, and fewer than `max_word_piles`.
  std::int64_t value(std::span<const std::int64_t> piles, const NimQuestion& question, Budget& budget);

 private:
  struct Reader;

  Route route_;
  std::unique_ptr<Reader> reader_;
};

inline constexpr std::int64_t max_word_pile = std::int64_t{1} << 48;
inline constexpr std::size_t max_word_piles = 1 << 12;

template <class Number>
bool nim_is_terminal(std::span<const Number> piles, std::size_t k) {
  return piles[piles.size() - k] == 0;
}

/// The position after the GM rule's move, sorted. Throws NoValue in a terminal position.
std::vector<Integer> nim_gm_move(std::span<const Integer> piles, std::size_t k, Budget& budget);
/// The same in place; it charges nothing.
void nim_gm_move(std::span<std::int64_t> piles, std::size_t k);

/// The distinct options, each sorted, in lexicographic order.
std::vector<std::vector<Integer>> nim_options(std::span<const Integer> piles, std::size_t k, Budget& budget);

}  // namespace assay::model
