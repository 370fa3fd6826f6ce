#include <assay/core/assert.hpp>
#include <assay/model/ir/operations.hpp>

#include <bit>
#include <cmath>
#include <numeric>

namespace assay::model::ir {
namespace {

Wide floor_quotient(std::int64_t dividend, std::int64_t divisor) {
  if (divisor == 0) return dividend;
  if (divisor == -1) return -Wide{dividend};
  return dividend / divisor - (dividend % divisor != 0 && (dividend < 0) != (divisor < 0) ? 1 : 0);
}

Wide cut_power(Wide base, std::int64_t exponent) {
  // It is beyond a word on both sides, and its square fits.
  constexpr Wide most = (Wide{1} << 63) + 1;
  Wide result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = std::clamp(result * base, -most, most);
    base = std::min(base * base, most);
  }
  return result;
}

std::int64_t floor_root(std::int64_t number) {
  std::int64_t root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(number))) + 1;
  while (Wide{root} * root > number) --root;
  return root;
}

}  // namespace

Wide exact_result(Code code, std::int64_t left, std::int64_t right) {
  const std::uint64_t a = left;
  const std::uint64_t b = right;
  switch (code) {
    case Code::add: return Wide{left} + right;
    case Code::subtract: return Wide{left} - right;
    case Code::multiply: return Wide{left} * right;
    case Code::divide: return floor_quotient(left, right);
    case Code::modulo: return right == 0 ? 0 : left - floor_quotient(left, right) * right;
    case Code::gcd: return std::gcd(left < 0 ? -a : a, right < 0 ? -b : b);
    case Code::power: return cut_power(left, right);
    case Code::wrapping_add: return static_cast<std::int64_t>(a + b);
    case Code::wrapping_subtract: return static_cast<std::int64_t>(a - b);
    case Code::wrapping_multiply: return static_cast<std::int64_t>(a * b);
    case Code::bit_and: return left & right;
    case Code::bit_or: return left | right;
    case Code::bit_xor: return left ^ right;
    case Code::shift_left: return static_cast<std::int64_t>(a << b % 64);
    case Code::minimum: return std::min(left, right);
    case Code::maximum: return std::max(left, right);
    case Code::equal: return left == right ? 1 : 0;
    case Code::less: return left < right ? 1 : 0;
    case Code::below: return a < b ? 1 : 0;
    case Code::popcount: return std::popcount(a);
    case Code::bit_length: return std::bit_width(a);
    case Code::trailing_zeros: return std::countr_zero(a);
    case Code::square_root: return floor_root(std::max<std::int64_t>(left, 0));
    // clang-format off
    case Code::constant: case Code::parameter: case Code::get: case Code::set: case Code::field: case Code::set_field:
    case Code::load: case Code::store: case Code::move: case Code::select: case Code::look_up: case Code::call:
    case Code::service: case Code::guard: case Code::branch: case Code::block: case Code::loop: case Code::count:
    case Code::attempt: case Code::leave: case Code::give:
      break;
      // clang-format on
  }
  ASSAY_UNREACHABLE();
}

}  // namespace assay::model::ir
