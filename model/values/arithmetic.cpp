#include <assay/core/errors.hpp>
#include <assay/model/values/arithmetic.hpp>
#include <assay/model/values/conversion.hpp>

#include <algorithm>
#include <cmath>

namespace assay::model {
namespace {

/// A word as an Integer, without a copy of a big one.
class Operand {
 public:
  explicit Operand(const Word& word)
      : widened_(word.is_small() ? word.number() : 0), value_(word.is_small() ? widened_ : word.cell().big) {}

  const Integer& operator*() const { return value_; }
  const Integer* operator->() const { return &value_; }

 private:
  Integer widened_;
  const Integer& value_;
};

std::uint64_t sum_work(const Integer& left, const Integer& right) {
  return 8 + std::max(left.words(), right.words()) / 2;
}

void charge_division(const Integer& dividend, const Integer& divisor, Heap& heap) {
  if (divisor.sign() == 0) throw NoValue("division by zero");
  const std::uint64_t quotient_words = dividend.words() - std::min(dividend.words(), divisor.words()) + 1;
  // Boost's long division passes over the whole remainder for each word of the quotient.
  heap.charge(2 * product_work(quotient_words, divisor.words() == 1 ? 1 : dividend.words()));
}

std::optional<std::int64_t> word_power(std::int64_t base, std::int64_t exponent) {
  std::int64_t result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1 && __builtin_mul_overflow(result, base, &result)) return std::nullopt;
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return std::nullopt;
  }
  return result;
}

Word big_power(const Integer& base, const Integer& exponent, Heap& heap) {
  if (base.bits() <= 1) return heap.integer(exponent.is_odd() ? base : base.abs());
  const double base_bits = base.words() == 1 ? std::log2(base.abs().to_double()) : static_cast<double>(base.bits() - 1);
  const double bits = base_bits * exponent.to_double();
  require_bits(bits);
  const std::uint64_t words = saturated(bits / 64) + 1;
  const bool is_shift = base.sign() > 0 && base.trailing_zeros() + 1 == base.bits();
  heap.charge(is_shift ? 16 + words : 16 + 4 * words + product_work(words / 2, words / 2));
  return heap.integer(base.pow(*exponent.to_int64()));
}

}  // namespace

void require_bits(double bits) {
  if (bits <= max_integer_bits) return;
  throw LimitReached("an integer would be longer than the limit of " + grouped(max_integer_bits) + " bits");
}

void require_natural(const Word& number, const char* what) {
  if (number.is_negative()) throw NoValue(std::string(what) + " is " + shown(number) + "; it must not be negative");
}

Word add_big(const Word& left, const Word& right, Heap& heap) {
  const Operand a(left);
  const Operand b(right);
  heap.charge(sum_work(*a, *b));
  return heap.integer(*a + *b);
}

Word subtract_big(const Word& left, const Word& right, Heap& heap) {
  const Operand a(left);
  const Operand b(right);
  heap.charge(sum_work(*a, *b));
  return heap.integer(*a - *b);
}

Word multiply_big(const Word& left, const Word& right, Heap& heap) {
  const Operand a(left);
  const Operand b(right);
  heap.charge(product_work(a->words(), b->words()));
  return heap.integer(*a * *b);
}

Word floor_divide_big(const Word& left, const Word& right, Heap& heap) {
  const Operand a(left);
  const Operand b(right);
  charge_division(*a, *b, heap);
  if (a->sign() * b->sign() >= 0) return heap.integer(*a / *b);
  return heap.integer((*a + b->sign()) / *b - 1);
}

Word exact_divide_big(const Word& left, const Word& right, Heap& heap) {
  const Operand a(left);
  const Operand b(right);
  charge_division(*a, *b, heap);
  Integer quotient = *a / *b;
  if (quotient * *b != *a) throw NoValue(shown(left) + " / " + shown(right) + " is not exact; `//` rounds down");
  return heap.integer(std::move(quotient));
}

Word modulo_big(const Word& left, const Word& right, Heap& heap) {
  const Operand a(left);
  const Operand b(right);
  charge_division(*a, *b, heap);
  Integer remainder = *a % *b;
  if (remainder.sign() * b->sign() < 0) remainder += *b;
  return heap.integer(std::move(remainder));
}

Word nim_add_big(const Word& left, const Word& right, Heap& heap) {
  require_natural(left, "a term of a nim-sum");
  require_natural(right, "a term of a nim-sum");
  const Operand a(left);
  const Operand b(right);
  heap.charge(sum_work(*a, *b));
  return heap.integer(*a ^ *b);
}

Word power(const Word& base, const Word& exponent, Heap& heap) {
  if (both_small(base, exponent) && exponent.number() >= 0) {
    if (const std::optional<std::int64_t> result = word_power(base.number(), exponent.number())) {
      return heap.integer(*result);
    }
  }
  require_natural(exponent, "the exponent");
  if (exponent.is_zero()) return Word::small(1);
  return big_power(*Operand(base), *Operand(exponent), heap);
}

}  // namespace assay::model
