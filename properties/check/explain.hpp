// A refutation explains itself: the two sides, and the moves or steps behind them.
#pragma once

#include <assay/properties/cases/case.hpp>

namespace assay {

/// Fills in the sides and the explanation of a case at which the claim is false, as far as `limits` allow.
void explain_refutation(const Claim& claim, const List& values, Engine& engine, const Limits& limits,
                        Counterexample& example);

/// Questions for the author of a refuted claim, about slips that its text suggests.
std::vector<std::string> likely_slips(const Claim& claim);

}  // namespace assay
