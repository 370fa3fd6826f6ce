// A recursive `def`, or a game, has a value throughout a region: its body or its moves have one, given that the calls
// and options of smaller measure do.
#include <assay/proof/kernel/methods/measures.hpp>
#include <assay/proof/kernel/methods/method.hpp>
#include <assay/proof/kernel/methods/premises.hpp>
#include <assay/proof/kernel/translation/calls.hpp>
#include <assay/proof/kernel/translation/games.hpp>

#include <algorithm>

namespace assay::proof {
namespace {

/// The one choice: what the arguments range over.
enum Region : std::size_t { integers, naturals, positives, naturals_but_constants };

/// One application of each symbol that says that something has a value.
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

Term needs_of_moves(Translator& translator, const Symbolic& position) {
  return translator.needs_of([&] {
    const Entries options = options_of(translator, position);
    translator.need(for_every(translator.store(), options, [&](const Symbolic& option) {
      const Variant& target = option.variants[0];
      if (position.variants[0].parts.size() != 1) return game_has_value(translator, target);
      Terms components;
      for (const Part& part : target.parts)
        components.push_back(game_has_value(translator, {target.guard, {part}, target.misere}));
      return conjunction(translator.store(), components);
    }));
  });
}

Derived derive_termination(Derivation& derivation, const Step& step) {
  Translator& translator = derivation.translator();
  Store& store = derivation.store();
  const Term question = named_by_step(open_questions(derivation), step.subject);
  const Meaning& meaning = translator.meaning_of(question);
  const bool is_game = meaning.role == Meaning::Role::game_has_value;
  const std::size_t region = named_by_step(step.choices, 0);
  const Integer least = region == positives ? 1 : 0;

  Statement fact;
  Terms arguments;
  for (const Term given : question->operands) {
    if (region == naturals_but_constants && given.is_number()) {
      arguments.push_back(given);
    } else {
      fact.variables.push_back(region == integers ? store.integer("x") : store.natural("x"));
      arguments.push_back(fact.variables.back() + least);
    }
  }
  const Term has_value = store.apply(*question->symbol, arguments);
  const Symbolics values = meaning.shape->filled(store, arguments);
  const Term is_valid = is_game ? is_position(store, values[0].variants[0].parts) : store.truth(true);
  fact.formula = implies(is_valid, has_value);

  Rewriter with_hypothesis(store);
  with_hypothesis.adjust_applications([&](Term inner) {
    if (inner->symbol != question->symbol) return inner;
    Terms conditions = {
        falls(store, measure_at(store, step.measure, arguments), measure_at(store, step.measure, inner->operands))};
    if (is_game)
      conditions.push_back(is_position(store, meaning.shape->filled(store, inner->operands)[0].variants[0].parts));
    for (std::size_t i = 0; i < arguments.size() && region != integers; ++i) {
      conditions.push_back(arguments[i].is_number() ? equal(inner->operands[i], arguments[i])
                                                    : is_natural(inner->operands[i] - least));
    }
    return conjunction(store, conditions) || inner;
  });
  const Term needs = is_game ? needs_of_moves(translator, values[0]) : needs_of_body(translator, has_value);
  Goal goal{
      .title = is_game ? "play always comes to an end" : "`" + meaning.function->name + "` always comes to an end",
      .formula = with_premises(derivation, implies(is_valid, with_hypothesis(needs)), 0),
      .uses_measure = true};
  for (std::size_t i = 0; i < values.size(); ++i)
    goal.shown.emplace_back(is_game ? "" : meaning.function->parameter_names[i], values[i]);
  return {{goal}, fact};
}

bool propose_termination(Derivation& derivation, Step step, const Latitude& /*latitude*/, const Attempt& attempt) {
  const Term question = open_questions(derivation)[step.subject];
  const bool is_game = derivation.translator().meaning_of(question).role == Meaning::Role::game_has_value;
  for (const Region region : is_game ? std::vector{naturals, naturals_but_constants, positives}
                                     : std::vector{integers, naturals, positives, naturals_but_constants}) {
    step.choices = {region};
    if (attempt(step, measures_for(question->operands.size()))) return true;
  }
  return false;
}

}  // namespace

const Method termination_method = {"termination", "induction",
                                   [](Derivation& derivation) { return open_questions(derivation).size(); },
                                   propose_termination, derive_termination};

}  // namespace assay::proof
