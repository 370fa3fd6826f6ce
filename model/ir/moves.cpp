#include <assay/core/assert.hpp>
#include <assay/language/dependencies.hpp>
#include <assay/model/ir/inequalities.hpp>
#include <assay/model/ir/moves.hpp>
#include <assay/model/ir/ranges.hpp>
#include <assay/model/ir/stores.hpp>

#include <algorithm>

namespace assay::model::ir {
namespace {

bool is_sum_of_constructions(const Expr& position) {
  return position.op == Op::construct ||
         (position.op == Op::add_games && std::ranges::all_of(position.operands, is_sum_of_constructions));
}

void add_constructions(Lowering& code, const Expr& position, Data& components) {
  if (position.op == Op::construct) return components.push_back(code.instance_of(position));
  for (const Expr& operand : position.operands) add_constructions(code, operand, components);
}

bool is_inlined(const Expr& expr, Unit& unit) {
  return expr.op == Op::call && !expr.operands.empty() && !unit.recurses(*expr.function);
}

/// Whether all of it is sure to end, and to have a value.
bool is_total_code(const Procedure& procedure, const Region& region) {
  return std::ranges::all_of(region, [&](Id id) {
    const Instruction& instruction = procedure[id];
    const Code code = instruction.code;
    const bool is_tested = code == Code::guard || code == Code::add || code == Code::subtract ||
                           code == Code::multiply || code == Code::divide || code == Code::modulo ||
                           code == Code::gcd || code == Code::power;
    if (is_tested ? instruction.may_fail : code == Code::call || code == Code::service || code == Code::loop)
      return false;
    return is_total_code(procedure, instruction.body) && is_total_code(procedure, instruction.otherwise);
  });
}

/// Whether an option comes before its position in the order of the parameters, and stays narrow.
bool is_earlier(const Procedure& procedure, std::span<const Id> option, std::span<const Id> position) {
  if (std::ranges::any_of(option, [&](Id id) { return procedure[id].range.greatest > narrow_naturals.greatest; }))
    return false;
  for (std::size_t i = 0; i < option.size(); ++i) {
    if (proves_at_most(procedure, option.subspan(i, 1), 1, position.subspan(i, 1))) return true;
    if (!proves_at_most(procedure, option.subspan(i, 1), 0, position.subspan(i, 1))) return false;
  }
  return false;
}

}  // namespace

void for_summands(Lowering& code, const Expr& position, const TakeSummands& take) {
  const std::vector<Expr>& operands = position.operands;
  const auto each = [&](const Expr& part) { for_summands(code, part, take); };
  if (is_sum_of_constructions(position)) {
    Data components;
    add_constructions(code, position, components);
    return take(components);
  }
  if (position.op == Op::add_games) {
    std::ranges::for_each(operands, each);
  } else if (position.op == Op::conditional) {
    code.branch(
        code.word(operands[0]), [&] { each(operands[1]); }, [&] { each(operands[2]); });
  } else if (position.op == Op::let) {
    const Datum value = code.lower(operands[0]);
    code.slot(position.slot) = value;
    each(operands[1]);
  } else if (is_inlined(position, code.unit)) {
    code.inline_call(position, [&] { each(position.function->body); });
  } else if (position.op != Op::builtin || position.builtin != Builtin::sum_of_games) {
    const Datum instance = code.lower(position);
    if (instance.misere) throw Refusal{"a misère position is a summand or an option", &position.span};
    take({instance});
  } else if (operands[0].op == Op::comprehension) {
    code.for_cases(*operands[0].binders, {}, [&] { each(operands[0].operands[0]); });
  } else if (operands[0].op == Op::list) {
    std::ranges::for_each(operands[0].operands, each);
  } else {
    throw Refusal{"a list holds positions or states", &position.span};
  }
}

std::int64_t movers_of(Mover mover) {
  switch (mover) {
    case Mover::left: return left_mover;
    case Mover::right: return right_mover;
    case Mover::both: return left_mover + right_mover;
  }
  ASSAY_UNREACHABLE();
}

void for_options(Lowering& code, const Datum& instance, Mover player, const TakeSummands& take,
                 const Builder::Emit& finish, const Builder::Emit& abandon) {
  const Rules& rules = *instance.rules;
  const auto option = [&](std::size_t line, Id finished) {
    code.block([&](Id no_move) {
      for_summands(code, rules.transitions[line].target, [&](const Data& components) {
        for (const Datum& component : components) {
          if (rules.kind != RulesKind::puzzle) code.leave_if(code.has_negative(component.items), no_move);
        }
        take(components);
      });
      if (const std::optional<std::size_t> link = code.unit.host.applied_link(rules, line)) {
        code.set_field(Lowering::link_offset(*link), code.constant(1));
      }
      code.attach(code.detached(finish));
      code.leave(finished);
    });
    code.attach(code.detached(abandon));
  };
  code.within(rules.slots, instance.items, [&] {
    for (std::size_t line = 0; line < rules.transitions.size(); ++line) {
      const Transition& move = rules.transitions[line];
      if ((movers_of(move.mover) & movers_of(player)) == 0) continue;
      code.for_cases(move.binders, {}, [&] { code.block([&](Id finished) { option(line, finished); }); });
    }
  });
}

Id has_a_move(Lowering& code, const Datum& position) {
  const Variable found = code.variable(code.constant(0));
  for_options(
      code, position, Mover::both, [](const Data& /*components*/) {}, [&] { code.set(found, code.constant(1)); },
      nullptr);
  return code.get(found);
}

bool is_one_component(const Expr& position, Unit& unit) {
  const Expr* last = &position;
  while (last->op == Op::let || is_inlined(*last, unit)) {
    last = last->op == Op::let ? &last->operands[1] : &last->function->body;
  }
  if (last->op == Op::conditional) {
    // A call in a branch is not followed, so that a chain of them costs no more than its length.
    const auto is_plain = [&](const Expr& branch) { return branch.op != Op::call && is_one_component(branch, unit); };
    return is_plain(last->operands[1]) && is_plain(last->operands[2]);
  }
  // The lowering refuses a variable that holds a sum, and the misère form of one.
  return last->op == Op::construct || last->op == Op::variable || last->op == Op::attribute ||
         (last->op == Op::builtin && last->builtin == Builtin::misere);
}

bool never_splits(const Rules& rules, Unit& unit) {
  std::set<const Rules*> reached = {&rules};
  for (const Transition& move : rules.transitions) {
    const Dependencies further = dependencies_of(move.target);
    reached.insert(further.rules.begin(), further.rules.end());
  }
  return std::ranges::all_of(reached, [&](const Rules* each) {
    return each->kind != RulesKind::game || std::ranges::all_of(each->transitions, [&](const Transition& move) {
             return is_one_component(move.target, unit);
           });
  });
}

bool is_linear_in(const Expr& expr, std::size_t slot) {
  const auto is_fixed = [&](const Expr& part) { return !free_slots(part).contains(slot); };
  const auto is_linear = [&](const Expr& part) { return is_linear_in(part, slot); };
  if (expr.op == Op::variable || is_fixed(expr)) return true;
  if (expr.op == Op::list) return std::ranges::all_of(expr.operands, is_linear);
  if (expr.op == Op::builtin && expr.builtin == Builtin::replace) {
    return is_linear(expr.operands[0]) && is_fixed(expr.operands[1]) && is_linear(expr.operands[2]);
  }
  if (expr.op == Op::multiply && std::ranges::none_of(expr.operands, is_fixed)) return false;
  return (expr.op == Op::add || expr.op == Op::subtract || expr.op == Op::negate || expr.op == Op::multiply) &&
         std::ranges::all_of(expr.operands, is_linear);
}

bool has_constant_step(const Expr& expr, std::size_t slot) {
  if (!free_slots(expr).contains(slot)) return true;
  const auto is_constant = [](const Expr& part) { return free_slots(part).empty(); };
  if (expr.op == Op::builtin || (expr.op == Op::multiply && std::ranges::none_of(expr.operands, is_constant)))
    return false;
  return std::ranges::all_of(expr.operands, [&](const Expr& part) { return has_constant_step(part, slot); });
}

bool may_cut_off(const Rules& rules, Unit& unit) {
  if (std::ranges::any_of(rules.parameter_types, &Type::is_list)) return false;
  // The moves are written once more, only to be analysed.
  Lowering code(unit);
  code.depth = code.constant(greatest_word);
  const Data parameters = read_parameters(code, rules.parameter_types, narrow_naturals);
  std::vector<std::vector<Id>> options;
  bool stays = true;
  code.within(rules.slots, parameters, [&] {
    for (const Transition& move : rules.transitions) {
      code.for_cases(move.binders, {}, [&] {
        for_summands(code, move.target, [&](const Data& components) {
          stays = stays && components.size() == 1 && components[0].rules == &rules;
          if (stays) options.push_back(words_in(components[0].items));
        });
      });
    }
  });
  Procedure procedure = code.finish();
  infer_ranges(procedure);
  if (!stays || !is_total_code(procedure, procedure.body)) return false;
  const std::vector<Id> position = words_in(parameters);
  const auto is_lighter = [&](const std::vector<Id>& option) { return proves_at_most(procedure, option, 1, position); };
  return std::ranges::all_of(options, is_lighter) || std::ranges::all_of(options, [&](const std::vector<Id>& option) {
           return is_earlier(procedure, option, position);
         });
}

}  // namespace assay::model::ir
