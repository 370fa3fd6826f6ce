#include <assay/proof/kernel/methods/arithmetic.hpp>
#include <assay/proof/kernel/methods/premises.hpp>

namespace assay::proof {

Derived derive_arithmetic(Derivation& derivation, const Step& step) {
  Term formula = with_premises(derivation, derivation.part().statement.formula, step.depth);
  if (named_by_step(step.choices, 0) == lemmas_quantified) {
    for (const Statement& lemma : derivation.known())
      formula = implies(for_all(lemma.variables, lemma.formula), formula);
  }
  return {{derivation.goal_of_claim("the claim holds and has a value", formula)}};
}

}  // namespace assay::proof
