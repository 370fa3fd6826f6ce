#include <assay/model/exact/compiler.hpp>
#include <assay/model/exact/rule_runner.hpp>
#include <assay/model/exact/tuning.hpp>
#include <assay/model/values/conversion.hpp>

#include <algorithm>

namespace assay::model {
namespace {

/// A small word if there is no such move.
Word evaluate_target(const Code& target, Word* frame) {
  try {
    return target(frame);
  } catch (const NegativePosition&) {
    return {};
  }
}

}  // namespace

RuleRunner::RuleRunner(Machine& machine) : machine_(machine), rules_(machine.program.rules.size()) {}

RuleRunner::CompiledRules& RuleRunner::compiled(const Rules& rules) {
  std::unique_ptr<CompiledRules>& kept = rules_[rules.id];
  if (kept) return *kept;
  Compiler& compiler = *machine_.compiler;
  const std::vector<Expr>& stops = rules.kind == RulesKind::puzzle ? rules.goals : rules.stops;
  const Role role = instance_kind(rules.kind) == Type::Kind::position ? Role::target : Role::value;
  CompiledRules made{compiler.compile_all(stops), {}, 4 + rules.transitions.size() + rules.slots / 8};
  for (const Expr& stop : stops) made.work += fixed_work(stop);
  for (const Transition& transition : rules.transitions) {
    made.transitions.push_back({Loop(transition.binders, 2 + fixed_work(transition.target), false, compiler),
                                compiler.compile(transition.target, role)});
  }
  const auto note_stack = [&](std::uint64_t bytes) {
    rules_stack_bytes_ = std::max(rules_stack_bytes_, bytes + rules.slots * sizeof(Word));
  };
  for (const Expr& stop : stops) note_stack(stack_bytes(stop));
  for (const Transition& transition : rules.transitions) note_stack(stack_bytes(transition.binders, transition.target));
  compiled_.insert(rules.id);
  if (rules.kind == RulesKind::process) machine_.paths->used("single steps", &rules.span);
  kept = std::make_unique<CompiledRules>(std::move(made));
  return *kept;
}

RuleRunner::CompiledRules& RuleRunner::enter(const Word& instance, Word* frame) {
  CompiledRules& rules = compiled(*instance.cell().rules);
  machine_.heap.charge(rules.work);
  std::ranges::copy(instance.items(), frame);
  return rules;
}

void RuleRunner::for_each_option(const Word& instance, Mover player, Callback<void, const Word&> visit) {
  const Rules& rules = *instance.cell().rules;
  if (rules.system) {
    const Word options = machine_.answer(instance, Attribute::options, {});
    for (const Word& option : options.items()) visit(option);
    return;
  }
  const auto exact = [&](OptionVisitor take) { run_moves(instance, player, take); };
  if (!instance.cell().negated) return machine_.fast_paths.for_each_option(instance, player, visit, exact);
  if (player != Mover::both) player = player == Mover::left ? Mover::right : Mover::left;
  machine_.fast_paths.for_each_option(
      instance, player, [&](const Word& option) { visit(machine_.negated(option)); }, exact);
}

void RuleRunner::run_moves(const Word& instance, Mover player, Callback<void, const Word&> visit) {
  const Rules& rules = *instance.cell().rules;
  Frame frame(rules.slots);
  std::vector<CompiledTransition>& moves = enter(instance, frame.slots()).transitions;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const Mover mover = rules.transitions[i].mover;
    if (mover != Mover::both && player != Mover::both && mover != player) continue;
    moves[i].loop.run(frame.slots(), [&] {
      const Word option = rules.kind == RulesKind::puzzle ? moves[i].target(frame.slots())
                                                          : evaluate_target(moves[i].target, frame.slots());
      if (option.is_small()) return true;
      if (option.cell().misere) {
        throw NoValue(
            shown(option) + " cannot be a move's target; put `misere` around the position that is asked about",
            rules.transitions[i].target.span);
      }
      moves[i].applied = true;
      visit(option);
      return true;
    });
  }
}

bool RuleRunner::is_goal(const Word& state) {
  Frame frame(state.cell().rules->slots);
  return std::ranges::any_of(enter(state, frame.slots()).stops,
                             [&](const Code& goal) { return goal(frame.slots()).truth(); });
}

const RuleRunner::CompiledTransition* RuleRunner::applicable_step(const Word& state, Word* frame) {
  machine_.heap.budget().charge(work_per_step);
  const CompiledRules& rules = enter(state, frame);
  if (std::ranges::any_of(rules.stops, [&](const Code& stop) { return stop(frame).truth(); })) return nullptr;
  for (const CompiledTransition& transition : rules.transitions) {
    if (!transition.loop.run(frame, [] { return false; })) return &transition;
  }
  return nullptr;
}

std::optional<Word> RuleRunner::step(const Word& state) {
  Frame frame(state.cell().rules->slots);
  const CompiledTransition* transition = applicable_step(state, frame.slots());
  if (transition == nullptr) return std::nullopt;
  return transition->target(frame.slots());
}

bool RuleRunner::has_stopped(const Word& state) {
  return applicable_step(state, Frame(state.cell().rules->slots).slots()) == nullptr;
}

bool RuleRunner::has_applied(const Rules& rules, std::size_t move) const {
  return rules_[rules.id] && rules_[rules.id]->transitions[move].applied;
}

std::vector<const Transition*> RuleRunner::applied_moves() const {
  std::vector<const Transition*> moves;
  for (const std::size_t id : compiled_) {
    const Rules& rules = machine_.program.rules[id];
    for (std::size_t i = 0; i < rules.transitions.size(); ++i) {
      if (has_applied(rules, i)) moves.push_back(&rules.transitions[i]);
    }
  }
  return moves;
}

}  // namespace assay::model
