// Positions and states: building them, and choosing who answers about them.
#include <assay/core/assert.hpp>
#include <assay/model/ir/games.hpp>
#include <assay/model/ir/moves.hpp>
#include <assay/model/ir/processes.hpp>
#include <assay/model/ir/puzzles.hpp>

#include <algorithm>
#include <utility>

namespace assay::model::ir {
namespace {

Id ask_game(Lowering& code, const Datum& position, GameAttribute attribute) {
  const bool misere = position.misere;
  switch (attribute) {
    case GameAttribute::grundy: return game_value(code, position, misere ? Stored::misere_grundy : Stored::grundy);
    case GameAttribute::remoteness:
      return game_value(code, position, misere ? Stored::misere_remoteness : Stored::remoteness);
    case GameAttribute::losing: return code.negation(wins_first(code, position, misere));
    case GameAttribute::winning: return wins_first(code, position, misere);
    case GameAttribute::terminal: return code.negation(has_a_move(code, position));
    case GameAttribute::options: throw Refusal{"a list holds positions or states"};
  }
  ASSAY_UNREACHABLE();
}

/// Of an impartial or a partisan position. A value is given as the id of its form.
Id ask_play(Lowering& code, const Datum& position, PlayAttribute attribute) {
  const auto winners = [&] {
    return game_value(code, position, position.misere ? Stored::misere_winners : Stored::winners);
  };
  const auto wins_first = [&](std::int64_t mover) {
    return code.negation(code.is(code.apply(Code::bit_and, winners(), code.constant(mover)), 0));
  };
  switch (attribute) {
    case PlayAttribute::outcome: {
      Data letters;
      for (const char letter : {'P', 'L', 'R', 'N'}) letters.push_back(Datum::word(code.constant(letter)));
      return code.element(Datum::tuple(letters, 1), winners()).value;
    }
    case PlayAttribute::left_wins_first: return wins_first(left_mover);
    case PlayAttribute::right_wins_first: return wins_first(right_mover);
    // It has a value only if the outcome has.
    case PlayAttribute::drawn: winners(); return code.constant(0);
    case PlayAttribute::value: return game_value(code, position, Stored::form);
    case PlayAttribute::left_options:
    case PlayAttribute::right_options: throw Refusal{"a list holds positions or states"};
  }
  ASSAY_UNREACHABLE();
}

Id ask_sum(Lowering& code, const Expr& sum, GameAttribute attribute) {
  const Variable total = code.variable(code.constant(0));
  for_summands(code, sum, [&](const Data& components) {
    for (const Datum& component : components) {
      code.guard(code.negation(code.has_negative(component.items)));
      const Id value = code.ask(component, Attribute::grundy).value;
      code.set(total, code.apply(Code::bit_xor, code.get(total), value));
    }
  });
  const Id value = code.get(total);
  if (attribute == GameAttribute::grundy) return value;
  return attribute == GameAttribute::losing ? code.is(value, 0) : code.negation(code.is(value, 0));
}

}  // namespace

Datum Lowering::instance_of(const Expr& construction) {
  const Rules& rules = *construction.rules;
  Datum instance = Datum::instance(rules, lower_all(construction.operands));
  for (std::size_t i = 0; i < instance.items.size(); ++i) {
    // An empty list has no depth of its own.
    if (instance.items[i].kind == Datum::Kind::tuple) instance.items[i].depth = rules.parameter_types[i].depth;
  }
  if (rules.system) instance.items = unit.host.system(rules).construct(*this, instance.items);
  return instance;
}

Id Lowering::has_negative(const Data& values) {
  Id any = constant(0);
  for (const Datum& value : values) {
    Id is_negative = 0;
    if (value.kind == Datum::Kind::word) {
      is_negative = less(value.value, constant(0));
    } else if (value.kind == Datum::Kind::tuple) {
      is_negative = has_negative(value.items);
    } else {
      const Variable found = variable(constant(0));
      for_each(value, [&](const Datum& item) {
        const Id here = has_negative({item});
        set(found, apply(Code::bit_or, get(found), here));
      });
      is_negative = get(found);
    }
    any = known(any) == 0 ? is_negative : apply(Code::bit_or, any, is_negative);
  }
  return any;
}

void Lowering::ask_within(const Rules& rules, const Emit& body) {
  if (std::ranges::count(asked_, &rules) > 0) throw Refusal{"rules ask about themselves", &rules.span};
  if (!unit.host.may_compile(rules)) throw Refusal{"another way suits these rules better", &rules.span};
  asked_.push_back(&rules);
  const Id outer = std::exchange(depth, natural(plus(depth, -depth_of_call)));
  body();
  depth = outer;
  asked_.pop_back();
}

Datum Lowering::ask(const Datum& instance, Attribute attribute, std::optional<Id> argument) {
  if (instance.rules->system) return unit.host.system(*instance.rules).attribute(*this, instance, attribute);
  const RulesKind kind = instance.rules->kind;
  const std::optional<GameAttribute> of_game = attribute_as<GameAttribute>(attribute);
  const std::optional<ProcessAttribute> of_process = attribute_as<ProcessAttribute>(attribute);
  const std::optional<PuzzleAttribute> of_puzzle = attribute_as<PuzzleAttribute>(attribute);
  const std::optional<PlayAttribute> of_play = attribute_as<PlayAttribute>(attribute);
  Datum answer;
  ask_within(*instance.rules, [&] {
    if (of_game) {
      answer = Datum::word(ask_game(*this, instance, *of_game));
    } else if (of_play) {
      answer = Datum::word(ask_play(*this, instance, *of_play));
    } else if (kind == RulesKind::process && of_process) {
      answer = ask_process(*this, instance, *of_process, argument);
    } else if (kind == RulesKind::puzzle && of_puzzle) {
      answer = Datum::word(ask_puzzle(*this, instance, *of_puzzle));
    } else {
      throw Refusal{"this attribute has no machine form"};
    }
  });
  return answer;
}

Datum Lowering::attribute(const Expr& expr) {
  const Expr& subject = expr.operands[0];
  const std::optional<GameAttribute> of_game = attribute_as<GameAttribute>(expr.attribute);
  const bool follows_from_summands =
      of_game == GameAttribute::grundy || of_game == GameAttribute::losing || of_game == GameAttribute::winning;
  if (follows_from_summands && !is_one_component(subject, unit)) return Datum::word(ask_sum(*this, subject, *of_game));
  const Datum instance = lower(subject);
  const bool takes_time = expr.attribute == Attribute::after;
  return ask(instance, expr.attribute, takes_time ? std::optional(word(expr.operands[1])) : std::nullopt);
}

}  // namespace assay::model::ir
