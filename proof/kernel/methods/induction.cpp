// Well-founded induction: a case of the claim may assume every case with a smaller measure. With a process's steps or a
// `def`'s calls unfolded, this also shows that they end, since having a value is part of the claim.
#include <assay/proof/kernel/methods/matching.hpp>
#include <assay/proof/kernel/methods/measures.hpp>
#include <assay/proof/kernel/methods/method.hpp>
#include <assay/proof/kernel/methods/premises.hpp>

#include <algorithm>

namespace assay::proof {
namespace {

/// The claim's integers; or, if it has lists, the variables that those are made of.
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

bool propose_induction(Derivation& derivation, Step step, const Latitude& latitude, const Attempt& attempt) {
  const ClaimPart& part = derivation.part();
  if (part.measure.empty() && triggers_of(part.statement).empty()) return false;
  // Each measure costs a whole attempt here, so only the likeliest are tried.
  std::vector<Measure> measures = measures_for(coordinates_of(part).size());
  measures.resize(std::min(measures.size(), coordinates_of(part).size() > 1 ? coordinates_of(part).size() + 1 : 2));
  const auto at_some_depth = [&](const std::vector<Measure>& candidates) {
    return std::ranges::any_of(depths_for(part.statement.formula, 1, latitude), [&](std::size_t depth) {
      step.depth = depth;
      return attempt(step, candidates);
    });
  };
  return (!part.measure.empty() && at_some_depth({{"hint"}})) || at_some_depth(measures);
}

}  // namespace

const Method induction_method = {"induction", "induction", nullptr, propose_induction, derive_induction};

}  // namespace assay::proof
