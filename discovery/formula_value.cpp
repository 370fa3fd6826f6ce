// A formula's value at a point, as the language defines it, and its length.
#include <assay/core/assert.hpp>
#include <assay/discovery/formula.hpp>

#include <algorithm>
#include <bit>

namespace assay::discovery {
namespace {

using Result = std::optional<Number>;

Result times(Result left, Result right) {
  Number result = 0;
  if (!left || !right || __builtin_mul_overflow(*left, *right, &result)) return std::nullopt;
  return result;
}

Result sum_at(const Formula& sum, Point point) {
  Number total = sum.number;
  for (std::size_t i = 0; i < sum.operands.size(); ++i) {
    const Result term = times(sum.numbers[i], sum.operands[i].at(point));
    if (!term || __builtin_add_overflow(total, *term, &total)) return std::nullopt;
  }
  return total;
}

Result raised(Number base, Number exponent) {
  if (exponent < 0) return std::nullopt;
  Result result = 1;
  for (Result square = base; exponent > 0 && result; exponent /= 2, square = times(square, square)) {
    if (exponent % 2 == 1) result = times(result, square);
  }
  return result;
}

Result valuation_of(Number value, Number base) {
  if (value == 0) return std::nullopt;
  Number count = 0;
  for (; value % base == 0; value /= base) ++count;
  return count;
}

bool holds(Number left, Link link, Number right) {
  switch (link) {
    case Link::equal: return left == right;
    case Link::less: return left < right;
    case Link::less_equal: return left <= right;
    case Link::greater: return left > right;
    case Link::greater_equal: return left >= right;
    case Link::not_equal: return left != right;
    case Link::in:
    case Link::not_in: break;
  }
  ASSAY_UNREACHABLE();
}

/// `operation` of the one operand.
template <class Operation>
Result mapped(const Formula& formula, Point point, Operation operation) {
  const Result value = formula.operands[0].at(point);
  return value ? Result(operation(*value)) : value;
}

/// `operation` of all the operands, from the left.
template <class Operation>
Result folded(const Formula& formula, Point point, Operation operation) {
  Result value = formula.operands[0].at(point);
  for (std::size_t i = 1; i < formula.operands.size() && value; ++i) {
    const Result next = formula.operands[i].at(point);
    value = next ? Result(operation(*value, *next)) : next;
  }
  return value;
}

Result call_at(const Formula& call, Point point) {
  const Builtin builtin = call.builtin;
  if (builtin == Builtin::min) return folded(call, point, [](Number a, Number b) { return std::min(a, b); });
  if (builtin == Builtin::max) return folded(call, point, [](Number a, Number b) { return std::max(a, b); });
  if (builtin == Builtin::valuation) return folded(call, point, valuation_of);
  if (builtin == Builtin::bit_and)
    return folded(call, point, [](Number a, Number b) { return a < 0 || b < 0 ? Result() : a & b; });
  return mapped(call, point, [&](Number value) -> Result {
    if (value < 0) return std::nullopt;
    const std::uint64_t bits = value;
    return builtin == Builtin::popcount ? std::popcount(bits) : static_cast<int>(std::bit_width(bits));
  });
}

/// Stops at the first operand that is not `neutral`.
Result connective_at(const Formula& formula, Number neutral, Point point) {
  for (const Formula& operand : formula.operands) {
    const Result value = operand.at(point);
    if (value != neutral) return value;
  }
  return neutral;
}

}  // namespace

std::optional<Number> Formula::at(Point point) const {
  switch (kind) {
    case Kind::constant:
    case Kind::truth: return number;
    case Kind::coordinate: return point[number];
    case Kind::sum: return sum_at(*this, point);
    case Kind::all: return connective_at(*this, 1, point);
    case Kind::any: return connective_at(*this, 0, point);
    case Kind::product: return folded(*this, point, times);
    case Kind::power: return folded(*this, point, raised);
    case Kind::quotient: return mapped(*this, point, [&](Number value) { return floor_div(value, number); });
    case Kind::remainder: return mapped(*this, point, [&](Number value) { return floor_mod(value, number); });
    case Kind::nim_sum:
      return folded(*this, point, [](Number a, Number b) { return a < 0 || b < 0 ? Result() : a ^ b; });
    case Kind::call: return call_at(*this, point);
    case Kind::comparison: return folded(*this, point, [&](Number a, Number b) { return holds(a, link, b); });
    case Kind::membership:
      return mapped(*this, point,
                    [&](Number value) { return std::ranges::binary_search(numbers, value) == (link == Link::in); });
    case Kind::lookup:
      return mapped(*this, point, [&](Number i) { return i >= 0 && i < std::ssize(numbers) ? numbers[i] : Result(); });
    case Kind::conditional:
      return mapped(*this, point, [&](Number condition) { return operands[condition != 0 ? 1 : 2].at(point); });
  }
  ASSAY_UNREACHABLE();
}

std::size_t Formula::length() const {
  std::size_t total = 0;
  for (const Formula& operand : operands) total += operand.length();
  switch (kind) {
    case Kind::sum:
      return total + (number != 0 ? 1 : 0) +
             std::ranges::count_if(numbers, [](Number weight) { return std::abs(weight) != 1; });
    case Kind::membership:
    case Kind::lookup: return total + numbers.size();
    case Kind::product:
    case Kind::power:
    case Kind::nim_sum:
    case Kind::comparison:
    case Kind::all:
    case Kind::any: return total;
    case Kind::constant:
    case Kind::truth:
    case Kind::coordinate:
    case Kind::quotient:
    case Kind::remainder:
    case Kind::call:
    case Kind::conditional: return total + 1;
  }
  ASSAY_UNREACHABLE();
}

}  // namespace assay::discovery
