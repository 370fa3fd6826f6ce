// One claim through its stages: both engines on the first cases, the model on many more, random cases, the prover.
#pragma once

#include <assay/proof/prover.hpp>
#include <assay/properties/check.hpp>
#include <assay/properties/check/task.hpp>

namespace assay {

/// What is known of a claim before any case has run.
Evidence blank_evidence(const Claim& claim, const CheckOptions& options);

/// Goes on from `evidence`. It is left unfinished after Ctrl-C.
void examine(const Program& program, const Claim& claim, const CheckOptions& options, Prover& prover,
             const ClaimTask& task, Evidence& evidence);

}  // namespace assay
