#include <assay/core/assert.hpp>
#include <assay/core/errors.hpp>
#include <assay/model/batch/operations.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace assay::model::batch {
namespace {

std::int64_t saturate(Wide exact) {
  return static_cast<std::int64_t>(std::clamp<Wide>(exact, -saturation, saturation));
}

std::int64_t floor_quotient(std::int64_t dividend, std::int64_t divisor) {
  if (divisor == 0) return dividend;
  const bool rounded_up = dividend % divisor != 0 && (dividend < 0) != (divisor < 0);
  return dividend / divisor - (rounded_up ? 1 : 0);
}

std::int64_t floor_remainder(std::int64_t dividend, std::int64_t divisor) {
  return divisor == 0 ? 0 : dividend - floor_quotient(dividend, divisor) * divisor;
}

std::int64_t square_root(std::int64_t number) {
  std::int64_t root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(number)));
  while (root * root > number) --root;
  while ((root + 1) * (root + 1) <= number) ++root;
  return root;
}

std::int64_t saturated_power(std::int64_t base, std::int64_t exponent) {
  std::int64_t result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = saturate(Wide{result} * base);
    base = saturate(Wide{base} * base);
  }
  return result;
}

std::int64_t multiplicity(std::int64_t number, std::int64_t factor) {
  if (factor == 2) return std::countr_zero<std::uint64_t>(number);
  std::int64_t count = 0;
  for (; number % factor == 0; number /= factor) ++count;
  return count;
}

std::int64_t bits_of(std::int64_t number) { return std::bit_width<std::uint64_t>(number); }
std::int64_t magnitude_of(const Range& range) { return std::max(-range.least, range.greatest); }

/// For an operation that is monotone in each operand while the other is fixed.
Range range_of_corners(Operation operation, const Range& a, const Range& b) {
  const auto [least, greatest] =
      std::minmax({apply(operation, a.least, b.least, 0), apply(operation, a.least, b.greatest, 0),
                   apply(operation, a.greatest, b.least, 0), apply(operation, a.greatest, b.greatest, 0)});
  return {least, greatest};
}

Range range_of_equality(const Range& a, const Range& b) {
  if (a.meet(b).is_empty()) return {0, 0};
  return {a.is_point() && b.is_point() ? 1 : 0, 1};
}

Range range_of_selection(const Range& condition, const Range& yes, const Range& no) {
  if (condition.is_point()) return condition.least != 0 ? yes : no;
  return {std::min(yes.least, no.least), std::max(yes.greatest, no.greatest)};
}

Range range_of_power(const Range& base, const Range& exponent) {
  const std::int64_t bound = saturated_power(std::max<std::int64_t>(magnitude_of(base), 1), exponent.greatest);
  if (base.least <= 0) return {base.least < 0 ? -bound : 0, bound};
  return {saturated_power(base.least, exponent.least), bound};
}

}  // namespace

Range Range::meet(const Range& other) const {
  return {std::max(least, other.least), std::min(greatest, other.greatest)};
}

std::int64_t apply(Operation operation, std::int64_t a, std::int64_t b, std::int64_t c) {
  switch (operation) {
    case Operation::add: return saturate(a + b);
    case Operation::subtract: return saturate(a - b);
    case Operation::multiply: return saturate(Wide{a} * b);
    case Operation::floor_divide: return floor_quotient(a, b);
    case Operation::modulo: return floor_remainder(a, b);
    case Operation::shift_right: return a >> b;
    case Operation::min: return std::min(a, b);
    case Operation::max: return std::max(a, b);
    case Operation::bit_and: return a & b;
    case Operation::bit_or: return a | b;
    case Operation::bit_xor: return a ^ b;
    case Operation::equal: return a == b ? 1 : 0;
    case Operation::less: return a < b ? 1 : 0;
    case Operation::select: return a != 0 ? b : c;
    case Operation::popcount: return std::popcount<std::uint64_t>(a);
    case Operation::saturated: return a == saturation || a == -saturation ? 1 : 0;
    case Operation::bit_length: return bits_of(a);
    case Operation::isqrt: return square_root(a);
    case Operation::gcd: return std::gcd(a, b);
    case Operation::power: return saturated_power(a, b);
    case Operation::valuation: return multiplicity(a, b);
    case Operation::constant:
    case Operation::input:
    case Operation::kernel: throw Inconsistency("the batch evaluator has no such operation on one lane");
  }
  ASSAY_UNREACHABLE();
}

Range range_of(Operation operation, std::span<const Range> operands) {
  const Range a = operands[0];
  const Range b = operands.size() > 1 ? operands[1] : Range{};
  const Range c = operands.size() > 2 ? operands[2] : Range{};
  if (a.is_point() && b.is_point() && c.is_point()) {
    const std::int64_t value = apply(operation, a.least, b.least, c.least);
    return {value, value};
  }
  const std::int64_t all_bits = (std::int64_t{1} << bits_of(std::max<std::int64_t>({a.greatest, b.greatest, 0}))) - 1;
  switch (operation) {
    case Operation::floor_divide:
      return b.least >= 0 || b.greatest < 0 ? range_of_corners(operation, a, b)
                                            : Range{-magnitude_of(a), magnitude_of(a)};
    case Operation::modulo: return {std::min<std::int64_t>(b.least + 1, 0), std::max<std::int64_t>(b.greatest - 1, 0)};
    case Operation::bit_and:
      return {0, std::min(a.least < 0 ? b.greatest : a.greatest, b.least < 0 ? a.greatest : b.greatest)};
    case Operation::bit_or: return {std::max(a.least, b.least), all_bits};
    case Operation::bit_xor: return {0, all_bits};
    case Operation::equal: return range_of_equality(a, b);
    case Operation::select: return range_of_selection(a, b, c);
    case Operation::popcount:
    case Operation::valuation: return {0, bits_of(a.greatest)};
    case Operation::saturated: return {0, a.is_within(saturation - 1) ? 0 : 1};
    case Operation::gcd: return {0, std::max(a.greatest, b.greatest)};
    case Operation::power: return range_of_power(a, b);
    // clang-format off
    case Operation::constant: case Operation::input: case Operation::add: case Operation::subtract:
    case Operation::multiply: case Operation::shift_right: case Operation::min: case Operation::max:
    case Operation::less: case Operation::bit_length: case Operation::isqrt:
    // clang-format on
    case Operation::kernel: return range_of_corners(operation, a, b);
  }
  ASSAY_UNREACHABLE();
}

}  // namespace assay::model::batch
