// The functions that fold a list into a word. They take a comprehension's terms and a number's digits as they come, and
// build no list.
#include <assay/model/ir/digits.hpp>
#include <assay/model/ir/lowering.hpp>

namespace assay::model::ir {

std::int64_t empty_total(Builtin builtin) {
  if (builtin == Builtin::min_of) return greatest_word;
  if (builtin == Builtin::max_of) return absent;
  return builtin == Builtin::all || builtin == Builtin::product ? 1 : 0;
}

bool is_total(const Expr& expr) {
  if (expr.op != Op::builtin || expr.operands.empty() || expr.operands[0].op != Op::comprehension) return false;
  const Builtin builtin = expr.builtin;
  return builtin == Builtin::sum || builtin == Builtin::count || builtin == Builtin::min_of ||
         builtin == Builtin::max_of || builtin == Builtin::any || builtin == Builtin::all;
}

Id Lowering::combine(Builtin builtin, Id total, Id term) {
  if (builtin == Builtin::min_of) {
    guard(less(term, constant(greatest_word)));
    return apply(Code::minimum, total, term);
  }
  if (builtin == Builtin::max_of) {
    guard(less(constant(absent), term));
    return apply(Code::maximum, total, term);
  }
  if (builtin == Builtin::product) return multiply(total, term);
  if (builtin == Builtin::nim_sum) return apply(Code::bit_xor, total, natural(term));
  if (builtin == Builtin::all || builtin == Builtin::any) {
    return apply(builtin == Builtin::all ? Code::bit_and : Code::bit_or, total, term);
  }
  return add(total, builtin == Builtin::len ? constant(1) : term);
}

Id Lowering::total(Builtin builtin, const Expr& list) {
  const Id empty = constant(empty_total(builtin));
  const bool is_extreme = builtin == Builtin::min_of || builtin == Builtin::max_of;
  const bool may_stop = builtin == Builtin::all || builtin == Builtin::any;
  const Variable result = variable();
  const auto take = [&](const Datum& term) { set(result, combine(builtin, get(result), term.value)); };
  if (list.op == Op::builtin && list.builtin == Builtin::digits && !in_lanes()) {
    const Data operands = lower_all(list.operands);
    if (builtin == Builtin::sum)
      return digit_sum(*this, operands[0].value, operands[1].value,
                       list.operands[1].op == Op::integer ? &list : nullptr);
    set(result, empty);
    for_each_digit(*this, operands[0].value, operands[1].value, [&](Id digit) { take(Datum::word(digit)); });
  } else if (list.op == Op::comprehension && in_lanes()) {
    // Lanes gain nothing by stopping early.
    Datum folded = Datum::word(empty);
    const std::optional<Expr>& where = list.binders->where;
    bind(list.binders->variables, {}, [&] {
      const auto with_term = [&] { return Datum::word(combine(builtin, folded.value, lower(list.operands[0]).value)); };
      folded = choose(where ? word(*where) : constant(1), with_term, [&] { return folded; });
    });
    if (is_extreme) guard(negation(equal(folded.value, empty)));
    return folded.value;
  } else if (list.op == Op::comprehension) {
    set(result, empty);
    block([&](Id decided) {
      for_cases(*list.binders, {.may_leave = may_stop, .filter = condition_of(*list.binders)}, [&] {
        const Datum term = lower(list.operands[0]);
        if (!may_stop) return take(term);
        set(result, term.value);
        leave_if(negation(equal(term.value, empty)), decided);
      });
    });
    if (builtin == Builtin::len) guard(at_most(get(result), constant(lengths.greatest)));
  } else {
    const Datum terms = lower(list);
    if (builtin == Builtin::len) return length_of(terms);
    if (terms.kind == Datum::Kind::tuple && !terms.items.empty()) {
      // Without a variable, each step keeps its own range.
      Id folded = is_extreme ? terms.items[0].value : empty;
      for (const Datum& term : terms.items) folded = combine(builtin, folded, term.value);
      return folded;
    }
    set(result, empty);
    for_each(terms, take);
  }
  const Id value = get(result);
  if (is_extreme) guard(negation(equal(value, empty)));
  return value;
}

}  // namespace assay::model::ir
