#include <assay/language/tables/table_cells.hpp>
#include <assay/language/tables/table_header.hpp>

#include <boost/algorithm/string.hpp>

#include <algorithm>
#include <array>

namespace assay::tables {
namespace {

/// The likelier a heading is to name the index, the later.
enum class Role { value, unknown, index };

constexpr std::array index_words = std::to_array<std::string_view>(
    {"n",    "i",        "j",   "k",     "m",     "x",        "index",  "idx",    "heap",  "heapsize", "pile",
     "size", "position", "pos", "start", "input", "argument", "stones", "tokens", "coins", "counters"});
constexpr std::array value_words =
    std::to_array<std::string_view>({"value", "values", "val", "grundy", "nimber", "nimvalue", "sg", "g", "y", "mex",
                                     "outcome", "remoteness", "steps", "term", "result", "output", "answer"});

std::string lowered(std::string_view text) { return boost::to_lower_copy(std::string(text), std::locale::classic()); }

std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words;
  const std::string lower = lowered(text);
  boost::split(words, lower, boost::is_any_of(" \t()[]{}_$,;:.-*`"));
  std::erase(words, "");
  return words;
}

/// The `n)` of `G(n)`, and likewise of `a[n]` and `a_n`; but nothing of `size (n)`.
std::string_view arguments_of(std::string_view heading) {
  std::size_t opening = heading.find_first_of("([");
  if (opening == std::string::npos && heading.size() - heading.rfind('_') <= 4) opening = heading.rfind('_');
  const bool follows_name = opening != std::string::npos && opening > 0 && heading[opening - 1] != ' ';
  return follows_name ? heading.substr(opening + 1) : "";
}

bool is_function_of(std::string_view heading, std::string_view other) {
  const std::vector<std::string> name = words_in(other);
  const std::size_t bracket = heading.find('(');
  const std::vector<std::string> arguments =
      words_in(bracket == std::string::npos ? arguments_of(heading) : heading.substr(bracket));
  // In `heap (n)` the bracket only gives the column a symbol, but then the other column is not headed `n`.
  return !name.empty() && !std::ranges::search(arguments, name).empty();
}

Role role_of(std::string_view heading) {
  const std::vector<std::string> words = words_in(heading);
  const auto has_any = [&](const auto& list) { return std::ranges::find_first_of(words, list) != words.end(); };
  if (has_any(value_words)) return Role::value;
  const std::string_view arguments = arguments_of(heading);
  const std::vector<std::string> name = words_in(heading.substr(0, heading.size() - arguments.size()));
  // `size(n)` and `heap_n` are sizes and heaps, but a single letter with arguments is a function.
  if (!arguments.empty() && name.size() == 1 && (name[0].size() == 1 || std::ranges::count(index_words, name[0]) == 0))
    return Role::value;
  return has_any(index_words) ? Role::index : Role::unknown;
}

bool is_heading(std::string_view cell) {
  const auto is_letter = [](unsigned char byte) { return byte >= 0x80 || std::isalpha(byte) != 0; };
  return !looks_numeric(cell) && std::ranges::any_of(cell, is_letter);
}

std::optional<Header> header_in(std::string_view line, char delimiter, std::size_t margin) {
  std::string_view text = line;
  // numpy and gnuplot put the header in a comment.
  const bool is_comment = trimmed(text).starts_with('#');
  if (is_comment) text = trimmed(text.substr(std::min(text.find_first_not_of("# \t"), text.size())));
  Cells cells;
  split_row(text, delimiter, cells);
  const bool is_delimited = delimiter != ' ' && cells.size() == margin + 2;
  if (is_delimited) cells.erase(cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(margin));
  for (const char other : std::string_view("\t;, ")) {
    if (cells.size() != 2) split_row(text, other, cells);
  }
  if (const std::size_t gap = trimmed(text).find("  "); cells.size() != 2 && gap != std::string::npos)
    cells = {trimmed(text).substr(0, gap), trimmed(trimmed(text).substr(gap))};
  if (cells.size() != 2 || !std::ranges::all_of(cells, is_heading)) return std::nullopt;
  const Header header{line, cells[0], cells[1]};
  if (is_delimited && !is_comment) return header;
  // Any other two words may be a title, such as "Grundy values".
  const bool names_both = (role_of(header.first) == Role::index && role_of(header.second) == Role::value) ||
                          (role_of(header.first) == Role::value && role_of(header.second) == Role::index);
  const bool has_symbol = header.first.size() == 1 || header.second.size() == 1 || is_function_of(cells[0], cells[1]);
  return names_both || (has_symbol && header.is_familiar()) ? std::optional(header) : std::nullopt;
}

}  // namespace

bool Header::is_familiar() const { return role_of(first) != Role::unknown || role_of(second) != Role::unknown; }

bool Header::suggests_value_first() const {
  return is_function_of(first, second) || (!is_function_of(second, first) && role_of(first) < role_of(second));
}

std::optional<Header> find_header(std::string_view lines, char delimiter, std::size_t margin) {
  std::optional<Header> found;
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
    const std::optional<Header> header = header_in(line, delimiter, margin);
    // A line of units may stand below it.
    const bool is_units = header && found && header->first.find_first_of("([") == 0;
    if (header && !is_units && (header->is_familiar() || !found || !found->is_familiar())) found = header;
  }
  return found;
}

ColumnOrder column_order(const Header& header, bool first_counts, bool second_counts) {
  if (is_function_of(header.first, header.second)) return ColumnOrder::value_first;
  if (is_function_of(header.second, header.first)) return ColumnOrder::index_first;
  const Role first = role_of(header.first);
  const Role second = role_of(header.second);
  const bool looks_index_first = first_counts && !second_counts;
  const bool looks_value_first = second_counts && !first_counts;
  if (first > second) return ColumnOrder::index_first;
  if (first == second) return looks_value_first ? ColumnOrder::ambiguous : ColumnOrder::index_first;
  if (first == Role::value && second == Role::index) {
    // `steps,n` may list the least n that takes so many steps. Only `value` and `a(n)` leave no doubt.
    const bool is_plain = lowered(header.first) == "value" || !arguments_of(header.first).empty();
    const bool is_plain_index = header.second.size() == 1 || lowered(header.second) == "index";
    return looks_index_first && !(is_plain && is_plain_index) ? ColumnOrder::ambiguous : ColumnOrder::value_first;
  }
  if (looks_value_first) return ColumnOrder::value_first;
  return looks_index_first && first == Role::unknown ? ColumnOrder::index_first : ColumnOrder::ambiguous;
}

}  // namespace assay::tables
