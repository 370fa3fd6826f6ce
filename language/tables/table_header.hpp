// Which of a table's two columns is the index. Reading them backwards would pass claims about another table, so
// whatever the header does not settle is refused.
#pragma once

#include <optional>
#include <string_view>

namespace assay::tables {

struct Header {
  std::string_view line;
  std::string_view first;
  std::string_view second;

  /// Whether a heading is a usual name of an index or of a value.
  bool is_familiar() const;
  /// Whether the headings by themselves put the value first.
  bool suggests_value_first() const;
};

/// The header among the lines above the rows. `margin` counts the empty columns on the left.
std::optional<Header> find_header(std::string_view lines, char delimiter, std::size_t margin);

enum class ColumnOrder { index_first, value_first, ambiguous };

/// A column counts if each row has the integer after that of the row above, as an index mostly does.
ColumnOrder column_order(const Header& header, bool first_counts, bool second_counts);

}  // namespace assay::tables
