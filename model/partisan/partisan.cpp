#include <assay/core/assert.hpp>
#include <assay/core/errors.hpp>
#include <assay/model/exact/compiler.hpp>
#include <assay/model/exact/rule_runner.hpp>
#include <assay/model/partisan/partisan.hpp>
#include <assay/model/values/conversion.hpp>
#include <assay/model/values/functions.hpp>
#include <assay/model/values/order.hpp>

#include <algorithm>

namespace assay::model {
namespace {

bool is_impartial_position(const Word& position) {
  return value_summands_of(position).empty() && std::ranges::all_of(components_of(position), [](const Word& component) {
           return component.cell().rules->kind == RulesKind::game;
         });
}

[[noreturn]] void refuse_partisan(const Word& position, Attribute attribute, const std::string& instead) {
  throw NoValue(shown(position) + " is partisan, so it has no `." + std::string(signature_of(attribute).name) +
                "`; use " + instead);
}

}  // namespace

template <class Work>
auto Partisan::with_forms(const Work& work) {
  const bool is_outermost = !machine_.inside_rules;
  if (should_drop(memos_->bytes(), machine_)) memos_ = std::make_unique<PartisanMemos>();
  heap_.note_cached(memos_->bytes(), Cache::partisan);
  Forms& forms = values_.forms();
  games_.make_room();
  if (std::exchange(generation_, forms.generation()) != forms.generation()) memos_->values = Memo();
  return machine_.runner->within([&] { return work(forms, is_outermost); });
}

Word Partisan::answer(const Word& position, Attribute attribute, const Word& /*argument*/) {
  if (const std::optional<GameAttribute> asked = attribute_as<GameAttribute>(attribute)) {
    return impartial_attribute(position, *asked, attribute);
  }
  switch (required_attribute<PlayAttribute>(position, attribute)) {
    case PlayAttribute::outcome: return outcome_letter(outcome(position));
    case PlayAttribute::left_wins_first: return Word::boolean(outcome(position)[left_side]);
    case PlayAttribute::right_wins_first: return Word::boolean(outcome(position)[right_side]);
    case PlayAttribute::left_options: return options(position, left_side);
    case PlayAttribute::right_options: return options(position, right_side);
    case PlayAttribute::value: return value(position);
    case PlayAttribute::drawn:
      // It has a value only if the outcome has.
      outcome(position);
      return Word::boolean(false);
  }
  ASSAY_UNREACHABLE();
}

Word Partisan::impartial_attribute(const Word& position, GameAttribute attribute, Attribute asked) {
  switch (attribute) {
    case GameAttribute::terminal:
      // Every game value but 0 has an option, and 0 is never a summand.
      return Word::boolean(games_.answer(position, asked, {}).truth() && value_summands_of(position).empty());
    case GameAttribute::losing:
    case GameAttribute::winning:
    case GameAttribute::remoteness:
      refuse_partisan(position, asked, "`.outcome`, `.left_wins_first` or `.right_wins_first`");
    case GameAttribute::grundy: refuse_partisan(position, asked, position.cell().misere ? "`.outcome`" : "`.value`");
    case GameAttribute::options: refuse_partisan(position, asked, "`.left_options` or `.right_options`");
  }
  ASSAY_UNREACHABLE();
}

Word Partisan::options(const Word& position, Side side) {
  if (is_impartial_position(position)) return machine_.answer(position, Attribute::options, {});
  const std::span<const Word> values = value_summands_of(position);
  Word list = heap_.list();
  const auto add_option = [&](std::span<const Word> components, std::span<const Word> kept,
                              std::span<const Word> added) {
    heap_.charge(16 + components.size() + kept.size());
    const Word all = heap_.list_of(kept);
    heap_.append_all(all, added);
    heap_.append(list, make_position(components, all.items(), position.cell().misere, heap_));
  };
  return machine_.runner->within([&] {
    games_.for_each_option(
        components_of(position), side == left_side ? Mover::left : Mover::right,
        [&](std::span<const Word> option, std::span<const Word> added) { add_option(option, values, added); });
    for (std::size_t moved = 0; moved < values.size(); ++moved) {
      const Word others = heap_.list_of(values.first(moved));
      heap_.append_all(others, values.subspan(moved + 1));
      const Word successors = values_.options(values[moved], side);
      for (const Word& successor : successors.items())
        add_option(components_of(position), others.items(), {&successor, 1});
    }
    sort_distinct(list.cell().items, heap_);
    return list;
  });
}

Word Partisan::value(const Word& position) {
  if (position.cell().misere) {
    throw NoValue(shown(position) + " has no `.value`, since values are of normal play; use `.outcome`");
  }
  if (is_impartial_position(position)) return values_.nimber(machine_.answer(position, Attribute::grundy, {}));
  return with_forms([&](Forms& forms, bool is_outermost) {
    return forms.word_of(forms.sums.total(summands(position, forms, is_outermost)));
  });
}

Outcome Partisan::outcome(const Word& position) {
  if (is_impartial_position(position)) {
    const bool wins = games_.wins_first(position);
    return {wins, wins};
  }
  return with_forms([&](Forms& forms, bool is_outermost) {
    const std::optional<Outcome> searched = searched_outcome(position, forms, is_outermost);
    return searched ? *searched : forms.outcome(summands(position, forms, is_outermost));
  });
}

std::optional<Outcome> Partisan::searched_outcome(const Word& position, Forms& forms, bool is_outermost) {
  const std::span<const Word> components = components_of(position);
  const std::span<const Word> values = value_summands_of(position);
  if (position.cell().misere) {
    if (!values.empty()) refuse_misere_value(values[0]);
    return OutcomeSearch(games_, *memos_, forms, true, is_outermost).outcome(components);
  }
  if (components.size() != 1 || !values.empty()) return std::nullopt;
  const Rules& rules = *components[0].cell().rules;
  if (splitting_rules_.contains(rules.id)) return std::nullopt;
  const std::optional<Outcome> found = OutcomeSearch(games_, *memos_, forms, false, is_outermost).outcome(components);
  if (!found) {
    splitting_rules_.insert(rules.id);
    machine_.paths->refused("search for outcomes", &rules.span, "a move leads to a sum");
  }
  return found;
}

std::vector<FormId> Partisan::summands(const Word& position, Forms& forms, bool is_outermost) {
  std::vector<FormId> found;
  found.reserve(components_of(position).size() + value_summands_of(position).size());
  for (const Word& component : components_of(position)) {
    const bool negated = component.cell().negated;
    const Word plain = negated ? machine_.negated(component) : component;
    const FormId form = machine_.fast_paths.form_of(plain, forms, [&] {
      return FormSearch(games_, *memos_, forms, is_outermost).solve({&plain, 1});
    });
    found.push_back(negated ? forms.sums.negative(form) : form);
  }
  for (const Word& summand : value_summands_of(position)) found.push_back(forms.form_of(summand));
  return found;
}

}  // namespace assay::model
