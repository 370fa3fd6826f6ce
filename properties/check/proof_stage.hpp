// The checker's dealings with the prover.
#pragma once

#include <assay/proof/prover.hpp>
#include <assay/properties/check/engine_pool.hpp>
#include <assay/properties/check/evidence.hpp>

namespace assay {

/// Adds a proof to the evidence, or a counterexample that the search came upon, or notes on what it lacked.
void run_prover(const Stage& stage, EnginePool& engines, Prover& prover, Evidence& evidence, StageStats& stats);

/// Stores the certificate of a claim that is proved, and retires that of one which no longer is.
void update_certificate(const Stage& stage, Prover& prover, const Evidence& evidence, Verdict verdict);

}  // namespace assay
