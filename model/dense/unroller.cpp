#include <assay/model/dense/layout.hpp>
#include <assay/model/dense/unroller.hpp>
#include <assay/model/exact/machine.hpp>

namespace assay::model {
namespace {

constexpr std::size_t deepest_unrolling = 200;
/// A longer range of a move is a loop even if it is constant.
constexpr std::int64_t longest_unrolled_range = 12;

/// What an element that fails the condition may count as.
std::optional<std::int64_t> neutral_element(Builtin builtin) {
  if (builtin == Builtin::sum || builtin == Builtin::count || builtin == Builtin::any) return 0;
  if (builtin == Builtin::product || builtin == Builtin::all) return 1;
  return std::nullopt;
}

}  // namespace

Unroller::Unroller(LaneProgram& lanes, Heap& heap) : lanes_(lanes), heap_(heap), path_(lanes.constant(1)) {}

void Unroller::Failure::operator()(Lane lanes) const {
  LaneProgram& program = unroller.lanes_;
  const Lane failed = program.both(unroller.path_, lanes);
  unroller.emit_fault(program[failed].block, failed, program.constant(failed_cell));
}

void Unroller::emit_fault(std::size_t block, Lane lanes, Lane cell) {
  const Lane target = lanes_.select(lanes, cell, lanes_.constant(absent_cell));
  if (lanes_.value_of(target) != absent_cell) lanes_.emit(block, {Emission::Kind::option, {target}});
}

void Unroller::descend(Body body) {
  heap_.charge(12);
  const Override deeper(nesting_, nesting_ + 1);
  if (nesting_ > deepest_unrolling) throw NotTabulable();
  body();
}

void Unroller::assume(Lane condition, Body body) {
  const Override narrowed(path_, lanes_.both(path_, condition));
  if (lanes_.value_of(path_) != 0) descend(body);
}

void Unroller::call(const Expr& expr, Slots& slots, Callback<void, Slots&> body) {
  Slots inner = evaluate_all(expr.operands, slots);
  inner.resize(expr.function->slots);
  descend([&] { body(inner); });
}

Symbol Unroller::evaluate(const Expr& expr, Slots& slots) {
  Symbol result;
  descend([&] { result = evaluate_here(expr, slots); });
  return result;
}

Unroller::Slots Unroller::evaluate_all(const std::vector<Expr>& exprs, Slots& slots) {
  Slots symbols;
  for (const Expr& expr : exprs) symbols.push_back(evaluate(expr, slots));
  return symbols;
}

Symbol Unroller::evaluate_here(const Expr& expr, Slots& slots) {
  switch (expr.op) {
    case Op::integer:
    case Op::boolean: return constant(expr.number);
    case Op::variable: return slots[expr.slot];
    case Op::let: slots[expr.slot] = evaluate(expr.operands[0], slots); return evaluate(expr.operands[1], slots);
    case Op::conditional:
      return conditional(evaluate(expr.operands[0], slots).lane(), expr.operands[1], expr.operands[2], slots);
    case Op::literal: return constant(*expr.literal);
    case Op::list: return Symbol(evaluate_all(expr.operands, slots));
    case Op::comprehension: return comprehension(expr, std::nullopt, slots);
    case Op::builtin: return builtin(expr, slots);
    case Op::compare: return chain(expr, 0, evaluate(expr.operands[0], slots), slots);
    case Op::logical_and:
    case Op::logical_or:
    case Op::implies: return logical(expr, slots);
    case Op::call: {
      Symbol result;
      call(expr, slots, [&](Slots& inner) { result = evaluate(expr.function->body, inner); });
      return result;
    }
    default:
      if (expr.operands.empty()) throw NotTabulable();
      return algebra_.apply(expr.op, evaluate_all(expr.operands, slots));
  }
}

Symbol Unroller::constant(const Value& value) {
  if (value.is_boolean()) return lanes_.constant(value.boolean() ? 1 : 0);
  if (value.is_integer() && value.integer().bits() <= 31) return lanes_.constant(*value.integer().to_int64());
  if (!value.is_list() || std::ssize(value.list()) > Symbol::most_items) throw NotTabulable();
  Slots items;
  for (const Value& element : value.list()) descend([&] { items.push_back(constant(element)); });
  return Symbol(std::move(items));
}

Symbol Unroller::conditional(Lane condition, const Expr& then, const Expr& otherwise, Slots& slots) {
  Symbol if_true;
  Symbol if_false;
  assume(condition, [&] { if_true = evaluate(then, slots); });
  assume(lanes_.opposite(condition), [&] { if_false = evaluate(otherwise, slots); });
  return algebra_.select(condition, if_true, if_false);
}

Lane Unroller::logical(const Expr& expr, Slots& slots) {
  const Lane left = evaluate(expr.operands[0], slots).lane();
  const Lane undecided = expr.op == Op::logical_or ? lanes_.opposite(left) : left;
  Lane right = lanes_.constant(0);
  assume(undecided, [&] { right = evaluate(expr.operands[1], slots).lane(); });
  return expr.op == Op::logical_and ? lanes_.both(left, right) : lanes_.either(lanes_.opposite(undecided), right);
}

Lane Unroller::chain(const Expr& expr, std::size_t link, const Symbol& left, Slots& slots) {
  const Expr& operand = expr.operands[link + 1];
  const bool is_last = link + 1 == expr.links.size();
  const Link kind = expr.links[link];
  if (is_last && operand.op == Op::range && (kind == Link::in || kind == Link::not_in)) {
    const Slots ends = evaluate_all(operand.operands, slots);
    const Lane from_first = lanes_.at_most(ends[0].lane(), left.lane());
    const Lane inside = lanes_.both(from_first, lanes_.at_most(left.lane(), ends[1].lane()));
    return kind == Link::in ? inside : lanes_.opposite(inside);
  }
  const Symbol right = evaluate(operand, slots);
  const Lane holds = algebra_.link(kind, left, right);
  Lane rest = lanes_.constant(1);
  if (!is_last) assume(holds, [&] { rest = chain(expr, link + 1, right, slots); });
  return lanes_.both(holds, rest);
}

Symbol Unroller::builtin(const Expr& expr, Slots& slots) {
  if (expr.operands.size() > 1 || expr.operands[0].op != Op::comprehension) {
    return algebra_.call(expr.builtin, evaluate_all(expr.operands, slots));
  }
  return algebra_.call(expr.builtin, Slots{comprehension(expr.operands[0], neutral_element(expr.builtin), slots)});
}

Symbol Unroller::comprehension(const Expr& expr, std::optional<std::int64_t> neutral, Slots& slots) {
  const Lane outer_path = path_;
  Slots items;
  bind_from(*expr.binders, 0, slots, false, [&] {
    if ((path_ != outer_path && !neutral) || std::ssize(items) > Symbol::most_items) throw NotTabulable();
    const Symbol item = evaluate(expr.operands[0], slots);
    items.push_back(path_ == outer_path ? item : lanes_.select(path_, item.lane(), lanes_.constant(*neutral)));
  });
  return Symbol(std::move(items));
}

void Unroller::bind_from(const Binders& binders, std::size_t index, Slots& slots, bool may_loop, Body body) {
  if (index == binders.variables.size()) {
    return assume(binders.where ? evaluate(*binders.where, slots).lane() : lanes_.constant(1), body);
  }
  const Binder& binder = binders.variables[index];
  const Slots operands = evaluate_all(binder.operands, slots);
  const auto take = [&](const Symbol& value) {
    slots[binder.slot] = value;
    descend([&] { bind_from(binders, index + 1, slots, may_loop, body); });
  };
  Slots chosen;
  const auto take_chosen = [&] { take(Symbol(chosen)); };
  switch (binder.kind) {
    case Binder::Kind::between: return range(operands[0].lane(), operands[1].lane(), may_loop, take);
    case Binder::Kind::element:
      for (const Symbol& item : operands[0].items()) take(item);
      return;
    case Binder::Kind::lists:
    case Binder::Kind::multisets: return lists(binder, operands, chosen, may_loop, take_chosen);
    case Binder::Kind::subsets:
      return subsets(operands[0].items(), algebra_.constant_of(operands[1]), chosen, take_chosen);
    default: throw NotTabulable();
  }
}

void Unroller::range(Lane first, Lane last, bool may_loop, Callback<void, Lane> body) {
  const std::optional<std::int64_t> least = lanes_.value_of(first);
  const std::optional<std::int64_t> greatest = lanes_.value_of(last);
  if (least && greatest && *greatest - *least < (may_loop ? longest_unrolled_range : Symbol::most_items)) {
    for (std::int64_t number = *least; number <= *greatest; ++number) body(lanes_.constant(number));
    return;
  }
  if (!may_loop) throw NotTabulable();
  const Lane length = lanes_.add(lanes_.subtract(last, first), lanes_.constant(1));
  const Lane turns = lanes_.select(path_, length, lanes_.constant(0));
  const std::size_t block = lanes_.open_loop(loop_.block, turns);
  const Lane counter = lanes_.blocks()[block].counter;
  // In lanes that have had their turns the variable stays at its last value, which keeps its bounds tight.
  const Lane variable = lanes_.max(lanes_.min(lanes_.add(first, counter), last), first);
  const Override open(loop_, {block, variable, first, last, lanes_.less(counter, turns)});
  assume(loop_.active, [&] { body(variable); });
}

void Unroller::lists(const Binder& binder, const Slots& operands, Slots& chosen, bool may_loop, Body body) {
  const std::int64_t length = algebra_.constant_of(operands[0]);
  if (length < 0) throw NotTabulable();
  if (std::ssize(chosen) == length) return body();
  const bool follows = binder.kind == Binder::Kind::multisets && !chosen.empty();
  range((follows ? chosen.back() : operands[1]).lane(), operands[2].lane(), may_loop, [&](Lane element) {
    chosen.emplace_back(element);
    descend([&] { lists(binder, operands, chosen, may_loop, body); });
    chosen.pop_back();
  });
}

void Unroller::subsets(std::span<const Symbol> rest, std::int64_t count, Slots& chosen, Body body) {
  if (count < 0) throw NotTabulable();
  if (count == 0) return body();
  for (; std::ssize(rest) >= count; rest = rest.subspan(1)) {
    chosen.push_back(rest[0]);
    descend([&] { subsets(rest.subspan(1), count - 1, chosen, body); });
    chosen.pop_back();
  }
}

}  // namespace assay::model
