// The services on numbers and lists; see ir::Service. Each gives `ir::failure` where a value is missing or too large.
#pragma once

#include <assay/model/native/runtime.hpp>

namespace assay::model::native {

/// An element of a list of lists.
struct Inner {
  std::int64_t address;
  std::int64_t length;
};

inline std::span<Inner> lists_at(std::int64_t address, std::int64_t length) {
  return {reinterpret_cast<Inner*>(words_at(address)), static_cast<std::size_t>(length)};
}

std::int64_t gcd_of(Runtime& runtime, std::int64_t left, std::int64_t right);
std::int64_t power_of(Runtime& runtime, std::int64_t base, std::int64_t exponent);
std::int64_t binomial_of(Runtime& runtime, std::int64_t n, std::int64_t k);
std::int64_t factorial_of(Runtime& runtime, std::int64_t n);
std::int64_t fibonacci_of(Runtime& runtime, std::int64_t n);
std::int64_t primality_of(Runtime& runtime, std::int64_t n);

std::int64_t sort_list(Runtime& runtime, std::int64_t address, std::int64_t length, std::int64_t depth);
std::int64_t keep_distinct(Runtime& runtime, std::int64_t address, std::int64_t length, std::int64_t depth);
std::int64_t compare_lists(Runtime& runtime, std::int64_t left, std::int64_t left_length, std::int64_t right,
                           std::int64_t right_length, std::int64_t depth);
/// The least number from `least` up that is not among these.
std::int64_t least_missing(Runtime& runtime, Words numbers, std::int64_t least);

std::int64_t next_list(Runtime& runtime, std::int64_t address, std::int64_t length, std::int64_t least,
                       std::int64_t greatest, std::int64_t mode);
std::int64_t next_partition(Runtime& runtime, std::int64_t address, std::int64_t length);
std::int64_t next_choice(Runtime& runtime, std::int64_t address, std::int64_t length, std::int64_t choices);
std::int64_t next_order(Runtime& runtime, std::int64_t address, std::int64_t length);
/// Throws LimitReached if a binder has plainly too many cases.
std::int64_t expect_cases(Runtime& runtime, std::int64_t kind, std::int64_t first, std::int64_t second);

}  // namespace assay::model::native
