// Which positions of a game share a table: those whose lists have the same lengths, and that agree in the parameters
// which no move changes. The other numbers are the table's coordinates.
#pragma once

#include <assay/language/tree.hpp>
#include <assay/model/dense/layout.hpp>
#include <assay/model/values/word.hpp>

#include <algorithm>
#include <array>

namespace assay::model {

inline constexpr std::size_t most_axes = 12;
using Coordinates = std::array<std::int64_t, most_axes>;

/// What the text of the rules suggests. The translation checks it, so a wrong guess costs only the table.
struct MoveAnalysis {
  explicit MoveAnalysis(const Rules& rules);

  /// For each parameter, whether every move passes it on as it is.
  std::vector<bool> is_fixed;
  /// Whether moves sort their lists.
  bool sorts = false;
};

struct Shape {
  struct Parameter {
    bool is_list = false;
    bool is_fixed = false;
    std::size_t length = 1;
    /// If it is fixed.
    std::vector<std::int64_t> values;

    auto operator<=>(const Parameter&) const = default;
  };

  /// Nothing if the instance has too many coordinates, or a fixed parameter that is too large.
  static std::optional<Shape> of(const Word& instance, const MoveAnalysis& analysis);

  /// Whether the instance has this shape, with small coordinates, and sorted if need be.
  bool read(const Word& instance, Coordinates& coordinates) const;
  /// The same and `Layout::index_of` in one pass, for parameters that may be negative; `absent_cell` if it has no cell.
  std::int64_t cell_of(const Word* given, const Layout& layout) const {
    std::int64_t cell = reserved_cells;
    std::size_t axis = 0;
    for (const Parameter& parameter : parameters) {
      const std::span<const Word> numbers = parameter.is_list ? given->items() : std::span(given, 1);
      ++given;
      if (numbers.size() != parameter.length) return absent_cell;
      if (parameter.is_fixed) {
        const auto same = [](const Word& number, std::int64_t value) { return number.doubled() == 2 * value; };
        if (!std::ranges::equal(numbers, parameter.values, same)) return absent_cell;
        continue;
      }
      std::int64_t least = 0;
      for (const Word& word : numbers) {
        const std::int64_t number = word.number();
        if (!word.is_small() || number < least || number > layout.bound(axis)) return absent_cell;
        cell += layout.offset(axis++, number);
        least = sorts ? number : 0;
      }
    }
    return cell;
  }
  /// In the order of the parameters, with bounds of 0.
  std::vector<Layout::Group> groups() const;

  auto operator<=>(const Shape&) const = default;

  std::vector<Parameter> parameters;
  bool sorts = false;
};

}  // namespace assay::model
