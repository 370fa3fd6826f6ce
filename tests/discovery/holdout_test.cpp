#include <assay/discovery/holdout.hpp>

#include <gmock/gmock.h>

namespace assay::discovery {
namespace {

/// After a table of 100 cases.
Holdout holdout_of(const Query& query, const Formula& formula) {
  const std::shared_ptr<const Program> program = load_query(query);
  const CheckOptions options;
  Dataset dataset(*program, options);
  dataset.grow({.cases = 100, .table_work = 1'000'000});
  return hold_out(formula, dataset, 0);
}

TEST(Holdout, FindsTheFirstMiss) {
  const Holdout holdout = holdout_of({"n % 7 == 0 and n != 700", "n"}, has_residue(coordinate(0), 7, {0}));
  EXPECT_EQ(holdout.miss, List{Integer(700)});
}

TEST(Holdout, GoesOutwardInEveryVariableOfAWideFiniteDomain) {
  const Formula diagonal = compare(coordinate(0) - coordinate(1), Link::equal, 0);
  const std::string wide = "a in 0..10^9, b in 0..10^9";
  EXPECT_EQ(holdout_of({"a == b and a != 25", wide}, diagonal).miss, (List{Integer(25), Integer(25)}));
  EXPECT_EQ(holdout_of({"a == b", wide}, diagonal).lack, "");
}

TEST(Holdout, AcceptsAValueThatRecursOrEndedLongAgo) {
  for (const Holdout& holdout : {holdout_of({"n % 90 == 0", "n"}, has_residue(coordinate(0), 90, {0})),
                                 holdout_of({"n in [1, 4]", "n"}, is_among(coordinate(0), {1, 4}))}) {
    EXPECT_FALSE(holdout.miss);
    EXPECT_EQ(holdout.lack, "");
  }
}

TEST(Holdout, WantsCasesOfEachValueWellBeyondTheTable) {
  // No table holds the cases from 2^40 on, so the walk ends there.
  const Formula first_two = is_among(coordinate(0), {largest_coordinate - 500, largest_coordinate - 420});
  EXPECT_THAT(holdout_of({"2^40 - n in [500, 420]", "n >= 2^40 - 500"}, first_two).lack,
              ::testing::HasSubstr("have the value true"));
  EXPECT_THAT(holdout_of({"n > 0", "n >= 2^40 - 200"}, truth(true)).lack, ::testing::HasSubstr("fitted to 100 cases"));
}

}  // namespace
}  // namespace assay::discovery
