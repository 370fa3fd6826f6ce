#include <assay/proof/kernel/methods/measures.hpp>
#include <assay/proof/kernel/methods/premises.hpp>
#include <assay/proof/kernel/methods/termination.hpp>
#include <assay/proof/kernel/translation/calls.hpp>
#include <assay/proof/kernel/translation/games.hpp>

#include <algorithm>

namespace assay::proof {
namespace {

Term needs_of_moves(Translator& translator, const Symbolic& position) {
  return translator.needs_of([&] {
    const Entries options = options_of(translator, position);
    translator.need(for_every(translator.store(), options, [&](const Symbolic& option) {
      const Variant& target = option.variants[0];
      if (position.variants[0].components.size() != 1) return game_has_value(translator, target);
      Terms components;
      for (const Component& component : target.components)
        components.push_back(game_has_value(translator, {target.guard, {component}, target.misere}));
      return conjunction(translator.store(), components);
    }));
  });
}

}  // namespace

Terms open_questions(Derivation& derivation) {
  Terms questions;
  for (const Term application : applications_in(derivation.part().statement.formula)) {
    const Meaning& meaning = derivation.translator().meaning_of(application);
    const bool asks = meaning.role == Meaning::Role::call_has_value || meaning.role == Meaning::Role::game_has_value;
    const auto is_same = [&](Term other) { return other->symbol == application->symbol; };
    if (asks && meaning.shape->fixed && std::ranges::none_of(questions, is_same)) questions.push_back(application);
  }
  return questions;
}

Derived derive_termination(Derivation& derivation, const Step& step) {
  Translator& translator = derivation.translator();
  Store& store = derivation.store();
  const Term question = named_by_step(open_questions(derivation), step.subject);
  const Meaning& meaning = translator.meaning_of(question);
  const bool is_of_play = meaning.role == Meaning::Role::game_has_value;
  const std::size_t region = named_by_step(step.choices, 0);
  const Integer least = region == over_positives ? 1 : 0;

  Statement fact;
  Terms arguments;
  for (const Term given : question->operands) {
    if (region == over_naturals_but_constants && given.is_number()) {
      arguments.push_back(given);
    } else {
      fact.variables.push_back(region == over_integers ? store.integer("x") : store.natural("x"));
      arguments.push_back(fact.variables.back() + least);
    }
  }
  const Term has_value = store.apply(*question->symbol, arguments);
  const Symbolics values = meaning.shape->filled(store, arguments);
  const Term is_valid = is_of_play ? is_position(store, values[0].variants[0].components) : store.truth(true);
  fact.formula = implies(is_valid, has_value);

  Rewriter with_hypothesis(store);
  with_hypothesis.adjust_applications([&](Term inner) {
    if (inner->symbol != question->symbol) return inner;
    Terms conditions = {
        falls(store, measure_at(store, step.measure, arguments), measure_at(store, step.measure, inner->operands))};
    if (is_of_play)
      conditions.push_back(is_position(store, meaning.shape->filled(store, inner->operands)[0].variants[0].components));
    for (std::size_t i = 0; i < arguments.size() && region != over_integers; ++i) {
      conditions.push_back(arguments[i].is_number() ? equal(inner->operands[i], arguments[i])
                                                    : is_natural(inner->operands[i] - least));
    }
    return conjunction(store, conditions) || inner;
  });
  const Term needs = is_of_play ? needs_of_moves(translator, values[0]) : needs_of_body(translator, has_value);
  Goal goal{
      .title = is_of_play ? "play always comes to an end" : "`" + meaning.function->name + "` always comes to an end",
      .formula = with_premises(derivation, implies(is_valid, with_hypothesis(needs)), 0),
      .uses_measure = true};
  for (std::size_t i = 0; i < values.size(); ++i)
    goal.shown.emplace_back(is_of_play ? "" : meaning.function->parameter_names[i], values[i]);
  return {{goal}, fact};
}

}  // namespace assay::proof
