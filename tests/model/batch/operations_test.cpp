#include <assay/model/batch/terms.hpp>
#include <assay/model/ir/ranges.hpp>

#include <gtest/gtest.h>

namespace assay::model::batch {
namespace {

std::vector<Range> ranges_between(const std::vector<std::int64_t>& ends) {
  std::vector<Range> ranges;
  for (std::size_t last = 0; last < ends.size(); ++last) {
    for (std::size_t first = 0; first <= last; ++first) ranges.push_back({ends[first], ends[last]});
  }
  return ranges;
}

/// The ends, their neighbours inside, and the small numbers inside.
std::vector<std::int64_t> samples_of(const Range& range) {
  std::vector<std::int64_t> samples = {range.least, range.greatest};
  if (!range.is_single()) samples.insert(samples.end(), {range.least + 1, range.greatest - 1});
  for (std::int64_t small = -3; small <= 8; ++small) samples.push_back(small);
  std::erase_if(samples, [&](std::int64_t value) { return value < range.least || value > range.greatest; });
  return samples;
}

TEST(BatchOperations, RangesHoldEveryResult) {
  const std::vector<Range> ranges =
      ranges_between({ir::least_word, -40'000, -5, -1, 0, 1, 2, 9, 1 << 20, ir::greatest_word});
  for (int number = static_cast<int>(Operation::add); number <= static_cast<int>(Operation::square_root); ++number) {
    const Operation operation = static_cast<Operation>(number);
    if (operation == Operation::select) continue;
    for (const Range& first : ranges) {
      for (const Range& second : ranges) {
        const ir::Inferred inferred = ir::infer(operation, first, second);
        for (const std::int64_t a : samples_of(first)) {
          for (const std::int64_t b : samples_of(second)) {
            const Wide exact = ir::exact_result(operation, a, b);
            const std::int64_t word = ir::saturated_word(exact);
            if (Range{word, word}.is_within(inferred.range) && (word == exact || inferred.may_overflow)) continue;
            FAIL() << "operation " << number << " of " << a << " and " << b;
          }
        }
      }
    }
  }
}

TEST(BatchOperations, EqualTermsAreOneAndRangesFoldTheChecks) {
  Terms terms;
  const TermId a = terms.input(0, {0, 100});
  const TermId b = terms.input(1, {0, 100});
  EXPECT_EQ(terms.add(a, b), terms.add(b, a));
  EXPECT_NE(terms.make(Operation::subtract, {a, b}), terms.make(Operation::subtract, {b, a}));
  EXPECT_FALSE(terms.may_overflow(Operation::add, {a, b}));
  EXPECT_TRUE(terms.is(terms.less(a, terms.constant(101)), 1));
  EXPECT_FALSE(terms.range(terms.less(a, terms.constant(100))).is_single());
  EXPECT_NE(terms.min(a, b), a);
  terms.assume_order(a, b);
  EXPECT_EQ(terms.min(b, a), a);
  EXPECT_EQ(terms.max(b, a), b);
}

}  // namespace
}  // namespace assay::model::batch
