#include <assay/core/text.hpp>
#include <assay/proof/kernel/methods/exhaustion.hpp>
#include <assay/proof/kernel/translation/games.hpp>
#include <assay/proof/search/confirmation.hpp>
#include <assay/proof/search/models.hpp>
#include <assay/proof/search/tuning.hpp>

#include <set>

namespace assay::proof {
namespace {

std::string case_text(const Claim& claim, const List& values) {
  std::vector<std::string> parts;
  parts.reserve(values.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    parts.push_back(claim.binders.variables[i].name + " = " + abridged(values[i].str()));
  return joined(parts, ", ");
}

bool holds_in(Reference::Session& session, const Claim& claim, List values) {
  values.resize(claim.slots);
  return session.evaluate(claim.body, values).boolean();
}

Symbolic symbolic_position(Translator& translator, const Position& position) {
  std::vector<Component> parts;
  parts.reserve(position.components.size());
  for (const Instance& instance : position.components) {
    parts.push_back({.rules = &translator.program().rules[instance.rules],
                     .parameters = symbolic(translator.store(), instance.parameters).items});
  }
  return only(translator.store(), std::move(parts), position.misere);
}

struct SmallCase {
  Terms numbers;
  List values;
  Value position;
};

std::vector<SmallCase> small_cases(Derivation& derivation, const Symbolic& position) {
  Store& store = derivation.store();
  const Terms& variables = derivation.part().statement.variables;
  std::vector<SmallCase> cases;
  for (std::size_t index = 0; index < (variables.empty() ? 1 : tuning::cases_to_recognize); ++index) {
    Terms numbers;
    for (const Integer& number : small_tuple(index, variables.size())) numbers.push_back(store.number(number));
    Rewriter there(store, variables, numbers);
    if (there(derivation.part().domain).is_false()) continue;
    const Symbolic here = rewritten(position, there);
    const std::optional<Value> values = concrete(rewritten(fixed_list(derivation.part().values), there));
    const std::optional<Value> subject = concrete(here);
    if (values && subject && is_position(store, here.variants[0].components).is_true())
      cases.push_back({numbers, values->list(), *subject});
  }
  return cases;
}

std::optional<FailingMove> first_failing_move(Derivation& derivation, const Claim& claim, const Goal& goal) {
  Translator& translator = derivation.translator();
  const std::vector<SmallCase> cases = small_cases(derivation, goal.shown.front().second);
  // The goal may fail to recognize a position of the claim, such as a square. The reader would not.
  std::set<Value> of_claim;
  for (std::size_t i = 0; i < cases.size() && !goal.uses_measure; ++i) of_claim.insert(cases[i].position);
  Reference::Session session(translator.reference(), tuning::work_of_confirming);
  for (std::size_t i = 0; i < cases.size() && i < tuning::cases_to_confirm; ++i) {
    const auto& [numbers, values, position] = cases[i];
    if (!is_case_of(translator.reference(), claim, values)) continue;
    const Value options = session.answer({position, Attribute::options});
    for (const Value& option : options.list()) {
      if (of_claim.contains(option)) continue;
      const Term asked = goal.of_option(symbolic_position(translator, option.position()));
      if (substitute(asked, derivation.part().statement.variables, numbers).is_false() &&
          holds_in(session, claim, values)) {
        return FailingMove{position, option, case_text(claim, values)};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<FailingMove> find_failing_move(Derivation& derivation, const Claim& claim, const Goal& goal) {
  try {
    return goal.of_option ? first_failing_move(derivation, claim, goal) : std::nullopt;
  } catch (const NoValue&) {
    return std::nullopt;
  } catch (const LimitReached&) {
    return std::nullopt;
  } catch (const Inexpressible&) {
    return std::nullopt;
  }
}

std::optional<std::string> find_counterexample(Reference& reference, const Claim& claim,
                                               const std::vector<List>& suspects) {
  Reference::Session session(reference, tuning::work_of_confirming);
  for (const List& values : suspects) {
    try {
      if (is_case_of(reference, claim, values) && !holds_in(session, claim, values)) return case_text(claim, values);
    } catch (const NoValue&) {
      return case_text(claim, values);
    } catch (const LimitReached&) {
      break;
    }
  }
  return std::nullopt;
}

}  // namespace assay::proof
