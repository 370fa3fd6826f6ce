#include <assay/core/assert.hpp>
#include <assay/model/batch/recurrence.hpp>
#include <assay/model/batch/system_adapter.hpp>

#include <algorithm>

namespace assay::model::batch {
namespace {

/// Nothing unless it is an attribute that follows from its values at the options.
std::optional<GameAttribute> game_value_in(const Expr& expr) {
  const std::optional<GameAttribute> attribute =
      expr.op == Op::attribute ? attribute_as<GameAttribute>(expr.attribute) : std::nullopt;
  if (!attribute) return std::nullopt;
  switch (*attribute) {
    case GameAttribute::losing:
    case GameAttribute::winning:
    case GameAttribute::grundy:
    case GameAttribute::remoteness: return attribute;
    case GameAttribute::terminal:
    case GameAttribute::options: break;
  }
  return std::nullopt;
}

/// The claim's two sides at one position.
struct Sides {
  Form position;
  TermId formula = 0;
};

struct OptionValue {
  TermId exists = 0;
  TermId value = 0;
};

/// Whether the two have the same rules and play, and differ at most in their numbers.
bool is_same_game(const Form& one, const Form& other) {
  return one.rules == other.rules && one.misere == other.misere &&
         std::ranges::equal(std::span(one.items).subspan(1), std::span(other.items).subspan(1), {}, &Form::value,
                            &Form::value);
}

Sides lower_sides(const FormulaClaim& claim, const Binders& binders, const std::vector<TermId>& piles, TermId exists,
                  Slots slots, IfConverter& converter) {
  auto pile = piles.begin();
  for (const Binder& binder : binders.variables) {
    if (!binder.unbounded) continue;
    Form& variable = slots.at(binder.slot);
    if (variable.kind == Form::Kind::word) variable.value = *pile++;
    for (Form& element : variable.items) element.value = *pile++;
  }
  for (const Expr* let : claim.lets) slots[let->slot] = converter.convert_where(exists, let->operands[0], slots);
  Form position = converter.convert_where(exists, claim.attribute->operands[0], slots);
  if (position.kind != Form::Kind::instance || ir::words_in(position.items[0].items) != piles)
    throw Unsupported("the unbounded variables are not the position's sorted numbers");
  return {std::move(position), converter.convert_where(exists, *claim.formula, slots).value};
}

TermId remoteness_from(const std::vector<OptionValue>& options, IfConverter& converter) {
  Terms& terms = converter.terms;
  TermId greatest = terms.constant(0);
  for (const OptionValue& option : options)
    greatest = terms.max(greatest, terms.select(option.exists, option.value, greatest));
  // An even value, if there is one, is at most the greatest.
  TermId best = greatest;
  for (const OptionValue& option : options) {
    const TermId wins = terms.both(option.exists, terms.opposite(terms.is_odd(option.value)));
    best = terms.min(best, terms.select(wins, option.value, best));
  }
  const auto one_more = [](ir::Lowering& code, const ir::Data& given) {
    return ir::Datum::word(code.plus(given[0].value, 1));
  };
  return converter.convert({Form::word(best)}, one_more).value;
}

TermId grundy_from(const std::vector<OptionValue>& options, IfConverter& converter) {
  Terms& terms = converter.terms;
  std::vector<TermId> values;
  values.reserve(options.size());
  for (const OptionValue& option : options)
    values.push_back(terms.select(option.exists, option.value, terms.constant(-1)));
  const auto mex = [](ir::Lowering& code, const ir::Data& given) {
    return ir::Datum::word(code.least_missing(given[0]));
  };
  return converter.convert({ir::tuple_of(values)}, mex).value;
}

TermId has_losing_option(const std::vector<OptionValue>& options, bool says_losing, Terms& terms) {
  TermId found = terms.constant(0);
  for (const OptionValue& option : options) {
    found = terms.either(found, terms.both(option.exists, says_losing ? option.value : terms.opposite(option.value)));
  }
  return found;
}

/// Of a position that is not terminal.
TermId value_from(const std::vector<OptionValue>& options, GameAttribute attribute, IfConverter& converter) {
  Terms& terms = converter.terms;
  switch (attribute) {
    case GameAttribute::losing: return terms.opposite(has_losing_option(options, true, terms));
    case GameAttribute::winning: return has_losing_option(options, false, terms);
    case GameAttribute::grundy: return grundy_from(options, converter);
    case GameAttribute::remoteness: return remoteness_from(options, converter);
    case GameAttribute::terminal:
    case GameAttribute::options: break;
  }
  ASSAY_UNREACHABLE();
}

}  // namespace

std::optional<FormulaClaim> as_formula_claim(const Claim& claim) {
  if (claim.binders.where || claim.binders.is_finite()) return std::nullopt;
  FormulaClaim parts;
  const Expr* body = &claim.body;
  for (; body->op == Op::let; body = &body->operands[1]) parts.lets.push_back(body);
  if (body->op != Op::iff && !(body->op == Op::compare && body->links == std::vector{Link::equal})) return std::nullopt;
  const std::size_t side = game_value_in(body->operands[0]) ? 0 : 1;
  if (!game_value_in(body->operands[side])) return std::nullopt;
  parts.attribute = &body->operands[side];
  parts.formula = &body->operands[1 - side];
  return parts;
}

bool is_closed_under_moves(const std::vector<Input>& inputs, const Terms& terms) {
  const Input* pile_before = nullptr;
  for (const Input& input : inputs) {
    if (!input.unbounded && pile_before == nullptr) continue;
    const bool follows = pile_before != nullptr ? input.least == pile_before->term : terms.is(input.least, 0);
    if (!input.unbounded || input.greatest || !follows) return false;
    pile_before = &input;
  }
  return true;
}

RecurrenceTerms lower_recurrence(const FormulaClaim& claim, const Binders& binders, const std::vector<Input>& inputs,
                                 const Slots& slots, IfConverter& converter) {
  Terms& terms = converter.terms;
  std::vector<TermId> piles;
  for (const Input& input : inputs) {
    if (input.unbounded) piles.push_back(input.term);
  }
  const Sides here = lower_sides(claim, binders, piles, terms.constant(1), slots, converter);
  std::vector<OptionValue> options;
  TermId can_move = terms.constant(0);
  const Form moves = converter.convert({here.position}, [&](ir::Lowering& code, const ir::Data& given) {
    return ir::Datum::tuple(converter.adapter(*given[0].rules).options(code, given[0]), 2);
  });
  for (const Form& move : moves.items) {
    const TermId exists = move.items[0].value;
    const std::vector<TermId> option = ir::words_in(move.items[1].items);
    for (std::size_t i = 1; i < option.size(); ++i) terms.assume_order(option[i - 1], option[i]);
    const Sides there = lower_sides(claim, binders, option, exists, slots, converter);
    if (!is_same_game(there.position, here.position)) throw Unsupported("an option belongs to another game");
    options.push_back({exists, there.formula});
    can_move = terms.either(can_move, exists);
  }
  const GameAttribute attribute = *game_value_in(*claim.attribute);
  const TermId if_terminal = terms.constant(here.position.misere != (attribute == GameAttribute::losing) ? 1 : 0);
  return {here.formula,
          terms.equal(here.formula, terms.select(can_move, value_from(options, attribute, converter), if_terminal))};
}

}  // namespace assay::model::batch
