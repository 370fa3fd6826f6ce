// Variables, operators and comparisons.
#include <assay/core/assert.hpp>
#include <assay/model/ir/lowering.hpp>
#include <assay/model/ir/tuning.hpp>

#include <algorithm>
#include <utility>

namespace assay::model::ir {
namespace {

/// Returns whether it is a word.
bool require_known_type(const Expr& expr) {
  switch (expr.type.kind) {
    case Type::Kind::integer:
    case Type::Kind::boolean:
    case Type::Kind::character: return !expr.type.is_list();
    case Type::Kind::position:
    case Type::Kind::state:
    case Type::Kind::puzzle_state:
      if (expr.type.is_list()) throw Refusal{"a list holds positions or states"};
      return false;
    case Type::Kind::nothing:
      if (expr.op != Op::list) throw Refusal{"the type of this is not known"};
      return false;
    case Type::Kind::rational:
    case Type::Kind::game_value: throw Refusal{"rationals and game values are no machine words"};
  }
  ASSAY_UNREACHABLE();
}

/// Whether a constant is written into the code, at every depth.
bool is_short(const Value& value, std::int64_t copies = 1) {
  if (!value.is_list()) return true;
  const std::int64_t length = std::ssize(value.list());
  return length <= longest_unrolled_loop && copies * length <= most_unrolled_copies &&
         std::ranges::all_of(value.list(), [&](const Value& element) { return is_short(element, copies * length); });
}

/// As in the triangular number `k * (k + 1) / 2`.
bool is_product_of_neighbours(const Procedure& procedure, Id value) {
  const auto is_next_to = [&](Id moved, Id other) {
    const Instruction& step = procedure[moved];
    return (step.code == Code::add || step.code == Code::subtract) && step.operands[0] == other &&
           procedure[step.operands[1]].range == Range{1, 1};
  };
  const std::vector<Id>& factors = procedure[value].operands;
  return procedure[value].code == Code::multiply &&
         (is_next_to(factors[0], factors[1]) || is_next_to(factors[1], factors[0]));
}

std::size_t count_words(const Datum& datum) {
  std::size_t words = 1;
  for (const Datum& item : datum.items) words += count_words(item);
  return words;
}

}  // namespace

Datum Lowering::lower(const Expr& expr) {
  if (unit.instructions + procedure().instructions.size() >
      (layout == Layout::unrolled ? most_unrolled_instructions : most_instructions)) {
    throw TooLong();
  }
  try {
    if (++nesting_ > deepest_lowering) throw Refusal{"it is nested too deeply"};
    const bool frees = require_known_type(expr) && !expr.operands.empty();
    const std::size_t before = allocations();
    Datum result;
    const Region code = detached([&] { result = lower_node(expr); });
    const std::optional<Id> mark = frees && allocations() > before ? std::optional(top()) : std::nullopt;
    attach(code);
    // What folds to constants adds no instruction.
    if (in_lanes()) words_in_lanes_ += count_words(result);
    if (words_in_lanes_ > most_words_in_lanes) throw TooLong();
    if (mark) release(*mark);
    --nesting_;
    return result;
  } catch (Refusal& refusal) {
    if (refusal.place == nullptr && expr.span.source) refusal.place = &expr.span;
    throw;
  }
}

Data Lowering::lower_all(const std::vector<Expr>& exprs) {
  Data data;
  data.reserve(exprs.size());
  for (const Expr& expr : exprs) data.push_back(lower(expr));
  return data;
}

bool Lowering::require(const Expr& condition, Id label) {
  if (condition.op == Op::logical_and)
    return require(condition.operands[0], label) && require(condition.operands[1], label);
  if (&condition == passed_) return true;
  const Id truth = word(condition);
  leave_if(negation(truth), label);
  return known(truth) != 0;
}

Datum& Lowering::slot(std::size_t index) {
  if (index >= frame_.size()) frame_.resize(index + 1);
  return frame_[index];
}

void Lowering::within(std::size_t slots, Data parameters, const Emit& body) {
  if (++nesting_ > deepest_lowering) throw Refusal{"it is nested too deeply"};
  parameters.resize(std::max(slots, parameters.size()));
  Data outer = std::exchange(frame_, std::move(parameters));
  // Rules that ask about themselves come to the same condition again, with other variables.
  const Expr* const passed = std::exchange(passed_, nullptr);
  body();
  passed_ = passed;
  frame_ = std::move(outer);
  --nesting_;
}

Datum Lowering::constant_datum(const Value& value, int list_depth, const void* owner) {
  if (value.is_boolean()) return Datum::word(constant(value.boolean() ? 1 : 0));
  if (value.is_character()) return Datum::word(constant(static_cast<std::int64_t>(value.character())));
  if (value.is_integer()) {
    const std::optional<std::int64_t> number = value.integer().to_int64();
    guard(constant(number ? 1 : 0));
    return Datum::word(constant(number.value_or(0)));
  }
  if (!value.is_list()) throw Refusal{"a constant is a position or a state"};
  const List& list = value.list();
  if (in_lanes() ? list.size() > longest_list_in_lanes : !is_short(value)) {
    return Datum::slice(link(unit.host.list_link(owner, value)), constant(std::ssize(list)), list_depth);
  }
  Datum tuple = Datum::tuple({}, list_depth);
  for (const Value& element : list) tuple.items.push_back(constant_datum(element, list_depth - 1, owner));
  return tuple;
}

Id Lowering::natural(Id number) {
  guard(at_least(number, 0));
  return number;
}

Id Lowering::power(Id base, Id exponent) {
  if (const std::optional<std::int64_t> times = known(natural(exponent)); times && *times >= 0 && *times < 64) {
    Id result = constant(1);
    for (std::int64_t rest = *times; rest > 0; rest /= 2) {
      if (rest % 2 == 1) result = multiply(result, base);
      if (rest > 1) base = multiply(base, base);
    }
    return result;
  }
  if (known(base) == -1) return select(is(apply(Code::bit_and, exponent, constant(1)), 0), constant(1), base);
  if (known(base) != 2) return apply(Code::power, base, exponent);
  guard(less(exponent, constant(63)));
  return apply(Code::shift_left, constant(1), exponent);
}

Id Lowering::arithmetic(Op op, Id left, Id right) {
  if (op == Op::nim_add) return apply(Code::bit_xor, natural(left), natural(right));
  guard(negation(is(right, 0)));
  if (known(right) == 0) return right;
  if (op == Op::exact_divide && !(known(right) == 2 && is_product_of_neighbours(procedure(), left)))
    guard(is(apply(Code::modulo, left, right), 0));
  return apply(op == Op::modulo ? Code::modulo : Code::divide, left, right);
}

Id Lowering::holds(Link link, const Datum& left, const Datum& right, int list_depth) {
  const auto precedes = [&](const Datum& low, const Datum& high) {
    if (low.kind == Datum::Kind::word) return less(low.value, high.value);
    const Datum a = in_memory(low, list_depth);
    const Datum b = in_memory(high, list_depth);
    return is(service(Service::compare, {a.value, a.length, b.value, b.length, constant(list_depth)}, {-1, 1}), -1);
  };
  switch (link) {
    case Link::equal: return same(left, right);
    case Link::not_equal: return negation(same(left, right));
    case Link::less: return precedes(left, right);
    case Link::less_equal: return negation(precedes(right, left));
    case Link::greater: return precedes(right, left);
    case Link::greater_equal: return negation(precedes(left, right));
    case Link::not_in: return negation(holds(Link::in, left, right, list_depth));
    case Link::in: break;
  }
  if (right.kind == Datum::Kind::tuple) {
    Id any = constant(0);
    for (const Datum& item : right.items) any = apply(Code::bit_or, any, same(left, item));
    return any;
  }
  const Variable found = variable(constant(1));
  block([&](Id done) {
    for_each(
        right, [&](const Datum& item) { leave_if(same(left, item), done); }, true);
    set(found, constant(0));
  });
  return get(found);
}

Id Lowering::comparison(const Expr& expr, std::size_t link_index, const Datum& left) {
  const Link link = expr.links[link_index];
  const Expr& operand = expr.operands[link_index + 1];
  const bool is_last = link_index + 1 == expr.links.size();
  if (is_last && operand.op == Op::range && (link == Link::in || link == Link::not_in)) {
    const Data ends = lower_all(operand.operands);
    const Id inside = both(at_most(ends[0].value, left.value), at_most(left.value, ends[1].value));
    return link == Link::in ? inside : negation(inside);
  }
  if (link_index > deepest_lowering) throw Refusal{"it is nested too deeply"};
  const Datum right = lower(operand);
  const Id truth = holds(link, left, right, std::max(left.depth, right.depth));
  if (is_last) return truth;
  return choose(
             truth, [&] { return Datum::word(comparison(expr, link_index + 1, right)); },
             [&] { return Datum::word(truth); })
      .value;
}

Datum Lowering::slice(const Datum& list, Id first, Id last) {
  const Id is_empty = less(last, first);
  guard(apply(Code::bit_or, is_empty,
              both(apply(Code::below, first, length_of(list)), apply(Code::below, last, length_of(list)))));
  if (known(is_empty) == 1) return Datum::tuple({}, list.depth);
  const std::optional<std::int64_t> from = in_lanes() ? fixed(first) : known(first);
  const std::optional<std::int64_t> to = in_lanes() ? fixed(last) : known(last);
  if (list.kind == Datum::Kind::tuple && from && to && *from >= 0 && *to < std::ssize(list.items)) {
    return Datum::tuple({list.items.begin() + *from, list.items.begin() + *to + 1}, list.depth);
  }
  const Datum whole = in_memory(list, list.depth);
  const Id skipped = apply(Code::wrapping_multiply, first, constant(list.depth > 1 ? 2 : 1));
  return Datum::slice(offset(whole.value, skipped), range(first, last).length, list.depth);
}

Datum join(DataBuilder& code, const Datum& left, const Datum& right, int depth) {
  const std::optional<Datum> first = left.kind == Datum::Kind::tuple ? left : code.in_registers(left);
  const std::optional<Datum> second = right.kind == Datum::Kind::tuple ? right : code.in_registers(right);
  if (first && second && first->items.size() + second->items.size() <= most_unrolled_copies) {
    Datum joined = Datum::tuple(first->items, depth);
    joined.items.insert(joined.items.end(), second->items.begin(), second->items.end());
    return joined;
  }
  Datum joined = code.new_list(code.add(code.length_of(left), code.length_of(right)), depth);
  code.copy_into(joined, code.constant(0), left);
  code.copy_into(joined, code.length_of(left), right);
  return joined;
}

Datum Lowering::convert(const Expr& expr) {
  const Type& from = expr.operands[0].type;
  if (from.is_character() && expr.type == Type::text()) return Datum::tuple({lower(expr.operands[0])}, 1);
  if (from != Type::text() || !expr.type.is_character()) throw Refusal{"this conversion has no machine form"};
  const Datum text = lower(expr.operands[0]);
  guard(is(length_of(text), 1));
  return element(text, constant(0));
}

Datum Lowering::lower_node(const Expr& expr) {
  const std::vector<Expr>& operands = expr.operands;
  const auto operand = [&](std::size_t index) { return [&, index] { return lower(operands[index]); }; };
  const auto truth = [&](std::int64_t value) { return [&, value] { return Datum::word(constant(value)); }; };
  const auto binary = [&](Code code) {
    const Data both = lower_all(operands);
    return Datum::word(apply(code, both[0].value, both[1].value));
  };
  switch (expr.op) {
    case Op::integer:
    case Op::boolean: return constant_datum(expr.number, 0, &expr);
    case Op::literal: return constant_datum(*expr.literal, expr.type.depth, &expr);
    case Op::variable: return slot(expr.slot);
    case Op::let: {
      const Datum value = lower(operands[0]);
      slot(expr.slot) = value;
      return lower(operands[1]);
    }
    case Op::conditional: return choose(word(operands[0]), operand(1), operand(2));
    case Op::logical_and: return choose(word(operands[0]), operand(1), truth(0));
    case Op::logical_or: return choose(word(operands[0]), truth(1), operand(1));
    case Op::implies: return choose(word(operands[0]), operand(1), truth(1));
    case Op::logical_not: return Datum::word(negation(word(operands[0])));
    case Op::iff: return binary(Code::equal);
    case Op::compare: return Datum::word(comparison(expr, 0, lower(operands[0])));
    case Op::negate: return Datum::word(subtract(constant(0), word(operands[0])));
    case Op::add: return binary(Code::add);
    case Op::subtract: return binary(Code::subtract);
    case Op::multiply: return binary(Code::multiply);
    case Op::exact_divide:
    case Op::floor_divide:
    case Op::modulo:
    case Op::nim_add:
    case Op::power: {
      const Data data = lower_all(operands);
      return Datum::word(expr.op == Op::power ? power(data[0].value, data[1].value)
                                              : arithmetic(expr.op, data[0].value, data[1].value));
    }
    case Op::list: return Datum::tuple(lower_all(operands), expr.type.depth);
    case Op::comprehension: return comprehension(expr);
    case Op::range: {
      const Data ends = lower_all(operands);
      return range(ends[0].value, ends[1].value);
    }
    case Op::index: {
      const Data data = lower_all(operands);
      guard_index(data[0], data[1].value);
      return element(data[0], data[1].value);
    }
    case Op::slice: {
      const Data data = lower_all(operands);
      return slice(data[0], data[1].value, data[2].value);
    }
    case Op::join: {
      const Data data = lower_all(operands);
      return join(*this, data[0], data[1], expr.type.depth);
    }
    case Op::convert: return convert(expr);
    case Op::call: return call_def(expr);
    case Op::builtin: return builtin(expr);
    case Op::attribute: return attribute(expr);
    case Op::construct: {
      Datum instance = instance_of(expr);
      if (expr.type.is_position()) guard(negation(has_negative(instance.items)));
      return instance;
    }
    case Op::parameter: {
      const Datum subject = lower(operands[0]);
      const std::vector<std::string>& names = subject.rules->parameter_names;
      const auto found = std::ranges::find(names, expr.name);
      const std::optional<System> system = subject.rules->system;
      if (found == names.end() || (system && !signature_of(*system).parameters[found - names.begin()].readable)) {
        throw Refusal{"these rules have no such parameter"};
      }
      return subject.items[found - names.begin()];
    }
    case Op::extern_call: throw Refusal{"an outside solver answers one call at a time"};
    case Op::table_entry:
    case Op::table_indices:
    case Op::table_cell: throw Refusal{"a data table has no machine form"};
    case Op::add_games:
    case Op::negate_game: throw Refusal{"a sum or the negative of a position is passed on as a value"};
    // clang-format off
    case Op::negate_rational: case Op::add_rationals: case Op::multiply_rationals: case Op::divide_rationals:
    case Op::power_of_rational: case Op::game_form: case Op::negate_value: case Op::add_values:
      break;  // Their types are refused.
      // clang-format on
  }
  ASSAY_UNREACHABLE();
}

}  // namespace assay::model::ir
