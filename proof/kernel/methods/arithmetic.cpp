// The claim as it stands, from the laws of its symbols, its lemmas and the facts of earlier steps.
#include <assay/proof/kernel/methods/matching.hpp>
#include <assay/proof/kernel/methods/method.hpp>
#include <assay/proof/kernel/methods/premises.hpp>

#include <algorithm>

namespace assay::proof {
namespace {

/// The one choice: whether the solver also gets each lemma whole, to find its instances for itself.
enum Lemmata : std::size_t { by_instances, quantified };

Derived derive_arithmetic(Derivation& derivation, const Step& step) {
  Term formula = with_premises(derivation, derivation.part().statement.formula, step.depth);
  if (named_by_step(step.choices, 0) == quantified) {
    for (const Statement& lemma : derivation.known())
      formula = implies(for_all(lemma.variables, lemma.formula), formula);
  }
  return {{derivation.goal_of_claim("the claim holds and has a value", formula)}};
}

bool propose_arithmetic(Derivation& derivation, Step step, const Latitude& latitude, const Attempt& attempt) {
  step.choices = {by_instances};
  for (const std::size_t depth : depths_for(derivation.part().statement.formula, 0, latitude)) {
    if (derivation.steps_by_name() && depth > 2 && !latitude.depth) break;
    step.depth = depth;
    if (attempt(step, {{}})) return true;
  }
  step.choices = {quantified};
  step.depth = 0;
  const auto cannot_be_matched = [](const Statement& lemma) {
    return !lemma.variables.empty() && triggers_of(lemma).empty();
  };
  return std::ranges::any_of(derivation.known(), cannot_be_matched) && attempt(step, {{}});
}

}  // namespace

const Method arithmetic_method = {"arithmetic", "arithmetic", nullptr, propose_arithmetic, derive_arithmetic};

}  // namespace assay::proof
