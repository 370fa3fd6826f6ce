#include <assay/proof/kernel/methods/invariant.hpp>
#include <assay/proof/kernel/methods/premises.hpp>
#include <assay/proof/kernel/translation/processes.hpp>

namespace assay::proof {

Terms questions_of_ending(Derivation& derivation) {
  return derivation.subjects(derivation.part().body, Meaning::Role::process_ends);
}

Term said_to_be_endless(Derivation& derivation, Term ends) {
  const ClaimPart& part = derivation.part();
  return part.domain && !substitute(part.body, {ends}, {derivation.store().truth(true)});
}

Derived derive_invariant(Derivation& derivation, const Step& step) {
  Translator& translator = derivation.translator();
  Store& store = derivation.store();
  const Terms& variables = derivation.part().statement.variables;
  const Term ends = named_by_step(questions_of_ending(derivation), step.subject);
  const Term start = ends->operands[0];
  const Term endless = said_to_be_endless(derivation, ends);

  const Symbol& family = translator.symbol("family", [] { return Symbol{.name = "in_family", .boolean = true}; });
  const auto goes_on = [&](Term state) {
    return orbit(translator, Orbit::has_value, state) && !orbit(translator, Orbit::ends, state);
  };
  Terms returns = {goes_on(start)};
  Term runs = store.truth(true);
  Term state = start;
  for (std::size_t i = 0; i < step.depth; ++i) {
    runs = runs && orbit(translator, Orbit::has_step, state) && !orbit(translator, Orbit::stopped, state);
    state = orbit(translator, Orbit::next, state);
    returns.push_back(runs && (store.apply(family, {state}) || goes_on(state)));
  }
  const Statement members{variables, store.apply(family, {start}) || !endless};
  const Term goal = with_premises(derivation, implies(endless, disjunction(store, returns)), step.depth, {members});
  return {{derivation.goal_of_claim("steps never leave the states that are said not to end", goal)},
          Statement{variables, goes_on(start) || !endless}};
}

}  // namespace assay::proof
