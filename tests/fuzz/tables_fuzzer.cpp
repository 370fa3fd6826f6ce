// Any bytes as a table give increasing indices with a value each, or are refused.
#include <assay/core/errors.hpp>
#include <assay/language/tables/data_table.hpp>

#include <algorithm>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t length) {
  assay::DataTable table{.path = length % 2 == 0 ? "fuzz.txt" : "fuzz.csv"};
  try {
    assay::read_table({bytes, length}, table);
  } catch (const assay::InputError&) {
    return 0;
  }
  const bool increases = std::ranges::adjacent_find(table.indices, std::greater_equal<>()) == table.indices.end();
  if (table.indices.empty() || table.indices.size() != table.values.size() || !increases) std::abort();
  return 0;
}
