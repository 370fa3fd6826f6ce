#pragma once

#include <assay/properties/check/evidence.hpp>
#include <assay/properties/team.hpp>

namespace assay {

/// Answers that may belong to other cases neither refute a claim nor pass it: they make its verdict `error`.
/// Each member of a `team` has solvers of its own, and all must call this together.
void require_solvers_in_step(const Claim& claim, ExternSolvers* solvers, Evidence& evidence, Team* team = nullptr);

}  // namespace assay
