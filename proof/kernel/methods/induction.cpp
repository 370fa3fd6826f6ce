#include <assay/proof/kernel/methods/induction.hpp>
#include <assay/proof/kernel/methods/matching.hpp>
#include <assay/proof/kernel/methods/measures.hpp>
#include <assay/proof/kernel/methods/premises.hpp>

namespace assay::proof {

Terms coordinates_of(const ClaimPart& part) {
  return part.statement.integers.size() == part.values.size() ? part.statement.integers : part.statement.variables;
}

Derived derive_induction(Derivation& derivation, const Step& step) {
  Store& store = derivation.store();
  const ClaimPart& part = derivation.part();
  const Statement& claim = part.statement;
  const Terms measure = measure_at(store, step.measure, coordinates_of(part), part.measure);

  Statement hypothesis;
  for (const Term variable : claim.variables) hypothesis.variables.push_back(variable_like(store, variable));
  Rewriter to_other_case(store, claim.variables, hypothesis.variables);
  Terms other_measure;
  for (const Term term : measure) other_measure.push_back(to_other_case(term));
  hypothesis.formula = to_other_case(claim.formula) || !falls(store, measure, other_measure);

  Term goal = claim.formula;
  for (std::size_t i = 0; i < claim.variables.size() && triggers_of(claim).empty(); ++i) {
    Terms previous = claim.variables;
    previous[i] = previous[i] - 1;
    goal = implies(instance_of(hypothesis, previous), goal);
  }
  Goal inductive_step = derivation.goal_of_claim("the claim follows from its smaller cases",
                                                 with_premises(derivation, goal, step.depth, {hypothesis}));
  inductive_step.uses_measure = true;
  return {{inductive_step}};
}

}  // namespace assay::proof
