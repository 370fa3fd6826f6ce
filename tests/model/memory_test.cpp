// Both engines count all that they hold, and nothing else.
#include <assay/core/errors.hpp>
#include <assay/model/model.hpp>
#include <assay/oracles/reference.hpp>
#include <assay/tests/model/engines.hpp>

#include <gmock/gmock.h>

namespace assay {
namespace {

const char* const hoarders = R"(
  def build(n, x) = if n == 0 then len(x) else build(n - 1, x ++ [n])
  def raise(n, x) = if n == 0 then 0 else raise(n - 1, x + 1) + 1
  def down(n) = if n == 0 then 0 else 1 + down(n - 1)
  def pass_on(n, x) = if n == 0 then len(x) else pass_on(n - 1, x)
  def unfinished(n) = if n == 0 then 0 else len([if i < 2000 then 0 else unfinished(n - 1) for i in 1..2000])
  game wide(n) { move for k in 1..n -> wide(n - k) }
  game long(x, n) { move for k in 1..n -> long([y + k for y in x], n - 1) }
  game asks(n) { move when n == 1 or (n > 1 and not asks(n - 1).terminal) -> asks(0) }
  process hoard(n, x) { stop when n == 0  step -> hoard(n - 1, x ++ [2^100000 + n]) }
)";

constexpr Limits two_megabytes = {.memory = 2 << 20};

TEST(Memory, BothEnginesRefuseWhatDoesNotFit) {
  for (const char* expression :
       {"build(2000, [])", "len(partitions(42))", "raise(1000, 2^100000)", "down(50000)", "unfinished(500)",
        "len([2^100000 + i for i in 1..1000])", "len(subsets(1..18, 9))", "len(lists(5, 1..9))",
        "len(multisets(9, 1..11))", "let x = 1..2000; [x for i in x]", "len(wide(100000).options)",
        "long(1..10000, 100).grundy", "asks(10000).terminal", "hoard(500, []).steps"}) {
    EXPECT_THAT(model_says(expression, hoarders, two_megabytes), ::testing::HasSubstr("--memory")) << expression;
    EXPECT_THAT(reference_says(expression, hoarders, two_megabytes), ::testing::HasSubstr("--memory")) << expression;
  }
}

TEST(Memory, WhatIsSharedOrFreedIsNotCountedAgain) {
  for (const char* expression : {"pass_on(200, 1..10000) == 10000", "all(len(1..10000 + i) > 0 for i in 1..50)",
                                 "len([(2^100000 + 2^70 + i) - 2^100000 for i in 1..1000]) == 1000"}) {
    EXPECT_EQ(model_says(expression, hoarders, two_megabytes), "true") << expression;
    EXPECT_EQ(reference_says(expression, hoarders, two_megabytes), "true") << expression;
  }
}

TEST(Memory, ARefusalRepeatsAndLeavesTheEngineFit) {
  const std::shared_ptr<const Program> program = query_with("build(n, []) + wide(5).grundy", "n", hoarders);
  const Expr& body = program->claims[0]->body;
  const auto work_until_refusal = [&](const std::unique_ptr<Engine>& engine) {
    Budget budget(two_megabytes);
    EXPECT_THROW(engine->evaluate(body, List{2000}, budget), LimitReached);
    EXPECT_EQ(outcome_of(*engine, body, List{100}, two_megabytes), "105");
    return budget.spent();
  };
  const std::pair first(work_until_refusal(make_reference(*program)), work_until_refusal(make_model(*program)));
  const Value of_the_host = List(1'000'000);
  EXPECT_EQ(std::pair(work_until_refusal(make_reference(*program)), work_until_refusal(make_model(*program))), first);
}

TEST(Cancelling, StopsOneCallAndNoOther) {
  const std::string declarations = std::string(hoarders) + "def constant = count(is_prime(n) for n in 1..100000)";
  const CancelFlag cancelled = true;
  for (const char* expression : {"constant", "wide(300).grundy", "sum(n % 7 for n in 1..300000)"}) {
    EXPECT_THROW(model_says(expression + std::string(" + constant"), declarations, {.cancel = &cancelled}),
                 Interrupted);
    EXPECT_THROW(reference_says(expression, declarations, {.cancel = &cancelled}), Interrupted);
  }
  EXPECT_EQ(model_says("constant", declarations), "9592");
}

}  // namespace
}  // namespace assay
