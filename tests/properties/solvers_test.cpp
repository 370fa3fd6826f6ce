#include <assay/properties/check.hpp>
#include <assay/properties/externs/answer_cache.hpp>
#include <assay/properties/solvers/solvers.hpp>

#include <gmock/gmock.h>

namespace assay {
namespace {

using ::testing::HasSubstr;

template <class Callable>
ClaimResult check_function(const std::string& claim, Callable callable) {
  const std::shared_ptr<Solvers> solvers = std::make_shared<Solvers>();
  solvers->bind("f", callable);
  const std::shared_ptr<const Program> program = load_text("extern f(x)\nclaim c " + claim);
  return check({&program, 1}, {.bound = 20, .random = 100, .proof = false, .solvers = solvers}).claims.at(0);
}

TEST(BoundFunctions, TakeIntegersOfAnySizeAndLists) {
  const ClaimResult doubled = check_function("for n holds f(n) == 2 * n", [](const Integer& n) { return n + n; });
  EXPECT_EQ(doubled.verdict, Verdict::checked);
  EXPECT_GT(doubled.random->bits, 64);
  const auto second = [](const std::vector<int>& x) { return x[1]; };
  EXPECT_EQ(check_function("for x in lists(2, -2..2) holds f(x) == x[1]", second).verdict, Verdict::proved);
}

TEST(BoundFunctions, NeverGetAWrappedNumber) {
  const auto same = [](std::uint64_t n) { return n; };
  EXPECT_EQ(check_function("for n in [2^63 + 1, 2^64 - 1] holds f(n) == n", same).verdict, Verdict::proved);
  for (const std::string number : {"2^64", "-1"}) {
    EXPECT_THAT(check_function("holds f(" + number + ") == 0", same).message, HasSubstr("does not fit"));
  }
}

TEST(BoundFunctions, ThatThrowOrDoNotFitGiveAnError) {
  const ClaimResult thrown =
      check_function("for n holds f(n) == n", [](int n) { return n == 7 ? throw std::logic_error("seven") : n; });
  EXPECT_EQ(thrown.verdict, Verdict::error);
  EXPECT_EQ(text_of(thrown.counterexample->values), "n = 7");
  EXPECT_THAT(thrown.message, HasSubstr("seven"));
  EXPECT_THAT(check_function("holds f([1]) == 1", [](int n) { return n; }).message, HasSubstr("gives a list"));
  EXPECT_THAT(check_function("holds f(1) == 1", [](int a, int b) { return a + b; }).message,
              HasSubstr("number of arguments"));
}

TEST(BoundFunctions, AnErrorThatDoesNotRecurIsNotCalledReplayed) {
  const auto fails_once = [has_failed = std::make_shared<bool>()](int n) {
    return n == 7 && !std::exchange(*has_failed, true) ? throw std::logic_error("once") : n;
  };
  const ClaimResult result = check_function("for n in 0..9 holds f(n) == n", fails_once);
  EXPECT_EQ(result.verdict, Verdict::error);
  EXPECT_FALSE(result.counterexample->replayed);
}

TEST(AnswerCache, KeepsRecentAnswersWithinItsSize) {
  AnswerCache cache(100'000);
  for (int i = 0; i < 10'000; ++i) cache.store(std::to_string(i), i);
  for (int i = 9'700; i < 10'000; ++i) EXPECT_THAT(cache.find(std::to_string(i)), ::testing::Pointee(i));
  EXPECT_EQ(cache.find("8000"), nullptr);
}

TEST(SolverProgram, AnswersRightlyAfterADeadlineCutItOff) {
  Solvers solvers;
  solvers.bind_command("f", "while read n; do sleep 0.1; echo $n; done");
  const Extern function{"f"};
  Budget hurried(Limits{.deadline = Clock::now() + std::chrono::milliseconds(10)});
  EXPECT_THROW(solvers.call(function, List{1}, hurried), Interrupted);
  Budget budget;
  EXPECT_EQ(solvers.call(function, List{2}, budget), 2);
}

}  // namespace
}  // namespace assay
