// A relation on digits in MONA's language, where a number is the set of the places of its ones.
#pragma once

#include <assay/proof/kernel/digits/relations.hpp>

#include <string>

namespace assay::proof::digits {

/// Of a relation without free tracks. It has no name of the user's.
std::string mona_script(const Relations& relations, Id goal);

}  // namespace assay::proof::digits
