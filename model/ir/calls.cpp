// Calls of `def`s. One that recurses is a procedure whose values are remembered. Where each call makes at most one
// more, a hash table would cost more than it saves, so only the box is used until the recursion is deep.
#include <assay/language/dependencies.hpp>
#include <assay/model/ir/stores.hpp>

#include <algorithm>
#include <utility>

namespace assay::model::ir {
namespace {

/// The most recursive calls that one evaluation makes, where 2 stands for any more.
int recursive_calls(const Expr& expr, Unit& unit) {
  const auto in = [&](const Expr& operand) { return recursive_calls(operand, unit); };
  if (expr.op == Op::conditional) {
    return std::min(2, in(expr.operands[0]) + std::max(in(expr.operands[1]), in(expr.operands[2])));
  }
  int calls = expr.op == Op::call && unit.recurses(*expr.function) ? 1 : 0;
  for (const Expr& operand : expr.operands) calls += in(operand);
  if (!expr.binders) return std::min(2, calls);
  if (expr.binders->where) calls += in(*expr.binders->where);
  for (const Binder& binder : expr.binders->variables) {
    for (const Expr& operand : binder.operands) calls += in(operand);
  }
  return calls > 0 ? 2 : 0;
}

/// Whether it has no loop, and no call but of a constant.
bool is_quick(const Expr& expr) {
  return !expr.binders && expr.op != Op::attribute && (expr.op != Op::call || expr.operands.empty()) &&
         std::ranges::all_of(expr.operands, is_quick);
}

Id uses_hash_table(Lowering& code, const Function& function) {
  if (recursive_calls(function.body, code.unit) > 1) return code.constant(1);
  return code.less(code.depth, code.field(offsetof(Workspace, shallow)));
}

/// Whether it is likely to be a truth, a small constant, a residue, or a value of `function`.
bool looks_small(Lowering& code, const Expr& expr, const Function& function) {
  const auto is_small = [&](const Expr& part) { return looks_small(code, part, function); };
  if (!expr.type.is_integer() || expr.function == &function) return true;
  if (expr.op == Op::conditional) return is_small(expr.operands[1]) && is_small(expr.operands[2]);
  if (expr.op == Op::let) return is_small(expr.operands[1]);
  const Expr& bound = expr.op == Op::modulo ? expr.operands[1] : expr;
  if (!free_slots(bound).empty() || !is_quick(bound)) return false;
  std::optional<std::int64_t> number;
  code.detached([&] { number = code.known(code.word(bound)); });
  return number && *number >= 0 && *number < UINT32_MAX;
}

StoreAccess store_of(Lowering& code, const Function& function) {
  const Stored stored = looks_small(code, function.body, function) ? Stored::small_result : Stored::result;
  return {code, &function, stored, function.parameter_types};
}

/// Returns from each first branch that is quicker to work out than to remember, and gives the rest.
const Expr& after_base_cases(Lowering& code, const Expr& body) {
  if (body.op != Op::conditional || !is_quick(body.operands[0])) return body;
  const std::size_t base = is_quick(body.operands[1]) ? 1 : 2;
  if (!is_quick(body.operands[base])) return body;
  code.branch(code.is(code.word(body.operands[0]), base == 1 ? 1 : 0),
              [&] { code.give(code.word(body.operands[base])); });
  return after_base_cases(code, body.operands[3 - base]);
}

void write_def(Lowering& code, const Function& function) {
  const StoreAccess store = store_of(code, function);
  const Data parameters = read_parameters(code, function.parameter_types);
  const Id hashes = uses_hash_table(code, function);
  code.depth = code.natural(code.plus(code.depth, -depth_of_call));
  code.within(function.slots, parameters, [&] {
    const Id value = code.word(after_base_cases(code, function.body));
    code.guard(code.less(code.constant(absent), value));
    store.remember(parameters, value, hashes);
    code.give(value);
  });
}

bool is_data(const Type& type) {
  return type.kind == Type::Kind::integer || type.kind == Type::Kind::boolean || type.kind == Type::Kind::character;
}

}  // namespace

bool Unit::recurses(const Function& function) {
  return (is_data(function.body.type) ? through_rules_ : through_calls_).is_recursive(function);
}

void Lowering::inline_call(const Expr& call, const Emit& body) {
  if (in_lanes() && fixed(depth) == 0)
    throw Refusal{"calls nest too deeply, as in a recursion that constants do not end"};
  within(call.function->slots, lower_all(call.operands), [&] {
    const Id outer = std::exchange(depth, natural(plus(depth, -depth_of_call)));
    body();
    depth = outer;
  });
}

Datum Lowering::call_def(const Expr& expr) {
  const Function& function = *expr.function;
  if (expr.operands.empty() && is_data(expr.type) && !in_lanes()) {
    const std::optional<Value> value = unit.host.constant(expr);
    if (!value) throw Refusal{"this constant has no value, or is out of reach"};
    return constant_datum(*value, expr.type.depth, &function);
  }
  if (in_lanes() || !unit.recurses(function)) {
    Datum result;
    inline_call(expr, [&] { result = lower(function.body); });
    return result;
  }
  if (expr.type.is_list() || !is_data(expr.type) || !std::ranges::all_of(function.parameter_types, is_data)) {
    throw Refusal{"a recursive `def` gives a list, or takes or gives a position or a state"};
  }
  const StoreAccess store = store_of(*this, function);
  const std::size_t callee =
      unit.procedure_for(store.number(), Unit::Task::solve, [&function](Lowering& code) { write_def(code, function); });
  const Data arguments = lower_all(expr.operands);
  const Id value = store.recall(arguments, uses_hash_table(*this, function),
                                [&] { return call_with(*this, callee, arguments, function.parameter_types, {}); });
  return Datum::word(expr.type.is_boolean() ? negation(is(value, 0)) : value);
}

}  // namespace assay::model::ir
