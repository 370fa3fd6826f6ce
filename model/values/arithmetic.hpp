// The operators on integers: a few instructions while the numbers are small, and charged big arithmetic otherwise.
#pragma once

#include <assay/model/values/word.hpp>

namespace assay::model {

/// What a product or quotient of numbers of so many machine words is charged.
inline std::uint64_t product_work(std::uint64_t left, std::uint64_t right) {
  return 8 + left + right + left * right / 8;
}

/// Throws LimitReached if an integer may not be so long.
void require_bits(double bits);

// Each of these takes any integers. The inline forms below call them for all that is not quick.
Word add_big(const Word& left, const Word& right, Heap& heap);
Word subtract_big(const Word& left, const Word& right, Heap& heap);
Word multiply_big(const Word& left, const Word& right, Heap& heap);
Word floor_divide_big(const Word& left, const Word& right, Heap& heap);
Word exact_divide_big(const Word& left, const Word& right, Heap& heap);
Word modulo_big(const Word& left, const Word& right, Heap& heap);
Word nim_add_big(const Word& left, const Word& right, Heap& heap);

inline Word add(const Word& left, const Word& right, Heap& heap) {
  std::int64_t sum = 0;
  if (!both_small(left, right) || __builtin_add_overflow(left.doubled(), right.doubled(), &sum)) [[unlikely]] {
    return add_big(left, right, heap);
  }
  return Word::from_doubled(sum);
}

inline Word subtract(const Word& left, const Word& right, Heap& heap) {
  std::int64_t difference = 0;
  if (!both_small(left, right) || __builtin_sub_overflow(left.doubled(), right.doubled(), &difference)) [[unlikely]] {
    return subtract_big(left, right, heap);
  }
  return Word::from_doubled(difference);
}

inline Word multiply(const Word& left, const Word& right, Heap& heap) {
  std::int64_t product = 0;
  if (!both_small(left, right) || __builtin_mul_overflow(left.number(), right.doubled(), &product)) [[unlikely]] {
    return multiply_big(left, right, heap);
  }
  return Word::from_doubled(product);
}

/// For a positive divisor. Most operands suit a shift, or a double's division, which is quicker and here exact.
inline std::int64_t floor_quotient(std::int64_t dividend, std::int64_t divisor) {
  if ((divisor & (divisor - 1)) == 0) return dividend >> __builtin_ctzll(divisor);
  if (((dividend | divisor) >> 52) == 0) {
    return static_cast<std::int64_t>(static_cast<double>(dividend) / static_cast<double>(divisor));
  }
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

inline bool divides_quickly(const Word& left, const Word& right) {
  return both_small(left, right) && right.doubled() > 0;
}

inline Word floor_divide(const Word& left, const Word& right, Heap& heap) {
  if (!divides_quickly(left, right)) return floor_divide_big(left, right, heap);
  return Word::small(floor_quotient(left.number(), right.number()));
}

inline Word modulo(const Word& left, const Word& right, Heap& heap) {
  if (!divides_quickly(left, right)) return modulo_big(left, right, heap);
  return Word::small(left.number() - floor_quotient(left.number(), right.number()) * right.number());
}

inline Word exact_divide(const Word& left, const Word& right, Heap& heap) {
  if (divides_quickly(left, right)) {
    const std::int64_t quotient = floor_quotient(left.number(), right.number());
    if (quotient * right.number() == left.number()) return Word::small(quotient);
  }
  return exact_divide_big(left, right, heap);
}

inline Word nim_add(const Word& left, const Word& right, Heap& heap) {
  if (!both_small(left, right) || (left.doubled() | right.doubled()) < 0) return nim_add_big(left, right, heap);
  return Word::from_doubled(left.doubled() ^ right.doubled());
}

Word power(const Word& base, const Word& exponent, Heap& heap);

/// Throws NoValue for a negative number: "`what` is -3; it must not be negative".
void require_natural(const Word& number, const char* what);

}  // namespace assay::model
