#include <assay/tests/oracles/reference_fixture.hpp>

namespace assay::testing {
namespace {

TEST(ReferenceExpressions, Operators) {
  expect_values({
      {"[7 // 2, -7 // 2, 7 // -2, -7 // -2, -6 // 2, 0 // -2]", "[3, -4, -4, 3, -3, 0]"},
      {"[7 % 2, -7 % 2, 7 % -2, -7 % -2, -6 % 2]", "[1, 1, -1, -1, 0]"},
      {"[-6 / 2, 0^0, -2^2, (-2)^3, 5 xor 3]", "[-3, 1, -4, -8, 6]"},
      {"[1^(10^30), 0^(10^30), (-1)^(10^30), (-1)^(10^30 + 1)]", "[1, 0, 1, -1]"},
      {"2^64 - 1 + 2", "18446744073709551617"},
      {"[1 < 2 <= 2, 1 < 2 < 2, 2 in [1, 2], 3 not in 1..2, 10^29 in 0..10^30]", "[true, false, true, true, true]"},
      {"[[1, 2] == [1] ++ [2], true iff false, false implies false]", "[true, false, true]"},
      {"let x = 4..8; [x[1..2], x[9..8], [x[0]], 3..2]", "[[5, 6], [], [4], []]"},
  });
}

TEST(ReferenceExpressions, IntegerFunctions) {
  expect_values({
      {"[abs(-3), min(4, 2, 3), max(4, 5), gcd(0, 0), gcd(-12, 18), lcm(-4, 6), lcm(0, 5)]", "[3, 2, 5, 0, 6, 12, 0]"},
      {"[isqrt(24), isqrt(25), factorial(0), factorial(5), fibonacci(0), fibonacci(10)]", "[4, 5, 1, 120, 0, 55]"},
      {"[binomial(5, 2), binomial(5, 6), binomial(5, -1), binomial(10^20, 10^20 - 1) / 10^20]", "[10, 0, 0, 1]"},
      {"[popcount(2^70 - 1), bit_length(0), bit_length(8), bit_and(12, 10), bit_or(12, 10)]", "[70, 0, 4, 8, 14]"},
      {"[valuation(-48, 2), valuation(7, 10), from_digits([1, -2, 30], 10), from_digits([], 2)]", "[4, 0, 110, 0]"},
      {"[digits(0, 2), digits(1203, 10)]", "[[0], [1, 2, 0, 3]]"},
      {"count(is_prime(n) for n in -5..10000)", "1229"},
      {"[is_prime(2^61 - 1), is_prime(2^127 - 1), is_prime(2^67 - 1)]", "[true, true, false]"},
      // The least composite that passes the strong test to the first twelve prime bases.
      {"is_prime(399165290221 * 798330580441)", "false"},
  });
}

TEST(ReferenceExpressions, OwnUpToProbablePrimes) {
  const auto assumptions_of = [](const std::string& expression) {
    const std::shared_ptr<const Program> program = load_query({expression});
    const std::unique_ptr<Engine> engine = make_reference(*program);
    Budget budget;
    engine->evaluate(program->claims[0]->body, {}, budget);
    return engine->assumptions();
  };
  EXPECT_THAT(assumptions_of("[is_prime(2^64 + 13), is_prime(2^127 + 1)]"), ::testing::IsEmpty());
  EXPECT_THAT(assumptions_of("[is_prime(2^89 - 1), is_prime(2^89 - 1), is_prime(7)]"),
              ::testing::ElementsAre("618970019642690137449562111 is prime"));
}

TEST(ReferenceExpressions, ListFunctions) {
  expect_values({
      {"[sum([]), product([]), mex([]), nim_sum([]), len([])]", "[0, 1, 0, 0, 0]"},
      {"let x = [3, 0, -1, 3, 1]; [sum(x), min(x), max(x), first(x), last(x), mex(x), index_of(x, 3)]",
       "[6, -1, 3, 3, 1, 2, 0]"},
      {"let x = [3, 0, 3, 1]; [sorted(x), reversed(x), distinct(x), replace(x, 1, 9)]",
       "[[0, 1, 3, 3], [1, 3, 0, 3], [3, 0, 1], [3, 9, 3, 1]]"},
      {"[all([true, false]), any([true, false]), all([]), any([])]", "[false, true, true, false]"},
      {"sorted([[1, 0], [1], [0, 5]])", "[[0, 5], [1], [1, 0]]"},
  });
}

TEST(ReferenceExpressions, BindersRunInOrder) {
  expect_values({
      {"[x for x in lists(2, 0..1)]", "[[0, 0], [0, 1], [1, 0], [1, 1]]"},
      {"[x for x in multisets(2, 1..3)]", "[[1, 1], [1, 2], [1, 3], [2, 2], [2, 3], [3, 3]]"},
      {"[x for x in partitions(5)]", "[[1, 1, 1, 1, 1], [1, 1, 1, 2], [1, 1, 3], [1, 2, 2], [1, 4], [2, 3], [5]]"},
      {"[s for s in subsets([7, 5, 7], 2)]", "[[7, 5], [7, 7], [5, 7]]"},
      {"[[x for x in partitions(0)], [x for x in lists(0, 1..0)], [x for x in lists(1, 1..0)]]", "[[[]], [[]], []]"},
      {"[[s for s in subsets([1], 0)], [s for s in subsets([1], 10^30)]]", "[[[]], []]"},
      {"[10 * a + b for 1 <= a < b <= 4 where a != 2]", "[12, 13, 14, 34]"},
      {"len([x for x in partitions(20)])", "627"},
  });
}

TEST(ReferenceExpressions, EvaluatesOnlyWhatItNeeds) {
  expect_values({
      {"[false and 1 / 0 == 0, true or 1 / 0 == 0, false implies 1 / 0 == 0, 2 < 1 < 1 / 0]",
       "[false, true, true, false]"},
      {"[any(1 // (2 - k) == 1 for k in 0..10^30), all(1 // (2 - k) == 0 for k in 0..10^30)]", "[true, false]"},
      {"if true then 1 else 1 / 0", "1"},
  });
}

TEST(ReferenceExpressions, HasNoValueOutsideTheDomain) {
  expect_all_start_with("no value",
                        {"1 // 0", "1 % 0", "7 / 2", "2^(-1)", "-1 xor 1", "[1][1]", "[1][-1]", "[1][0..1]"});
  expect_all_start_with("no value", {"isqrt(-1)", "factorial(-1)", "fibonacci(-1)", "binomial(-1, 0)", "popcount(-1)"});
  expect_all_start_with("no value", {"bit_length(-1)", "bit_and(1, -1)", "bit_or(-1, 1)", "digits(-1, 2)"});
  expect_all_start_with("no value", {"digits(5, 1)", "from_digits([1], 1)", "valuation(0, 2)", "valuation(4, 1)"});
  expect_all_start_with("no value", {"min(1..0)", "last(1..0)", "index_of([1], 2)", "replace([1], 1, 0)"});
  expect_all_start_with("no value", {"nim_sum([-1])", "[x for x in lists(-1, 0..1)]", "[x for x in partitions(-1)]",
                                     "[s for s in subsets([1], -1)]", "any([true, 1 / 0 == 0])"});
}

TEST(ReferenceExpressions, RefusesWhatIsTooLarge) {
  expect_all_start_with("limit", {"2^(2^40)", "3^(10^30)", "len(1..10^30)", "factorial(10^9)", "fibonacci(10^30)",
                                  "binomial(10^30, 10^20)", "sum(k for k in 1..10^30)"});
  EXPECT_THAT(by_reference("f(0)", "def f(n) = 1 + f(n + 1)", {.depth = 20'000}), ::testing::HasSubstr("--depth"));
  EXPECT_EQ(by_reference("f(20000)", "def f(n) = if n == 0 then 0 else 1 + f(n - 1)"), "20000");
}

TEST(ReferenceExpressions, NamesTheInnermostPlaceWithoutAValue) {
  const std::shared_ptr<const Program> program = load_query({"1 + sum(10 // k for k in 0..1)"});
  const Claim& query = *program->claims[0];
  Budget budget;
  try {
    make_reference(*program)->evaluate(query.body, List(query.slots), budget);
    FAIL() << "it had a value";
  } catch (const NoValue& error) {
    EXPECT_EQ(error.span.text(), "10 // k");
  }
}

}  // namespace
}  // namespace assay::testing
