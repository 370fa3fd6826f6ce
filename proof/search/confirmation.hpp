// Cases for the notes on a failed proof. An SMT solver's model may give a function any values that the stated laws
// allow, so none is ever shown: a case comes from here, where the reference has confirmed what is said of it.
#pragma once

#include <assay/proof/kernel/methods/derivation.hpp>

namespace assay::proof {

/// A move at which a goal about options fails, although the claim holds at the position that it starts from.
struct FailingMove {
  Value from;
  Value to;
  /// "a = 1, b = 2".
  std::string claim_case;
};

/// Looks among the small cases of the claim.
std::optional<FailingMove> find_failing_move(Derivation& derivation, const Claim& claim, const Goal& goal);

/// The first of these that is a case in which the claim is false or has no value, as "a = 1, b = 2".
std::optional<std::string> find_counterexample(Reference& reference, const Claim& claim,
                                               const std::vector<List>& suspects);

}  // namespace assay::proof
