// A recursive `def`, or a game, has a value throughout a region: its body or its moves have one, given that the calls
// and options of smaller measure do. The other methods can then use its equation without asking. It is one goal.
#pragma once

#include <assay/proof/kernel/methods/derivation.hpp>

namespace assay::proof {

/// The step's one choice: what the arguments range over.
enum Region : std::size_t { over_integers, over_naturals, over_positives, over_naturals_but_constants };

/// The subjects: one application of each symbol that says that something has a value.
Terms open_questions(Derivation& derivation);

Derived derive_termination(Derivation& derivation, const Step& step);

}  // namespace assay::proof
