// `by bound B`: the size that a claim demands of its check.
#pragma once

#include <assay/language/tree.hpp>

namespace assay {

/// Moves that hint, if there is one, to `Claim::bound`. Throws InputError.
void take_bound_hint(Claim& claim);

}  // namespace assay
