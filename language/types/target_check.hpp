// A position with a negative parameter cancels a move if it is part of the target, and is an error anywhere else.
// The engines and the prover cancel the move as soon as they build one, which is right only if the target is sure to
// keep it. So a target that may build a position and then drop it is refused.
#pragma once

#include <assay/core/errors.hpp>
#include <assay/language/program.hpp>

namespace assay {

/// A fault for each position that a move's target may drop.
std::vector<Diagnostic> check_targets(const Program& program);

}  // namespace assay
