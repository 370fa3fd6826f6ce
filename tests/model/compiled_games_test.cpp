// Users' games in machine code.
#include <assay/model/model.hpp>
#include <assay/oracles/reference.hpp>
#include <assay/tests/model/engines.hpp>

#include <gmock/gmock.h>

#include <random>

namespace assay {
namespace {

const char* const compiled_rules = R"(
  game wythoff(a, b) {
    move for t in 1..a -> wythoff(a - t, b)
    move for t in 1..b -> wythoff(a, b - t)
    move for t in 1..min(a, b) -> wythoff(a - t, b - t)
  }
  game slow(x, k) {
    move for s in subsets(0..len(x) - 1, k) -> slow(sorted(x[i] - (if i in s then 1 else 0) for i in 0..len(x) - 1), k)
  }
  game nim(x) { move for i in 0..len(x) - 1, t in 1..x[i] -> nim(sorted(replace(x, i, x[i] - t))) }
  game rows(x) { move for i in 0..len(x) - 1, t in 1..x[i] -> rows(replace(x, i, x[i] - t)) }
  game kayles(n) { move for t in 1..2, l in 0..n - t -> kayles(l) + kayles(n - t - l) }
  game split(n) { move for l in 1..n - 1 when 2 * l != n -> split(l) + split(n - l) }
  game window(n, k) { move for t in 1..k -> window(n - t, k) }
  game squares(n) { move for t in 1..isqrt(n) -> squares(n - t^2) }
  game euclid(a, b) {
    move for m in 1..(b - 1) // a -> euclid(a, b - m * a)
    move for m in 1..(a - 1) // b -> euclid(a - m * b, b)
  }
  game stairs(a, b, c) {
    move for t in 1..a -> stairs(a - t, b, c)
    move for t in 1..b -> stairs(a + t, b - t, c)
    move for t in 1..c -> stairs(a, b + t, c - t)
  }
  game primes(n) { move for p in 2..n when is_prime(p) -> primes(n - p) }
  game asks(n) { move for p in 4..n when is_prime(p) and (n < 5 or asks(4).terminal) -> asks(n - p) }
  game uneven(n) { left move -> uneven(n - 1)  right move -> uneven(n - 2) }
  game cutcake(a, b) {
    left move for i in 1..b - 1 -> cutcake(a, i) + cutcake(a, b - i)
    right move for i in 1..a - 1 -> cutcake(i, b) + cutcake(a - i, b)
  }
  def pieces(cells) = sum(domineering(piece) for piece in regions(cells))
  game domineering(cells) {
    left move for c in cells when [c[0] + 1, c[1]] in cells -> pieces(without(cells, [c, [c[0] + 1, c[1]]]))
    right move for c in cells when [c[0], c[1] + 1] in cells -> pieces(without(cells, [c, [c[0], c[1] + 1]]))
  }
  game trap(n) {
    left move -> trap(min(n - 1, 0))
    left move when n % 100 == 50 -> trap(n // 0)
    right move when n % 100 == 70 -> trap(n)
    right move when n < 0 -> trap(0)
  }
  loopy game stalling(n) { move -> stalling(n - 1)  move when n >= 5 -> stalling(n) }
  puzzle pancakes(x) {
    goal when x == sorted(x)
    move for k in 2..len(x) -> pancakes(reversed(x[0..k - 1]) ++ x[k..len(x) - 1])
  }
  game evens(n) {
    move when n % 2 == 0 -> evens(n - 2)
    move when n % 4 == 1 -> evens(n)
    move when n % 4 == 3 -> evens(n // 0)
  }
)";

/// With less work than the search would need.
void expect_from_code(const std::string& claim, std::uint64_t work) {
  EXPECT_EQ(model_says(claim, compiled_rules, {.work = 2'000'000 + work}), "true") << claim;
}

std::string code_says(const std::string& expression) {
  const std::shared_ptr<const Program> program = query_with(expression, "", compiled_rules);
  const Claim& query = *program->claims[0];
  return outcome_of(*make_audited_model(*program), query.body, List(query.slots));
}

TEST(CompiledGames, ReachPublishedResults) {
  if (!llvm_version()) GTEST_SKIP() << "there is no LLVM";
  expect_from_code("all(wythoff(a, b).losing iff a == (b - a + isqrt(5 * (b - a)^2)) // 2 for b in 0..300, a in 0..b)",
                   20'000'000);
  expect_from_code("sum(slow(x, 2).remoteness for x in multisets(4, 0..30)) == 1299308", 2'000'000);
  expect_from_code("sum(slow(x, 2).remoteness for x in multisets(5, 0..20)) == 1276097", 10'000'000);
  expect_from_code("all(nim(x).grundy == nim_sum(x) for x in multisets(3, 0..40))", 3'000'000);
  expect_from_code("all(rows(x).grundy == nim_sum(x) for x in lists(3, 0..30))", 5'000'000);
  expect_from_code("all(kayles(n + 12).grundy == kayles(n).grundy for n in 71..2000)", 4'000'000);
  expect_from_code("all(window(n, k).grundy == n % (k + 1) for k in [3, 40], n in 0..20000)", 2'000'000);
  expect_from_code("all(euclid(a, b).grundy == (b^2 - a^2) // (a * b) for b in 1..200, a in 1..b)", 2'500'000);
  expect_from_code("all(stairs(a, b, c).grundy == a xor c for c in 0..20, b in 0..20, a in 0..20)", 15'000'000);
  expect_from_code("window(10^6, 7).remoteness == 250000", 40'000'000);
}

TEST(CompiledGames, ReachPublishedResultsOfPartisanGames) {
  if (!llvm_version()) GTEST_SKIP() << "there is no LLVM";
  expect_from_code(R"(all(uneven(n).outcome == "PLN"[n % 3] for n in 0..300000))", 3'000'000);
  expect_from_code("cutcake(7, 250).value == 250 // 4 - 1", 8'000'000);
  expect_from_code(R"(domineering(grid(4, 5)).value == 1)", 12'000'000);
}

TEST(CompiledGames, ReadASubtractionGamesOptionsOnlyOnce) {
  if (!llvm_version()) GTEST_SKIP() << "there is no LLVM";
  // The sums are those of the plain loops in bench/.
  expect_from_code("sum(squares(n).grundy for n in 0..60000) == 1233573", 3'000'000);
  expect_from_code("sum(primes(n).grundy for n in 0..20000) == 68246", 3'000'000);
}

TEST(CompiledGames, TestAKeptConditionAgainInAnotherPosition) {
  const std::string total = "sum(asks(n).grundy for n in 0..60)";
  EXPECT_EQ(code_says(total), reference_says(total, compiled_rules));
}

TEST(CompiledGames, HideNoFaultOfAPartisanGameBehindAWinningMove) {
  EXPECT_EQ(code_says("trap(49).outcome"), reference_says("trap(49).outcome", compiled_rules));
  for (const std::string attribute : {".outcome", ".value"}) {
    EXPECT_EQ(code_says("trap(150)" + attribute), "no value: division by zero");
    EXPECT_THAT(code_says("trap(170)" + attribute), testing::HasSubstr("trap(170) -> trap(170)"));
  }
}

TEST(CompiledGames, ListTheMovesOfALoopyGame) {
  if (!llvm_version()) GTEST_SKIP() << "there is no LLVM";
  const std::shared_ptr<const Program> program = query_with("stalling(n).outcome", "n", compiled_rules);
  const std::unique_ptr<Engine> model = make_audited_model(*program);
  EXPECT_EQ(outcome_of(*model, program->claims[0]->body, List{4}), R"("P")");
  EXPECT_EQ(model->applied_moves().size(), 1);
  EXPECT_EQ(outcome_of(*model, program->claims[0]->body, List{600}), R"("D")");
  EXPECT_EQ(model->applied_moves().size(), 2);
  EXPECT_THAT(model->paths(), testing::Contains(testing::StartsWith("machine code for `loopy game stalling")));
}

TEST(CompiledGames, LeaveManyStartsOfAPuzzleToOneSearch) {
  // The pancake number of eight.
  expect_from_code("max(pancakes(p).distance for p in permutations(1..8)) == 9", 200'000'000);
}

TEST(CompiledGames, LeaveARecurrenceThatOverflowsToTheExactPath) {
  const std::string fibonacci = "def f(n) = if n < 2 then n else f(n - 1) + f(n - 2)";
  EXPECT_EQ(model_says("sum(f(n) % 10 for n in 0..40000)", fibonacci, {.work = 100'000'000}), "186675");
}

TEST(CompiledGames, AddUpAsTheReferenceAddsPositions) {
  for (const char* total :
       {"sum(wythoff(a, b).grundy for a in 0..20, b in 3..25)",
        "count(wythoff(a, b).winning for b in 0..20, a in b..25)",
        "sum(misere(nim(x)).remoteness for x in lists(3, 0..7))", "count(rows(x).losing for x in multisets(3, 1..8))",
        "sum(window(n, k).grundy for n in 0..60, k in 1..4)", "sum(window(n, 3).remoteness for n in 0..500)",
        "sum(split(n).grundy for n in 0..60)", "sum(squares(n).grundy for n in 0..500)",
        "sum(euclid(a, b).grundy for a in 1..30, b in 1..30) + sum(euclid(a, 0).grundy for a in 0..30)",
        "sum(slow(x, 2).grundy for x in multisets(5, 0..5))", "sum(nim(x).remoteness for x in multisets(7, 0..3))"}) {
    EXPECT_EQ(without_cause(code_says(total)), without_cause(reference_says(total, compiled_rules))) << total;
  }
}

TEST(CompiledGames, KeepUnreachableFaultsAndMovesOutOfSight) {
  const std::shared_ptr<const Program> program = query_with("evens(n).remoteness", "n", compiled_rules);
  const Expr& body = program->claims[0]->body;
  const std::unique_ptr<Engine> model = make_audited_model(*program);
  EXPECT_EQ(outcome_of(*model, body, List{100'000}, {.work = 2'000'000}), "50000");
  EXPECT_EQ(model->applied_moves().size(), 1);
  EXPECT_THAT(outcome_of(*model, body, List{1001}), testing::HasSubstr("evens(1001) -> evens(1001)"));
  EXPECT_EQ(outcome_of(*model, body, List{1003}), "no value: division by zero");
  EXPECT_EQ(model->applied_moves().size(), 2);
}

/// Random games on `a` and `b`, or on a list of them. Most moves lead down; some fail, loop or leave the table.
class RandomGame {
 public:
  explicit RandomGame(unsigned seed) : random_(seed) {}

  std::string text() {
    std::string moves;
    for (int count = 1 + below(3); count > 0; --count) moves += "\n  " + move();
    return std::string("def f(u, v) = if u > v then u - v else u // 2\ngame g(") + (form_ < 2 ? "a, b" : "x") + ") {" +
           moves + "\n}";
  }

  std::string position(const std::string& a, const std::string& b) const {
    const std::string pair = a + ", " + b;
    return "g(" + (form_ < 2 ? pair : form_ == 2 ? "[" + pair + "]" : "sorted([" + pair + "])") + ")";
  }

  /// Sums are played out for all but normal Grundy values, which takes too long.
  bool has_sums() const { return has_sums_; }

 private:
  int below(int end) { return static_cast<int>(random_() % end); }
  std::string one_of(const std::vector<std::string>& choices) { return choices[random_() % choices.size()]; }

  /// Replaces A and B by the parameters, and each # by a small number.
  std::string filled(const std::string& pattern) {
    std::string result;
    for (const char letter : pattern) {
      if (letter == 'A' || letter == 'B') {
        result += form_ < 2 ? (letter == 'A' ? "a" : "b") : (letter == 'A' ? "x[0]" : "last(x)");
      } else {
        result += letter == '#' ? static_cast<char>('1' + below(4)) : letter;
      }
    }
    return result;
  }

  std::string target() {
    const std::string falling =
        one_of({"@ - t", "@ - t", "@ - t", "@ - # * t", "t - #", "@ - t * t", "@ // (t + 1) - 1", "@ - 2^t",
                "@ - t * (1 + B % #)", "min(@ - #, t)", "@ - fibonacci(t)"});
    const std::string other = one_of({"@", "@", "@", "@ - t", "@ - #", "f(@, t)", "(@ + t) % 7", "min(@ + t, 25)",
                                      "@ xor 1", "abs(@ - t) // 2", "bit_and(@, t - 1)", "[@, 0, 1][t % 3]"});
    const auto on = [](std::string text, char name) {
      std::ranges::replace(text, '@', name);
      return text;
    };
    return below(2) == 0 ? position(on(falling, 'A'), on(other, 'B')) : position(on(other, 'A'), on(falling, 'B'));
  }

  std::string move() {
    const std::string binders =
        one_of({"t in 1..A", "t in 1..B", "t in 1..A", "t in 1..B", "t in 1..#", "t in [#, 5, 7]", "t in #..15",
                "t in 1..min(A, B)", "s in 1..#, t in s..A", "s in 0..B % 3, t in 1..A - s", "t in B - #..A",
                "y in multisets(2, 1..A % 4), t in y", "t in 1..bit_length(B)"});
    const std::string condition = one_of(
        {"", "", "", "", "", " when t % # == 0", " when 2 * t <= A + B", " when # < t < B", " when A != B or t == 1",
         " when t * (A - 9) >= B - 20", " when t not in #..6", " when 30 // (A + B - 30) != 1", " when is_prime(t + A)",
         " when B > # implies A % (-#) < 0", " when count(A > k for k in 1..# where k != t) % 2 == 0"});
    std::string option = target();
    if (has_sums_ && below(2) == 0) option += " + " + target();
    if (below(6) == 0) option = "if A + t > B then " + option + " else " + target();
    return filled("move for " + binders + condition + " -> " + option);
  }

  std::mt19937 random_;
  int form_ = below(4);
  bool has_sums_ = below(4) == 0;
};

void expect_agreement_on_game(unsigned seed) {
  RandomGame game(seed);
  const std::string rules = game.text();
  const std::string position = game.position("p", "q");
  const std::string questions[] = {position + ".grundy", position + ".remoteness", "misere(" + position + ").grundy",
                                   "misere(" + position + ").remoteness"};
  const std::string& question = questions[game.has_sums() ? 0 : seed % 4];
  const std::shared_ptr<const Program> program = query_with(question, "p >= 0, q >= 0", rules);
  const Expr& body = program->claims[0]->body;
  const std::unique_ptr<Engine> model = make_audited_model(*program);
  const std::unique_ptr<Engine> reference = make_reference(*program);
  constexpr int side = 18;
  int failures = 0;
  for (int cell = 0; cell < side * side && failures < 20; ++cell) {
    const List frame = {cell / side, cell % side};
    const std::string expected = without_cause(outcome_of(*reference, body, frame));
    ASSERT_EQ(without_cause(outcome_of(*model, body, frame)), expected)
        << "seed " << seed << ": " << question << " at " << Value(frame) << "\n"
        << rules;
    failures += expected == "no value" ? 1 : 0;
  }
  if (failures == 0) {
    EXPECT_EQ(model->applied_moves().size(), reference->applied_moves().size()) << rules;
  }
}

TEST(CompiledGames, AgreeWithTheReferenceOnRandomRules) {
  // --gtest_random_seed=N tries other games.
  const unsigned first = 12 * GTEST_FLAG_GET(random_seed);
  for (unsigned seed = first; seed < first + 12; ++seed) expect_agreement_on_game(seed);
}

}  // namespace
}  // namespace assay
