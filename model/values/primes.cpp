// A sieve for small numbers, and else Miller and Rabin's test. The first twelve primes as bases decide every number
// below 2^64; a longer one must also pass 40 bases that are drawn from its own digits, so that no fixed set of bases
// can be aimed at.
#include <assay/model/values/functions.hpp>
#include <assay/model/values/tuning.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <random>

namespace assay::model {
namespace {

constexpr std::array<std::uint64_t, 12> first_primes = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};

std::uint64_t multiply_mod(std::uint64_t left, std::uint64_t right, std::uint64_t modulus) {
  if (modulus >> 32 == 0) return left * right % modulus;
  return static_cast<std::uint64_t>(static_cast<__uint128_t>(left) * right % modulus);
}

bool word_passes(std::uint64_t number, std::uint64_t base, Heap& heap) {
  heap.charge(3 * std::bit_width(number));
  const int twos = std::countr_zero(number - 1);
  std::uint64_t residue = 1;
  for (std::uint64_t exponent = (number - 1) >> twos; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) residue = multiply_mod(residue, base, number);
    base = multiply_mod(base, base, number);
  }
  if (residue == 1) return true;
  for (int i = 0; i < twos; ++i, residue = multiply_mod(residue, residue, number)) {
    if (residue == number - 1) return true;
  }
  return false;
}

/// Eratosthenes' sieve, of the odd numbers.
bool is_sieved_prime(std::uint64_t number) {
  static const std::vector<bool> is_composite = [] {
    std::vector<bool> marks(sieved_numbers / 2);
    for (std::uint64_t factor = 3; factor * factor < sieved_numbers; factor += 2) {
      if (marks[factor / 2]) continue;
      for (std::uint64_t multiple = factor * factor; multiple < sieved_numbers; multiple += 2 * factor)
        marks[multiple / 2] = true;
    }
    return marks;
  }();
  return number % 2 == 0 ? number == 2 : !is_composite[number / 2];
}

bool is_word_prime(std::uint64_t number, Heap& heap) {
  heap.charge(number < sieved_numbers ? 1 : 4);
  if (number < sieved_numbers) return is_sieved_prime(number);
  for (const std::uint64_t prime : first_primes) {
    if (number % prime == 0) return number == prime;
  }
  // 3,215,031,751 is the least composite that passes the first four.
  const std::span<const std::uint64_t> bases = std::span(first_primes).first(number < 3'215'031'751 ? 4 : 12);
  return std::ranges::all_of(bases, [&](std::uint64_t base) { return word_passes(number, base, heap); });
}

bool big_passes(const Integer& number, const Integer& base, Heap& heap) {
  heap.charge(number.bits() * (40 + 2 * number.words() * number.words()));
  const Integer minus_one = number - 1;
  const std::uint64_t twos = minus_one.trailing_zeros();
  Integer residue = base.pow_mod(minus_one >> twos, number);
  if (residue == 1) return true;
  for (std::uint64_t i = 0; i < twos; ++i, residue = residue * residue % number) {
    if (residue == minus_one) return true;
  }
  return false;
}

bool is_big_prime(const Integer& number, Heap& heap) {
  heap.charge(first_primes.size() * (8 + number.words()));
  if (std::ranges::any_of(first_primes, [&](std::uint64_t prime) { return number % prime == 0; })) return false;
  if (!std::ranges::all_of(first_primes, [&](std::uint64_t prime) { return big_passes(number, prime, heap); })) {
    return false;
  }
  if (number.words() == 1) return true;
  std::mt19937_64 random(number.hash());
  for (int i = 0; i < drawn_bases; ++i) {
    if (!big_passes(number, random() / 2 + 2, heap)) return false;
  }
  return true;
}

}  // namespace

bool is_prime(const Word& number, Heap& heap) {
  if (number.is_small()) return number.number() >= 2 && is_word_prime(number.number(), heap);
  return !number.is_negative() && is_big_prime(number.cell().big, heap);
}

}  // namespace assay::model
