// What a goal may assume: the laws of its symbols and the known statements, each at the places where it seems to be of
// use. Choosing the instances here keeps most goals free of quantifiers, which is what makes two SMT solvers
// agree on them. It is E-matching on the goal's applications, and stops after a fixed number of them.
#pragma once

#include <assay/proof/kernel/methods/derivation.hpp>

namespace assay::proof {

/// `goal` under the laws, unfolded `depth` times, and the derivation's known statements and `hypotheses`.
Term with_premises(Derivation& derivation, Term goal, std::size_t depth, const std::vector<Statement>& hypotheses = {});

}  // namespace assay::proof
