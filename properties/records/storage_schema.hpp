// What the writer and the reader of stored records share.
#pragma once

#include <assay/properties/cases/case.hpp>

#include <nlohmann/json_fwd.hpp>

namespace assay::stored {

/// The stored name of a status. It never changes, whatever becomes of the enum.
std::string_view name_of(Status status);

/// Rewrites a record of format 1 as one of format 2. Throws what the JSON library throws.
void upgrade_from_format_1(nlohmann::json& record);

}  // namespace assay::stored
