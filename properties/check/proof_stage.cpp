#include <assay/properties/check/proof_stage.hpp>
#include <assay/properties/check/sampled_stages.hpp>

#include <fmt/format.h>

namespace assay {

void run_prover(const Stage& stage, EnginePool& engines, Prover& prover, Evidence& evidence, StageStats& stats) {
  if (stage.options.progress) stage.options.progress({stage.claim.name, "proof"});
  // This stays only if Ctrl-C or the clock ends the search.
  evidence.result.notes = {"the search for a proof was cut short"};
  const ProofResult proof = prover.prove(stage.claim);
  evidence.result.notes.clear();
  for (const ProofAttempt& attempt : proof.attempts)
    stats.details.push_back(fmt::format("{}, {:.3f} s: {}", attempt.method, attempt.seconds, attempt.outcome));
  if (proof.proved) {
    evidence.proof = ProofSummary{proof.method, proof.obligations, proof.solvers};
    return;
  }
  stats.details.insert(stats.details.end(), proof.notes.begin(), proof.notes.end());
  try_suspects(stage, engines, proof.suspects, evidence);
  if (!evidence.findings.empty()) return;
  evidence.result.notes = stage.claim.kind == ClaimKind::theorem ? proof.notes : std::vector{proof.summary};
}

void update_certificate(const Stage& stage, Prover& prover, const Evidence& evidence, Verdict verdict) {
  // A proved erratum is a failure, which `verify` must not turn into a pass.
  if (verdict == Verdict::proved && stage.claim.kind != ClaimKind::erratum)
    return prover.write_certificate(stage.claim, *stage.options.certificates);
  const bool is_settled = !evidence.findings.empty() || covers_all(evidence, evidence.reference);
  prover.retire_certificate(stage.claim, *stage.options.certificates, is_settled);
}

}  // namespace assay
