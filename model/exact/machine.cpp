#include <assay/core/assert.hpp>
#include <assay/model/exact/compiler.hpp>
#include <assay/model/exact/game_arithmetic.hpp>
#include <assay/model/exact/machine.hpp>
#include <assay/model/exact/rule_runner.hpp>
#include <assay/model/exact/rules_evaluator.hpp>
#include <assay/model/values/conversion.hpp>
#include <assay/model/values/functions.hpp>
#include <assay/model/values/order.hpp>

namespace assay::model {

Machine::Machine(const Program& source, ExternSolvers* outside, FastPaths& faster, const std::shared_ptr<Turns>& turns)
    : program(source),
      solvers(outside),
      fast_paths(faster),
      heap(turns),
      compiler(std::make_unique<Compiler>(*this)),
      runner(std::make_unique<RuleRunner>(*this)) {}

Machine::~Machine() = default;

Word Machine::answer(const Word& subject, Attribute attribute, const Word& argument) {
  const AttributeSignature& signature = signature_of(attribute);
  if (signature.of == Type::Kind::game_value) return game_values->answer(subject, attribute, argument);
  const std::span<const Word> components = components_of(subject);
  const auto ask = [&](RulesEvaluator& evaluator) {
    return fast_paths.answer(subject, attribute, argument,
                             [&] { return evaluator.answer(subject, attribute, argument); });
  };
  bool is_partisan = !value_summands_of(subject).empty();
  bool is_loopy = false;
  for (const Word& component : components) {
    const Rules& rules = *component.cell().rules;
    switch (rules.kind) {
      case RulesKind::game: break;
      case RulesKind::partisan_game: is_partisan = true; break;
      case RulesKind::loopy_game: is_loopy = true; break;
      case RulesKind::puzzle: return ask(*puzzles);
      case RulesKind::process:
        return rules.system ? systems[rules.id]->answer(subject, attribute, argument) : ask(*processes);
    }
  }
  if (is_loopy && !is_partisan) return loopy->answer(subject, attribute, argument);
  if (is_loopy && attribute != Attribute::left_options && attribute != Attribute::right_options) {
    throw NoValue(shown(subject) + " is the sum of a loopy and a partisan position, so it has no `." +
                  std::string(signature.name) + "`, only `.left_options` and `.right_options`");
  }
  if (is_partisan) return ask(*partisan);
  if (std::holds_alternative<PlayAttribute>(signature.specific)) return partisan->answer(subject, attribute, argument);
  if (components.size() == 1 && components[0].cell().rules->system) {
    return systems[components[0].cell().rules->id]->answer(subject, attribute, argument);
  }
  return ask(*games);
}

Word Machine::negated(const Word& position) {
  const Cell& cell = position.cell();
  if (cell.kind == Cell::Kind::instance) {
    if (cell.rules->kind != RulesKind::partisan_game) return position;
    heap.charge(2 + cell.items.size() / 2);
    Word swapped = heap.instance(*cell.rules, cell.items.size());
    heap.append_all(swapped, cell.items);
    swapped.cell().negated = !cell.negated;
    return swapped;
  }
  heap.charge(2 + cell.items.size());
  const Word components = heap.list(cell.items.size());
  for (const Word& component : cell.items) heap.append(components, negated(component));
  sort_words(components.cell().items, heap);
  const Word values = heap.list();
  for (const Word& value : value_summands_of(position)) heap.append(values, game_values->negate(value));
  return make_position(components.items(), values.items(), cell.misere, heap);
}

}  // namespace assay::model
