// The search for a plan: which methods, measures and splits prove a claim. It tries the methods that establish facts,
// then those that conclude, and never takes back a step that succeeded. None of it is trusted: the plan is checked
// afterwards. Its cost is bounded by counted effort, so its result repeats.
#pragma once

#include <assay/proof/search/explanation.hpp>

namespace assay::proof {

struct MethodTried {
  std::string method;
  /// "proved", or in a few words why not.
  std::string outcome;
  Clock::duration time{};
};

struct SearchResult {
  std::optional<Proof> proof;
  /// If there is no proof.
  Explanation explanation;
  /// Values of the claim's variables, from a decider's models.
  std::vector<List> suspects;
  std::vector<MethodTried> methods;
};

/// A claim that was asked to be proved, or that others rest on, is searched thoroughly.
EffortLimits effort_limits_for(const Claim& claim, bool thorough);

/// `discharger` should have the limits that the function above gives. Throws DeciderFault and Interrupted.
SearchResult search_for_proof(Reference& reference, Discharger& discharger, const Claim& claim, const Lemmas& lemmas,
                              bool thorough);

}  // namespace assay::proof
