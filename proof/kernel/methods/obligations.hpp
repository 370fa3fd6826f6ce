// The kernel's front door: all that must be valid for a plan to prove its claim, whoever made the plan.
#pragma once

#include <assay/proof/kernel/methods/derivation.hpp>
#include <assay/proof/kernel/terms/simplifier_check.hpp>

namespace assay::proof {

struct PlannedGoal {
  const Step& step;
  const Goal& goal;
  Split split;
  /// The simplifier's steps in stating the claim and its lemmas, and in deriving this step. If they made the goal
  /// `true`, it is they that must be checked.
  const SimplifierLog& log;
};

/// `proved` has the proofs of the claim's lemmas, among any others. Throws Inexpressible if the plan does not add up to
/// a proof. The finite checks are apart: see exhaustion.hpp.
void for_each_goal(Reference& reference, const Proof& proof, const Lemmas& proved,
                   const std::function<void(const PlannedGoal&)>& visit);

}  // namespace assay::proof
