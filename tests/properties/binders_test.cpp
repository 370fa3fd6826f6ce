// Claims on signed numbers, permutations, subsets and words, from the first case to the report.
#include <assay/tests/support/checking.hpp>
#include <assay/tests/support/sabotaged_model.hpp>

#include <gmock/gmock.h>

#include <atomic>

namespace assay::testing {
namespace {

std::string verdict_on(const std::string& claim, std::optional<Integer> bound = 5) {
  return outcome_of(check_one("claim c for " + claim, quick_options(std::move(bound))));
}

/// With so little work for a case that only the ends and the random cases can find anything far away.
Assignment far_counterexample(const std::string& claim) {
  CheckOptions options = quick_options(3);
  options.random = 1000;
  return check_one("claim c for " + claim, options).counterexample.value_or(Counterexample()).values;
}

TEST(SignedDomains, TheNegativeCaseOfASizeComesFirst) {
  EXPECT_EQ(verdict_on("n in integers holds n^2 < 9"), "refuted at n = -3");
  EXPECT_EQ(verdict_on("n in integers holds n < 2"), "refuted at n = 2");
  EXPECT_EQ(verdict_on("x in lists(2, integers) holds x[0] * x[1] != -2"), "refuted at x = [-2, 1]");
  EXPECT_EQ(check_one("claim c for x in lists(2, integers) holds true", quick_options(5)).exhaustive->cases, 121);
}

TEST(SignedDomains, RandomCasesReachFarOnBothSidesAndShrink) {
  EXPECT_EQ(far_counterexample("n in integers holds n < 2^70"), (Assignment{{"n", Integer(1) << 70}}));
  EXPECT_EQ(far_counterexample("n in integers holds n > -2^70"), (Assignment{{"n", -(Integer(1) << 70)}}));
  EXPECT_EQ(far_counterexample("x in lists(2, integers) holds x[1] > -2^70"),
            (Assignment{{"x", List{0, -(Integer(1) << 70)}}}));
  const ClaimResult result = check_one("claim c for n in integers where n < 0 holds n^2 > 0");
  EXPECT_GT(result.random->reach.at(0).value.integer().bits(), 200);
}

TEST(SignedDomains, ABoxLiesAroundZero) {
  EXPECT_EQ(verdict_on("k in 1..10^9, n in integers holds k != 7 or n != -5", std::nullopt),
            "refuted at k = 7, n = -5 (not the smallest?)");
}

TEST(OrderedDomains, TheSmallestCounterexampleIsTheFirstByValue) {
  EXPECT_EQ(verdict_on("p in permutations([3, 1, 2]) holds p[2] != 1"), "refuted at p = [2, 3, 1]");
  EXPECT_EQ(verdict_on("s in subsets(1..5) holds sum(s) != 5"), "refuted at s = [1, 4]");
  EXPECT_EQ(verdict_on(R"(n, w in words(n, "xo") holds w == reversed(w))"), R"(refuted at n = 2, w = "ox")");
  EXPECT_EQ(verdict_on(R"(n, w in words(n, "ox") holds len(w) > 0)"), R"(refuted at n = 0, w = "")");
  EXPECT_EQ(verdict_on(R"(s in subsets("ab") holds len(s) > 0)"), R"(refuted at s = "")");
}

TEST(OrderedDomains, EqualCasesCountOnce) {
  const auto cases = [](const std::string& binders) {
    return check_one("claim c for " + binders + " holds true").reference->cases;
  };
  EXPECT_EQ(cases(R"(p in permutations("banana"))"), 60);
  EXPECT_EQ(cases("s in subsets([1, 1, 1])"), 4);
  EXPECT_EQ(cases(R"(w in words(3, "aab"))"), 8);
  EXPECT_EQ(cases("g in [star, {0 | 0}, star + star, 0]"), 2);
}

TEST(OrderedDomains, ARangeMayBeEmptyOrHaveNoValue) {
  EXPECT_EQ(verdict_on(R"(w in words(10^30, "ab"[1..0]) holds false)"), "unknown");
  EXPECT_EQ(verdict_on(R"(n, w in words(2 - n, "ab") holds true)"), "error at n = 3");
}

TEST(OrderedDomains, ADearRangeThatIsPastALimitIsNotDrawnAgainAndAgain) {
  std::atomic<int> ranges = 0;
  CheckOptions options = quick_options(3);
  options.random = 1000;
  options.model = [&](const Program& program, Route route, ExternSolvers* /*solvers*/) {
    const auto count = [&](const Expr& /*expr*/, std::span<const Value> /*frame*/, const Value& value) {
      ranges += value.is_list() ? 1 : 0;
      return value;
    };
    return std::make_unique<SabotagedModel>(program, route, nullptr, count);
  };
  EXPECT_EQ(outcome_of(check_one("claim c for p in permutations(1..200_000) holds true", options)), "unknown");
  EXPECT_GT(ranges, 0);
  EXPECT_LT(ranges, 500);
}

TEST(OrderedDomains, AHugeOneIsTriedAtItsEnds) {
  EXPECT_EQ(far_counterexample("n >= 30, p in permutations(1..n) holds p != reversed(1..30)").size(), 2);
  EXPECT_EQ(far_counterexample(R"(n >= 200, w in words(n, "ox") holds "o" in w)").size(), 2);
  EXPECT_EQ(far_counterexample("n >= 60, s in subsets(1..n) holds s != [n]").size(), 2);
}

TEST(OrderedDomains, ShrinkingStaysInTheDomain) {
  EXPECT_EQ(text_of(far_counterexample("n >= 8, p in permutations(1..n) holds p[0] != 3")),
            "n = 8, p = [3, 1, 2, 4, 5, 6, 7, 8]");
  EXPECT_EQ(text_of(far_counterexample(R"(n >= 9, w in words(n, "abc") holds w[1] == "a" or w[6] != "c")")),
            R"(n = 9, w = "abaaaacaa")");
}

TEST(MoveWarnings, CoverEveryKindOfRules) {
  const Report report = check_text(
      "game p(n) { left move -> p(n - 1)\n right move when n < 0 -> p(0) }\n"
      "loopy game l(n) { move -> l(n)\n move when n < 0 -> l(0) }\n"
      "puzzle z(n) { move when n > 0 -> z(n - 1)\n move when n < -5 -> z(0) }\n"
      "claim c for n in 1..3 holds p(n).outcome == \"L\" and l(n).drawn and z(n).ends");
  EXPECT_THAT(report.warnings,
              ::testing::ElementsAre(::testing::StartsWith("t.assay:2:"), ::testing::StartsWith("t.assay:4:"),
                                     ::testing::StartsWith("t.assay:6:")));
}

TEST(RememberedDefs, GiveOneReportOnAnyNumberOfThreads) {
  const std::string text = "def f(n) = if n < 2 then 1 else (f(n - 1) + f(n - 2)) % 7 claim c for n holds f(n) < 7";
  CheckOptions options = quick_options(30'000);
  options.work = 20'000;
  const ClaimResult alone = check_one(text, options);
  EXPECT_EQ(alone.exhaustive->bound, 30'000);
  options.jobs = 3;
  EXPECT_EQ(digest_of(check_one(text, options)), digest_of(alone));
}

}  // namespace
}  // namespace assay::testing
