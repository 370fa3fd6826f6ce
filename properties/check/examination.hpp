// One claim through its stages: both engines on the first cases, the model on many more, random cases, the prover.
#pragma once

#include <assay/proof/prover.hpp>
#include <assay/properties/check.hpp>
#include <assay/properties/check/evidence.hpp>

namespace assay {

/// Where a claim stands in its run.
struct Duty {
  /// Whether this process runs all its stages, and not only a share of the model's sweep.
  bool owned = true;
  std::optional<Clock::time_point> deadline;
  /// Cases that failed in earlier runs, to try first.
  std::vector<List> remembered;
  /// Called with evidence that a later run could go on from.
  std::function<void(const Evidence&)> save;
};

/// What is known of a claim before any case has run.
Evidence blank_evidence(const Claim& claim, const CheckOptions& options);

/// Goes on from `evidence`. It is left unfinished after Ctrl-C.
void examine(const Program& program, const Claim& claim, const CheckOptions& options, Prover& prover, const Duty& duty,
             Evidence& evidence);

}  // namespace assay
