// Binds the free tracks of a goal, each around as small a part as it occurs in. A goal has a variable for each choice
// that an opened quantifier left, and one automaton over all of them would be the product of unrelated ones.
#pragma once

#include <assay/proof/kernel/digits/relations.hpp>

namespace assay::proof::digits {

/// A relation without free tracks, which holds just if this one holds for all numbers. Throws Unencodable.
Id for_all_numbers(Relations& relations, Id id);

}  // namespace assay::proof::digits
