#include <assay/model/ir/digits.hpp>
#include <assay/model/ir/tuning.hpp>

namespace assay::model::ir {

void for_each_digit(Lowering& code, Id number, Id base, const std::function<void(Id)>& visit) {
  code.guard(code.at_least(base, 2));
  const Variable rest = code.variable(code.natural(number));
  code.loop([&](Id done) {
    const Id whole = code.get(rest);
    visit(code.apply(Code::modulo, whole, base));
    const Id higher = code.apply(Code::divide, whole, base);
    code.leave_if(code.is(higher, 0), done);
    code.set(rest, higher);
  });
}

Datum digit_list(Lowering& code, Id number, Id base) {
  const Id room = code.constant(64);
  const Id address = code.allocate(room);
  const Variable first = code.variable(room);
  for_each_digit(code, number, base, [&](Id digit) {
    const Id index = code.apply(Code::wrapping_subtract, code.get(first), code.constant(1));
    code.store(address, index, digit);
    code.set(first, index);
  });
  const Id index = code.get(first);
  return Datum::slice(code.offset(address, index), code.subtract(room, index), 1);
}

Id digit_sum(Lowering& code, Id number, Id base, const void* owner) {
  const std::int64_t small = code.known(base).value_or(0);
  if (small == 2) return code.apply(Code::popcount, code.natural(number));
  const Variable sum = code.variable(code.constant(0));
  const bool has_table = owner != nullptr && small > 2 && small <= longest_digit_table / small;
  if (!has_table) {
    for_each_digit(code, number, base, [&](Id digit) { code.set(sum, code.add(code.get(sum), digit)); });
    return code.get(sum);
  }
  std::int64_t chunk = small;
  while (chunk * small <= longest_digit_table) chunk *= small;
  List sums = {Value(0)};
  sums.reserve(chunk);
  for (std::int64_t i = 1; i < chunk; ++i) sums.emplace_back(sums[i / small].integer() + i % small);
  const Id table = code.link(code.unit.host.list_link(owner, sums));
  // The chunks of a number below 2^31 are written out, as the end of a loop costs more.
  Id rest = code.natural(number);
  Id low = code.constant(0);
  for (std::int64_t reach = 1; reach <= narrow_naturals.greatest; reach *= chunk) {
    low = code.add(low, code.load(table, code.apply(Code::modulo, rest, code.constant(chunk)), {0, chunk}));
    rest = code.apply(Code::divide, rest, code.constant(chunk));
  }
  code.rarely(code.less(code.constant(0), rest), [&] {
    for_each_digit(code, rest, code.constant(chunk), [&](Id digits) {
      code.set(sum, code.add(code.get(sum), code.load(table, digits, {0, chunk})));
    });
  });
  return code.add(low, code.within_ends(code.get(sum), code.constant(0), code.constant(64 * chunk)));
}

}  // namespace assay::model::ir
