// Tables of functions written in C++, for the families' tests.
#pragma once

#include <assay/discovery/family.hpp>
#include <assay/discovery/formula_text.hpp>

#include <algorithm>
#include <utility>

namespace assay::discovery::testing {

using Pattern = std::function<Number(Point)>;

/// Every point with coordinates from 0 to `bound`, by size.
inline Table table_of(std::size_t width, Number bound, bool is_boolean, const Pattern& pattern) {
  std::vector<std::vector<Number>> points{{}};
  for (std::size_t i = 0; i < width; ++i) {
    for (const std::vector<Number>& shorter : std::exchange(points, {})) {
      for (Number entry = 0; entry <= bound; ++entry) points.emplace_back(shorter).push_back(entry);
    }
  }
  std::ranges::stable_sort(points, {}, [](const std::vector<Number>& point) { return std::ranges::max(point); });
  Table table(width, is_boolean);
  for (const std::vector<Number>& point : points) table.add(point, pattern(point));
  return table;
}

inline std::string text_in_letters(const Formula& formula) { return text_of(formula, {{"a", "b", "c", "d"}}); }

/// The shortest of a family's formulas that fit the table, or "nothing".
inline std::string fitted(Fit* fit, const Table& table) {
  Budget budget;
  std::vector<Formula> formulas = fit(table, all_efforts().front(), budget);
  std::erase_if(formulas, [&](const Formula& formula) { return !table.misses(formula).empty(); });
  return formulas.empty() ? "nothing" : text_in_letters(std::ranges::min(formulas, {}, &Formula::length));
}

}  // namespace assay::discovery::testing
