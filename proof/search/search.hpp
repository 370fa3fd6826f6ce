// The search for a plan: which methods, measures and splits prove a claim. Nothing here needs to be trusted except that
// a step is kept only once a solver has closed all its goals.
#pragma once

#include <assay/proof/search/explanation.hpp>

namespace assay::proof {

struct SearchResult {
  std::optional<Proof> proof;
  ProofResult result;
  /// Whether it failed only for want of a working SMT solver.
  bool was_hindered = false;
};

SearchResult failure(const Explanation& explanation);

/// A claim that was asked to be proved, or that others rest on, gets more effort. Throws Interrupted.
SearchResult search_for_proof(Reference& reference, Solver& solver, const Claim& claim, const Lemmas& lemmas,
                              bool thorough);

/// For reports: "induction on moves".
std::string method_of(const Proof& proof);

}  // namespace assay::proof
