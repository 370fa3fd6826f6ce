#include <assay/tests/proof/proving.hpp>

namespace assay::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

TEST(Explanation, ShowsNoCaseWhereOnlyFactsAreMissing) {
  const ProofResult result = prove_last(R"(
      game half(n) { move for t in 1..n // 2 -> half(n - t) }
      def f(n) = if n % 2 == 0 then n / 2 else f(n // 2)
      claim fractal for n holds half(n).grundy == f(n))");
  EXPECT_EQ(result.summary, "no proof: induction on moves lacked facts about `f`; try a lemma with `using`");
  EXPECT_THAT(result.notes, ::testing::Each(::testing::Not(HasSubstr("half("))));
  EXPECT_THAT(result.notes, ::testing::Contains(AllOf(StartsWith("try a lemma"), HasSubstr("`f`"))));
}

TEST(Explanation, ShowsAConfirmedMoveAndSaysThatTheClaimHolds) {
  const ProofResult result = prove_last(R"(
      game g(a, b) { move for t in 1..a -> g(a - t, b)  move for t in 1..b -> g(a, b - t) }
      claim c for a holds g(a, a).losing)");
  EXPECT_THAT(result.notes,
              ElementsAre(StartsWith("no proof; induction on moves came closest"),
                          "the claim holds at a = 1, but the move from g(1, 1) to g(0, 1) leaves those positions",
                          StartsWith("it lacked the values of the other positions"), StartsWith("try ")));
  EXPECT_THAT(result.summary, ::testing::Not(HasSubstr("g(")));
}

TEST(Explanation, AdvisesOnlyWhatALoopyGameHas) {
  const ProofResult result = prove_last(R"(
      loopy game g(a, b) { move for t in 1..a -> g(a - t, b)  move for t in 1..b -> g(a, b - t)
                           move when a + b > 0 -> g(a, b) }
      claim c for a, b holds g(a, b).drawn iff a > 0 and b > 0)");
  EXPECT_THAT(result.notes, ::testing::Contains(StartsWith("try a formula for every position's `.outcome`")));
}

TEST(Explanation, ListsEachMethodTried) {
  const ProofResult result = prove_last("game g(n) { move -> g(n - 1) }  claim c for n holds g(n).grundy == n % 2");
  ASSERT_EQ(result.attempts.size(), 2U);
  EXPECT_EQ(result.attempts[1].method, "induction on moves");
  EXPECT_EQ(result.attempts[1].outcome, "proved");
}

TEST(Explanation, IsAboutThePartThatFailed) {
  const ProofResult result = prove_last(R"(
      game g(n) { move -> g(n - 1) }
      claim c for k in 0..1, n holds if k == 0 then g(n).grundy == n % 2 else not is_prime(4 * n))");
  EXPECT_THAT(result.summary, HasSubstr("cannot express `is_prime`"));
}

}  // namespace
}  // namespace assay::testing
