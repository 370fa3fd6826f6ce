// `sum`, `count`, `product` and `nim_sum`. Over a range of unknown length each is a function of that length, which
// unfolds by its last element.
#pragma once

#include <assay/proof/kernel/translation/binders.hpp>

namespace assay::proof {

Term folded(Translator& translator, Builtin builtin, const Entries& entries);

}  // namespace assay::proof
