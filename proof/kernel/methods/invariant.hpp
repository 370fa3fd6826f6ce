// A process never stops: the states of which the claim says so form a family, and from each of them a few steps lead,
// without stopping, back into the family or to a state that is known to go on for ever. Induction cannot show this,
// since nothing falls. It is one goal, with a disjunct for each step.
#pragma once

#include <assay/proof/kernel/methods/derivation.hpp>

namespace assay::proof {

/// The subjects: each `.ends` in the claim's body.
Terms questions_of_ending(Derivation& derivation);
/// The cases in which the claim would fail if the process ended.
Term said_to_be_endless(Derivation& derivation, Term ends);

Derived derive_invariant(Derivation& derivation, const Step& step);

}  // namespace assay::proof
