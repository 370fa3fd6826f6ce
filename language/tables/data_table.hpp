// Published tables: OEIS b-files, and CSV as spreadsheets save it.
#pragma once

#include <assay/language/tree.hpp>

#include <string_view>

namespace assay {

/// Fills in the indices and values of `table`, whose path and span the errors name. Throws InputError, and quotes
/// the file only if it has a row of two integers: a stranger's claim file may name any path.
void read_table(std::string_view bytes, DataTable& table);

}  // namespace assay
