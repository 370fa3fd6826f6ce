// The claim as it stands, from the laws of its symbols, its lemmas and the facts of earlier steps. It is one goal, and
// the last step of most proofs.
#pragma once

#include <assay/proof/kernel/methods/derivation.hpp>

namespace assay::proof {

/// The step's one choice: whether the decider also gets each lemma whole, to find its instances for itself.
enum LemmaUse : std::size_t { lemmas_by_instances, lemmas_quantified };

Derived derive_arithmetic(Derivation& derivation, const Step& step);

}  // namespace assay::proof
