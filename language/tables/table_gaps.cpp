#include <assay/core/text.hpp>
#include <assay/language/tables/table_gaps.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace assay {
namespace {

constexpr std::size_t most_gaps_named = 3;

std::string gap_warning(const DataTable& table) {
  std::vector<std::string> named;
  std::size_t gaps = 0;
  for (std::size_t i = 1; i < table.indices.size(); ++i) {
    const Integer first = table.indices[i - 1] + 1;
    if (first == table.indices[i] || ++gaps > most_gaps_named) continue;
    const Integer last = table.indices[i] - 1;
    named.push_back(abridged(first.str(), 40) + (first == last ? "" : ".." + abridged(last.str(), 40)));
  }
  if (gaps == 0 || (2 * gaps >= table.indices.size() && !is_named_as_b_file(table.path))) return "";
  return fmt::format("{}: {} has no row for index {}{}", table.span.place(), table.path, joined(named, ", "),
                     gaps > named.size() ? fmt::format(" and more: {} gaps in all", grouped(gaps)) : "");
}

}  // namespace

bool is_named_as_b_file(const std::string& path) {
  const std::string name = std::filesystem::path(path).filename().string();
  const std::size_t end = name.find_first_not_of("0123456789", 1);
  return name.find_first_of("bB") == 0 && end == 7 && (name.substr(end) == ".txt" || name.substr(end) == ".TXT");
}

std::vector<std::string> table_warnings(std::span<const std::shared_ptr<const Program>> programs) {
  std::vector<std::string> warnings;
  for (const std::shared_ptr<const Program>& program : programs) {
    for (const DataTable& table : program->tables) {
      std::string warning = gap_warning(table);
      if (!warning.empty() && std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
    }
  }
  return warnings;
}

}  // namespace assay
