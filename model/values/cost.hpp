// Estimates of work and memory. They are doubles, since the tasks to be refused are far past any integer word.
#pragma once

#include <assay/core/budget.hpp>
#include <assay/core/integer.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>

namespace assay::model {

/// What a task takes: units of work, and bytes at its peak.
struct Cost {
  double work = 0;
  double memory = 0;
};

/// More than any limit allows.
inline constexpr Cost out_of_reach = {1e100, 1e100};

/// An estimate as a Budget takes it.
inline std::uint64_t saturated(double estimate) {
  return estimate < 1e19 ? static_cast<std::uint64_t>(estimate) : std::numeric_limits<std::uint64_t>::max();
}

/// The work that a table may take under these limits. Many cases share it, so it is more than one small case may use.
inline double table_work_allowed(const Limits& limits) {
  const double work = limits.work;
  return std::max(work, std::min(8 * work, 5e7));
}

/// The number of multisets of `size` elements out of `kinds`; at most 10^100.
inline double count_multisets(double kinds, double size) {
  if (size < 0 || (kinds < 1 && size > 0)) return 0;
  const double fewer = std::min(kinds - 1, size);
  const double more = std::max(kinds - 1, size);
  double count = 1;
  for (int i = 1; i <= fewer && count < 1e100; ++i) count = count * (more + i) / i;
  return std::min(count, 1e100);
}

/// The work of one sum, shift or short division on a big integer of so many words.
inline std::uint64_t linear_work(std::uint64_t words) { return 4 + words; }

/// The same for each of a list of numbers, whose running total is as long as the longest.
inline std::uint64_t linear_work(std::span<const Integer> numbers) {
  std::uint64_t words = 1;
  for (const Integer& number : numbers) words = std::max(words, number.words());
  return numbers.size() * linear_work(words);
}

}  // namespace assay::model
