// The built-in functions. What is a few instructions is written out, and the rest is a service of the engine.
#include <assay/model/ir/digits.hpp>
#include <assay/model/ir/lowering.hpp>
#include <assay/model/ir/puzzles.hpp>
#include <assay/model/ir/tuning.hpp>

#include <algorithm>

namespace assay::model::ir {
namespace {

Id absolute_value(Lowering& code, Id number) {
  return code.apply(Code::maximum, number, code.subtract(code.constant(0), number));
}

Id valuation_of(Lowering& code, Id number, Id base) {
  code.guard(code.at_least(base, 2));
  code.guard(code.negation(code.is(number, 0)));
  // The lanes that have failed must not widen the range of the others.
  if (code.in_lanes()) number = code.apply(Code::maximum, absolute_value(code, number), code.constant(1));
  if (code.known(base) == 2) return code.apply(Code::trailing_zeros, number);
  const Variable rest = code.variable(number);
  const Variable exponent = code.variable(code.constant(0));
  code.loop([&](Id done) {
    const Id whole = code.get(rest);
    code.leave_if(code.negation(code.is(code.apply(Code::modulo, whole, base), 0)), done);
    code.set(rest, code.apply(Code::divide, whole, base));
    code.set(exponent, code.plus(code.get(exponent), 1));
  });
  return code.get(exponent);
}

Id binomial_of(Lowering& code, Id n, Id k) {
  const std::optional<std::int64_t> factors = code.in_lanes() ? code.fixed(k) : code.known(k);
  if (!factors || *factors > most_binomial_factors) return code.service(Service::binomial, {n, k}, naturals);
  // The product of (n - i) / (i + 1) is exact at each step, and comes to 0 for k > n.
  Id result = code.constant(*factors < 0 ? 0 : 1);
  for (std::int64_t i = 0; i < *factors; ++i) {
    result = code.apply(Code::divide, code.multiply(result, code.plus(n, -i)), code.constant(i + 1));
  }
  return result;
}

Id number_from_digits(Lowering& code, const Datum& digits, Id base) {
  code.guard(code.at_least(base, 2));
  const Variable number = code.variable(code.constant(0));
  code.for_each(digits, [&](const Datum& digit) {
    code.set(number, code.add(code.multiply(code.get(number), base), digit.value));
  });
  return code.get(number);
}

/// A new list, each of whose elements follows from its index.
Datum tabulate(Lowering& code, Id length, int depth, const std::function<Datum(Id)>& item) {
  const Id last = code.plus(length, -1);
  if (code.unrolls(code.constant(0), last)) {
    Datum tuple = Datum::tuple({}, depth);
    code.for_range(code.constant(0), last, [&](Id i) { tuple.items.push_back(item(i)); });
    return tuple;
  }
  Datum list = code.new_list(length, depth);
  code.count(code.constant(0), last, [&](Id i) { code.put(list, i, item(i)); });
  return list;
}

/// Such a list must be in memory before a loop indexes it.
Datum for_indexing(Lowering& code, const Datum& list) {
  const bool stays = list.kind != Datum::Kind::tuple || code.unrolls(code.constant(1), code.length_of(list));
  return stays ? list : code.copy(list, list.depth);
}

Datum sorted_datum(Lowering& code, const Datum& list) {
  if (list.kind == Datum::Kind::interval) return list;
  if (const std::optional<Datum> few = list.depth == 1 ? code.in_registers(list) : std::nullopt)
    return code.sorted(*few);
  Datum sorted = code.copy(list, list.depth);
  code.service(Service::sort, {sorted.value, sorted.length, code.constant(list.depth)});
  return sorted;
}

Datum distinct_datum(Lowering& code, const Datum& list) {
  Datum kept = code.copy(list, list.depth);
  kept.length = code.service(Service::distinct, {kept.value, kept.length, code.constant(list.depth)}, lengths);
  return kept;
}

Datum replaced_datum(Lowering& code, const Datum& list, Id index, const Datum& item, int depth) {
  code.guard_index(list, index);
  if (list.kind == Datum::Kind::tuple && depth == 1 && list.items.size() <= code.longest_tuple()) {
    Datum changed = list;
    for (std::int64_t i = 0; i < std::ssize(list.items); ++i) {
      changed.items[i].value = code.select(code.is(index, i), item.value, list.items[i].value);
    }
    return changed;
  }
  Datum changed = code.copy(list, depth);
  code.put(changed, index, item);
  return changed;
}

/// Leaves with the index of the first such element in `index`.
void find_first(Lowering& code, const Datum& list, const Datum& wanted, Variable index, Id found) {
  const Datum source = for_indexing(code, list);
  const auto look = [&](Id i) {
    code.set(index, i);
    code.leave_if(code.same(code.element(source, i), wanted), found);
  };
  code.for_range(code.constant(0), code.plus(code.length_of(source), -1), look, true);
}

Id first_index(Lowering& code, const Datum& list, const Datum& wanted) {
  const Variable index = code.variable(code.constant(0));
  code.block([&](Id found) {
    find_first(code, list, wanted, index, found);
    code.guard(code.constant(0));
  });
  return code.get(index);
}

Datum without_datum(Lowering& code, const Datum& list, const Datum& items, int depth) {
  Datum kept = code.new_list(code.length_of(list), depth);
  const Variable length = code.variable(code.constant(0));
  code.for_each(list, [&](const Datum& item) {
    code.block([&](Id found) {
      find_first(code, items, item, code.variable(), found);
      const Id index = code.get(length);
      code.put(kept, index, item);
      code.set(length, code.plus(index, 1));
    });
  });
  kept.length = code.get(length);
  return kept;
}

/// `length` elements of a list that is read round and round, from `start`.
Datum cyclic_datum(Lowering& code, const Datum& list, Id start, Id length) {
  const Id period = code.apply(Code::maximum, code.length_of(list), code.constant(1));
  const Id first = code.apply(Code::modulo, start, period);
  const bool is_fixed = code.known(first) && code.unrolls(code.constant(1), length);
  const Datum source = is_fixed ? list : code.in_memory(list, list.depth);
  return tabulate(code, length, list.depth,
                  [&](Id i) { return code.element(source, code.apply(Code::modulo, code.add(first, i), period)); });
}

Datum reversed_datum(Lowering& code, const Datum& list) {
  const Datum source = for_indexing(code, list);
  const Id last = code.plus(code.length_of(list), -1);
  return tabulate(code, code.length_of(list), list.depth,
                  [&](Id i) { return code.element(source, code.subtract(last, i)); });
}

Datum divisor_list(Lowering& code, Id number) {
  code.guard(code.at_least(number, 1));
  const Id root = code.apply(Code::square_root, number);
  // No word has more divisors than this. The small ones fill the list from its start, and their partners from its end.
  const Id room = code.multiply(code.apply(Code::minimum, root, code.constant(100'000)), code.constant(2));
  Datum list = code.new_list(room, 1);
  const Variable pairs = code.variable(code.constant(0));
  const auto test = [&](Id divisor) {
    code.branch(code.is(code.apply(Code::modulo, number, divisor), 0), [&] {
      const Id found = code.plus(code.get(pairs), 1);
      code.store(list.value, code.plus(found, -1), divisor);
      code.store(list.value, code.subtract(room, found), code.apply(Code::divide, number, divisor));
      code.set(pairs, found);
    });
  };
  code.count(code.constant(1), root, test, true);
  const Id small = code.get(pairs);
  const Id large = code.subtract(small, code.equal(code.multiply(root, root), number));
  code.move(code.offset(list.value, small), code.offset(list.value, code.subtract(room, large)), large);
  list.length = code.add(small, large);
  return list;
}

Datum grid_of(Lowering& code, Id rows, Id columns) {
  const Id width = code.apply(Code::maximum, code.natural(columns), code.constant(1));
  return tabulate(code, code.multiply(code.natural(rows), columns), 2, [&](Id i) {
    return Datum::tuple(
        {Datum::word(code.apply(Code::divide, i, width)), Datum::word(code.apply(Code::modulo, i, width))}, 1);
  });
}

/// What `regions` or `components` gives for lists in memory.
Datum connected_pieces(Lowering& code, Service service, const Data& lists, int depth) {
  std::vector<Id> arguments;
  for (const Datum& list : lists) arguments.insert(arguments.end(), {list.value, list.length});
  const Id start = arguments.emplace_back(code.top());
  code.allocate(code.service(service, arguments, narrow_naturals));
  return Datum::slice(code.offset(start, code.constant(1)), code.load(start, code.constant(0), lengths), depth);
}

}  // namespace

Datum Lowering::sorted(Datum tuple) {
  // Insertion without branches, which stops where the order is known.
  Data& items = tuple.items;
  for (std::size_t next = 1; next < items.size(); ++next) {
    for (std::size_t i = next; i > 0 && !is_surely_at_most(items[i - 1].value, items[i].value); --i) {
      const Id low = apply(Code::minimum, items[i - 1].value, items[i].value);
      items[i].value = apply(Code::maximum, items[i - 1].value, items[i].value);
      items[i - 1].value = low;
    }
  }
  return tuple;
}

Id Lowering::least_missing(const Datum& tuple) {
  Id missing = constant(0);
  Id is_unbroken = constant(1);
  for (std::int64_t candidate = 0; candidate < std::ssize(tuple.items); ++candidate) {
    is_unbroken = both(is_unbroken, holds(Link::in, Datum::word(constant(candidate)), tuple, 1));
    missing = add(missing, is_unbroken);
  }
  return missing;
}

Datum Lowering::builtin(const Expr& expr) {
  const Builtin function = expr.builtin;
  Data data;
  const auto given = [&](std::size_t index) -> const Datum& {
    if (data.empty()) data = lower_all(expr.operands);
    return data[index];
  };
  const auto x = [&] { return given(0).value; };
  const auto y = [&] { return given(1).value; };
  switch (function) {
    case Builtin::abs: return Datum::word(absolute_value(*this, x()));
    case Builtin::min:
    case Builtin::max: {
      Id best = x();
      for (std::size_t i = 1; i < data.size(); ++i) {
        best = apply(function == Builtin::min ? Code::minimum : Code::maximum, best, data[i].value);
      }
      return Datum::word(best);
    }
    case Builtin::gcd: return Datum::word(apply(Code::gcd, x(), y()));
    case Builtin::lcm: {
      const Id common = apply(Code::maximum, apply(Code::gcd, x(), y()), constant(1));
      return Datum::word(absolute_value(*this, multiply(apply(Code::divide, x(), common), y())));
    }
    case Builtin::isqrt: return Datum::word(apply(Code::square_root, natural(x())));
    case Builtin::binomial: return Datum::word(binomial_of(*this, natural(x()), y()));
    case Builtin::factorial: return Datum::word(service(Service::factorial, {natural(x())}, naturals));
    case Builtin::fibonacci: return Datum::word(service(Service::fibonacci, {natural(x())}, naturals));
    case Builtin::is_prime: return Datum::word(service(Service::is_prime, {x()}, truths));
    case Builtin::popcount: return Datum::word(apply(Code::popcount, natural(x())));
    case Builtin::bit_length: return Datum::word(apply(Code::bit_length, natural(x())));
    case Builtin::bit_and:
    case Builtin::bit_or:
      natural(x());
      return Datum::word(apply(function == Builtin::bit_and ? Code::bit_and : Code::bit_or, x(), natural(y())));
    case Builtin::valuation: return Datum::word(valuation_of(*this, x(), y()));
    case Builtin::digits:
      if (in_lanes()) break;
      return digit_list(*this, x(), y());
    case Builtin::from_digits: return Datum::word(number_from_digits(*this, given(0), y()));
    case Builtin::len:
      if (const std::optional<Id> states = count_reachable(*this, expr.operands[0])) return Datum::word(*states);
      return Datum::word(total(function, expr.operands[0]));
    // clang-format off
    case Builtin::min_of: case Builtin::max_of: case Builtin::sum: case Builtin::product: case Builtin::all:
    case Builtin::any: case Builtin::nim_sum: case Builtin::count:
      // clang-format on
      if (expr.type.is_list()) throw Refusal{"the terms are lists"};
      return Datum::word(total(function, expr.operands[0]));
    case Builtin::sorted: return sorted_datum(*this, given(0));
    case Builtin::reversed: return reversed_datum(*this, given(0));
    case Builtin::first:
    case Builtin::last: {
      const Id index = function == Builtin::first ? constant(0) : plus(length_of(given(0)), -1);
      guard_index(given(0), index);
      return element(given(0), index);
    }
    case Builtin::mex: {
      const std::optional<Datum> few = in_registers(given(0));
      if (few && (in_lanes() || few->items.size() <= longest_compared_list)) return Datum::word(least_missing(*few));
      const Datum list = in_memory(given(0), 1);
      return Datum::word(service(Service::mex, {list.value, list.length}, lengths));
    }
    case Builtin::distinct: return distinct_datum(*this, given(0));
    case Builtin::index_of: return Datum::word(first_index(*this, given(0), given(1)));
    case Builtin::replace: return replaced_datum(*this, given(0), y(), given(2), expr.type.depth);
    case Builtin::repeat: {
      const Id times = natural(y());
      return cyclic_datum(*this, given(0), constant(0), multiply(length_of(given(0)), times));
    }
    case Builtin::rotated: {
      const Id by = y();
      return cyclic_datum(*this, given(0), by, length_of(given(0)));
    }
    case Builtin::without: return without_datum(*this, given(0), given(1), expr.type.depth);
    case Builtin::divisors: return divisor_list(*this, x());
    case Builtin::grid: return grid_of(*this, x(), y());
    case Builtin::regions: return connected_pieces(*this, Service::regions, {in_memory(given(0), 2)}, 3);
    case Builtin::components:
      if (expr.type.depth != 2) throw Refusal{"the vertices are lists"};
      return connected_pieces(*this, Service::components, {in_memory(given(0), 1), in_memory(given(1), 2)}, 2);
    case Builtin::misere: {
      Datum position = given(0);
      position.misere = true;
      return position;
    }
    case Builtin::sum_of_games: throw Refusal{"a sum is passed on as a value"};
    // clang-format off
    case Builtin::ratio: case Builtin::floor: case Builtin::ceil: case Builtin::numerator: case Builtin::denominator:
    case Builtin::abs_of_rational: case Builtin::min_of_rationals: case Builtin::max_of_rationals:
    case Builtin::sum_of_rationals: case Builtin::product_of_rationals: case Builtin::zeckendorf:
    case Builtin::nimber: case Builtin::game_value:
    case Builtin::confused: case Builtin::sum_of_values: case Builtin::binary_state: case Builtin::zeckendorf_state:
      // clang-format on
      break;
  }
  throw Refusal{in_lanes() ? "this function has no vector form" : "this function has no machine form"};
}

}  // namespace assay::model::ir
