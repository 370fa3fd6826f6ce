// The operations of the batch evaluator, on one lane and on ranges. All are total, so that both branches of an `if` can
// run in every lane; whether a case has a value is worked out beside them. A truth value is 0 or 1.
#pragma once

#include <cstdint>
#include <span>

namespace assay::model::batch {

__extension__ using Wide = __int128;

/// A result of this magnitude or more is held as this magnitude, and its case is left to the exact path.
inline constexpr std::int64_t saturation = (std::int64_t{1} << 62) - 1;

enum class Operation {
  constant,
  input,
  add,
  subtract,
  multiply,
  floor_divide,  // in these two a divisor of 0 acts as 1
  modulo,
  shift_right,  // by a constant
  min,
  max,
  bit_and,  // of these three, only `bit_and` takes a negative operand, and only one
  bit_or,
  bit_xor,
  equal,
  less,
  select,  // operands: a truth value, then the results for true and for false
  popcount,
  // The rest have no vector form.
  saturated,
  bit_length,
  isqrt,
  gcd,  // of operands from 0 up
  power,
  valuation,  // of n >= 1 and p >= 2
  /// An attribute of a built-in system: see Kernel.
  kernel,
};

/// Both ends are included.
struct Range {
  std::int64_t least = 0;
  std::int64_t greatest = 0;

  bool is_empty() const { return greatest < least; }
  bool is_point() const { return least == greatest; }
  bool is_within(std::int64_t magnitude) const { return -magnitude <= least && greatest <= magnitude; }
  double width() const { return static_cast<double>(greatest) - static_cast<double>(least) + 1; }
  Range meet(const Range& other) const;
  bool operator==(const Range&) const = default;
};

/// Of any operation from `add` to `valuation`. Operands that it does not take are ignored.
std::int64_t apply(Operation operation, std::int64_t a, std::int64_t b, std::int64_t c);

/// Holds every result for operands in these ranges. Of the same operations.
Range range_of(Operation operation, std::span<const Range> operands);

}  // namespace assay::model::batch
