// The finite checks of a proof, which the reference makes.
#pragma once

#include <assay/proof/kernel/translation/reference.hpp>

namespace assay::proof {

enum class Exhaustion { holds, fails, out_of_work, rests_on_assumption };

/// Runs every case of a finite claim. It fails if it has no case, or no value in one.
Exhaustion exhaust(Reference& reference, const Claim& claim, std::uint64_t work);

/// Whether these values of its variables are a case of the claim.
bool is_case_of(Reference& reference, const Claim& claim, const List& values);

}  // namespace assay::proof
