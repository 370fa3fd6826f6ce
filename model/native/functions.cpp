#include <assay/core/assert.hpp>
#include <assay/model/native/functions.hpp>
#include <assay/model/values/functions.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace assay::model::native {
namespace {

/// A shorter list is sorted by insertion, and searched from end to end.
constexpr std::int64_t short_list = 32;
/// No loop takes fewer ticks for a case.
constexpr double least_ticks_of_a_case = 4;

std::span<std::int64_t> list_at(std::int64_t address, std::int64_t length) {
  return {words_at(address), static_cast<std::size_t>(length)};
}

std::strong_ordering order_of(Runtime& runtime, const Inner& left, const Inner& right, std::int64_t depth) {
  const std::int64_t shared = std::min(left.length, right.length);
  runtime.spend(20 + 2 * shared);
  for (std::int64_t i = 0; i < shared; ++i) {
    const std::strong_ordering order = depth == 1 ? words_at(left.address)[i] <=> words_at(right.address)[i]
                                                  : order_of(runtime, lists_at(left.address, shared)[i],
                                                             lists_at(right.address, shared)[i], depth - 1);
    if (std::is_neq(order)) return order;
  }
  return left.length <=> right.length;
}

std::uint64_t magnitude(std::int64_t number) { return number < 0 ? -static_cast<std::uint64_t>(number) : number; }

/// Keeps first occurrences.
template <class Element, class Order>
std::int64_t keep_first(Runtime& runtime, std::span<Element> list, const Order& order) {
  const std::int64_t length = std::ssize(list);
  runtime.spend(40 + 16 * length * static_cast<std::int64_t>(std::bit_width(list.size())));
  std::int64_t kept = 0;
  if (length <= short_list) {
    for (const Element element : list) {
      const auto is_same = [&](const Element& earlier) { return std::is_eq(order(earlier, element)); };
      if (std::ranges::none_of(list.first(kept), is_same)) list[kept++] = element;
    }
    return kept;
  }
  std::vector<std::uint32_t> places(length);
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places,
                           [&](std::uint32_t a, std::uint32_t b) { return std::is_lt(order(list[a], list[b])); });
  const auto is_same = [&](std::uint32_t a, std::uint32_t b) { return std::is_eq(order(list[a], list[b])); };
  places.erase(std::unique(places.begin(), places.end(), is_same), places.end());
  std::ranges::sort(places);
  for (const std::uint32_t place : places) list[kept++] = list[place];
  return kept;
}

/// The distinct orders of a sorted list.
double count_orders(Words list) {
  double orders = 1;
  double repeats = 0;
  for (std::size_t i = 0; i < list.size() && orders < 1e100; ++i) {
    repeats = i > 0 && list[i] == list[i - 1] ? repeats + 1 : 1;
    orders = orders * static_cast<double>(i + 1) / repeats;
  }
  return orders;
}

/// At most the number of cases.
double count_cases(Binder::Kind kind, std::int64_t first, std::int64_t second) {
  const double a = std::max(static_cast<double>(first), 0.0);
  const double b = static_cast<double>(second);
  switch (kind) {
    case Binder::Kind::between: return a;
    case Binder::Kind::lists:
    case Binder::Kind::words: return std::pow(a, b);
    case Binder::Kind::multisets: return count_multisets(a, b);
    case Binder::Kind::partitions: return std::exp(2 * std::sqrt(a)) / 14;
    case Binder::Kind::subsets: return count_multisets(a - b + 1, b);
    case Binder::Kind::all_subsets: return std::exp2(a);
    case Binder::Kind::permutations: return count_orders(list_at(first, second));
    // clang-format off
    case Binder::Kind::from: case Binder::Kind::element: case Binder::Kind::integers: case Binder::Kind::signed_lists:
    case Binder::Kind::signed_multisets:
      break;
      // clang-format on
  }
  ASSAY_UNREACHABLE();
}

}  // namespace

std::int64_t gcd_of(Runtime& runtime, std::int64_t left, std::int64_t right) {
  std::uint64_t a = magnitude(left);
  std::uint64_t b = magnitude(right);
  runtime.fuel -= 30 + 6 * static_cast<std::int64_t>(std::bit_width(a | b));
  // The result 2^63 is `ir::failure`.
  if (a == 0 || b == 0) return static_cast<std::int64_t>(a | b);
  const int shared_twos = std::countr_zero(a | b);
  a >>= std::countr_zero(a);
  b >>= std::countr_zero(b);
  while (a != b) {
    // Without a branch, and with the count of zeros beside the choice and not after it.
    const std::uint64_t difference = a - b;
    const int twos = std::countr_zero(difference);
    const std::uint64_t smaller = std::min(a, b);
    a = magnitude(static_cast<std::int64_t>(difference)) >> twos;
    b = smaller;
  }
  return static_cast<std::int64_t>(a << shared_twos);
}

std::int64_t power_of(Runtime& runtime, std::int64_t base, std::int64_t exponent) {
  std::int64_t result = 1;
  for (runtime.fuel -= 30; exponent > 0; exponent /= 2) {
    runtime.fuel -= 10;
    if (exponent % 2 == 1 && __builtin_mul_overflow(result, base, &result)) return ir::failure;
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return ir::failure;
  }
  return result;
}

std::int64_t binomial_of(Runtime& runtime, std::int64_t n, std::int64_t k) {
  if (k < 0 || k > n) return 0;
  __extension__ unsigned __int128 result = 1;
  // It at least doubles each time, so the loop is short.
  for (std::int64_t i = 0; i < std::min(k, n - k); ++i) {
    runtime.fuel -= 80;
    result = result * (n - i) / (i + 1);
    if (result >> 63 != 0) return ir::failure;
  }
  return static_cast<std::int64_t>(result);
}

std::int64_t factorial_of(Runtime& runtime, std::int64_t n) {
  std::int64_t result = 1;
  for (std::int64_t factor = 2; factor <= n; ++factor) {
    if (__builtin_mul_overflow(result, factor, &result)) return ir::failure;
  }
  runtime.fuel -= 30 + 3 * n;
  return result;
}

std::int64_t fibonacci_of(Runtime& runtime, std::int64_t n) {
  std::int64_t before = 1;
  std::int64_t current = 0;
  for (std::int64_t i = 0; i < n; ++i) {
    if (__builtin_add_overflow(before, current, &before)) return ir::failure;
    std::swap(before, current);
  }
  runtime.fuel -= 30 + 2 * n;
  return current;
}

std::int64_t primality_of(Runtime& runtime, std::int64_t n) {
  return is_prime(runtime.heap.integer(n), runtime.heap) ? 1 : 0;
}

std::int64_t sort_list(Runtime& runtime, std::int64_t address, std::int64_t length, std::int64_t depth) {
  if (depth > 1) {
    std::ranges::sort(lists_at(address, length),
                      [&](const Inner& a, const Inner& b) { return std::is_lt(order_of(runtime, a, b, depth - 1)); });
  } else if (length > short_list) {
    runtime.spend(16 * length * static_cast<std::int64_t>(std::bit_width<std::uint64_t>(length)));
    std::ranges::sort(list_at(address, length));
  } else {
    std::int64_t* const list = words_at(address);
    std::int64_t moves = 0;
    for (std::int64_t i = 1; i < length; ++i) {
      const std::int64_t number = list[i];
      std::int64_t place = i;
      for (; place > 0 && list[place - 1] > number; --place) list[place] = list[place - 1];
      list[place] = number;
      moves += i - place;
    }
    runtime.fuel -= 60 + 8 * length + 6 * moves;
  }
  return 0;
}

std::int64_t keep_distinct(Runtime& runtime, std::int64_t address, std::int64_t length, std::int64_t depth) {
  if (depth == 1) return keep_first(runtime, list_at(address, length), std::compare_three_way());
  return keep_first(runtime, lists_at(address, length),
                    [&](const Inner& a, const Inner& b) { return order_of(runtime, a, b, depth - 1); });
}

std::int64_t compare_lists(Runtime& runtime, std::int64_t left, std::int64_t left_length, std::int64_t right,
                           std::int64_t right_length, std::int64_t depth) {
  const std::strong_ordering order = order_of(runtime, {left, left_length}, {right, right_length}, depth);
  return std::is_lt(order) ? -1 : std::is_gt(order) ? 1 : 0;
}

std::int64_t least_missing(Runtime& runtime, Words numbers, std::int64_t least) {
  runtime.spend(40 + 6 * std::ssize(numbers));
  const auto place_of = [&](std::int64_t number) { return static_cast<std::uint64_t>(number) - least; };
  if (numbers.size() < 64) {
    std::uint64_t seen = 0;
    for (const std::int64_t number : numbers) seen |= place_of(number) < 64 ? std::uint64_t{1} << place_of(number) : 0;
    return least + std::countr_one(seen);
  }
  std::vector<std::uint8_t> seen(numbers.size() + 2);
  for (const std::int64_t number : numbers) seen[std::min(place_of(number), numbers.size() + 1)] = 1;
  return least + (std::ranges::find(seen, 0) - seen.begin());
}

std::int64_t next_list(Runtime& runtime, std::int64_t address, std::int64_t length, std::int64_t least,
                       std::int64_t greatest, std::int64_t mode) {
  std::int64_t* const list = words_at(address);
  std::int64_t place = length;
  while (place > 0 && list[place - 1] == greatest) --place;
  runtime.fuel -= 30 + 2 * (length - place);
  if (place == 0) return ir::absent;
  ++list[place - 1];
  std::fill(list + place, list + length, (mode & 1) != 0 ? list[place - 1] : least);
  if ((mode & 2) != 0 && std::find(list, list + length, greatest) == list + length) list[length - 1] = greatest;
  return length;
}

std::int64_t next_partition(Runtime& runtime, std::int64_t address, std::int64_t length) {
  runtime.fuel -= 50;
  if (length <= 1) return ir::absent;
  std::int64_t* const parts = words_at(address);
  // The last but one part grows by one, and the rest is spread in parts of that size.
  const std::int64_t part = parts[length - 2] + 1;
  std::int64_t rest = part - 1 + parts[length - 1];
  for (length -= 2; rest >= 2 * part; rest -= part) parts[length++] = part;
  parts[length] = rest;
  return length + 1;
}

std::int64_t next_choice(Runtime& runtime, std::int64_t address, std::int64_t length, std::int64_t choices) {
  std::int64_t* const indices = words_at(address);
  std::int64_t place = length;
  while (place > 0 && indices[place - 1] == choices - length + place - 1) --place;
  runtime.fuel -= 40 + 2 * (length - place);
  if (place == 0) return ir::absent;
  std::iota(indices + place - 1, indices + length, indices[place - 1] + 1);
  return length;
}

std::int64_t next_order(Runtime& runtime, std::int64_t address, std::int64_t length) {
  runtime.fuel -= 40 + length;
  return std::ranges::next_permutation(list_at(address, length)).found ? length : ir::absent;
}

std::int64_t expect_cases(Runtime& runtime, std::int64_t kind, std::int64_t first, std::int64_t second) {
  const double cases = count_cases(static_cast<Binder::Kind>(kind), first, second);
  runtime.heap.budget().require_work(saturated(cases * least_ticks_of_a_case / ir::ticks_per_work));
  return 0;
}

}  // namespace assay::model::native
