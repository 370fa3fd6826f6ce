// Every lane of the batch evaluator against the reference.
#include <assay/core/errors.hpp>
#include <assay/model/batch/batch.hpp>
#include <assay/model/model.hpp>
#include <assay/oracles/reference.hpp>
#include <assay/tests/model/engines.hpp>
#include <assay/tests/model/systems/targets.hpp>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace assay::model::batch {
namespace {

class BatchedQuery {
 public:
  BatchedQuery(const std::string& expression, const std::string& binders, const std::string& declarations = "",
               Route route = Route::table)
      : program_(query_with(expression, binders, declarations)),
        query_(*program_->claims[0]),
        reference_(make_reference(*program_)),
        route_(route) {}

  std::optional<Batch> prepare() const {
    return Batch::prepare({Goal::rows, &query_.binders, &query_.body}, *access_to(*make_model(*program_, route_)), {},
                          0);
  }

  /// Returns how many cases were not dropped, each of which must be what the reference says.
  std::size_t compare_lanes() {
    const std::optional<Batch> batch = prepare();
    if (!batch) return 0;
    std::size_t kept = 0;
    Budget budget;
    const auto replay = [&](const List& variables, Budget& /*budget*/) { return truth_at(variables); };
    batch->run({}, budget, replay, [&](const Block& block) {
      for (std::size_t lane = 0; lane < block.cases(); ++lane) {
        const Outputs<std::int64_t> outputs = block.outputs(lane);
        if (outputs.dropped != 0) continue;
        ++kept;
        const Value value = query_.body.type.is_boolean() ? Value(outputs.value != 0) : Value(outputs.value);
        const List variables = block.variables(lane);
        EXPECT_EQ(outputs.met != 0 ? std::optional(value) : std::nullopt, truth_at(variables))
            << query_.body.span.text() << " at " << Value(variables);
      }
      return !::testing::Test::HasFailure();
    });
    return kept;
  }

 private:
  std::optional<Value> truth_at(const List& variables) {
    if (const auto known = truths_.find(variables); known != truths_.end()) return known->second;
    List frame = variables;
    frame.resize(query_.slots);
    Budget budget;
    const bool met = !query_.binders.where || reference_->evaluate(*query_.binders.where, frame, budget).boolean();
    return truths_[variables] = met ? std::optional(reference_->evaluate(query_.body, frame, budget)) : std::nullopt;
  }

  std::shared_ptr<const Program> program_;
  const Claim& query_;
  std::unique_ptr<Engine> reference_;
  Route route_;
  std::map<List, std::optional<Value>> truths_;
};

/// `I` stands for an integer and `B` for a truth value.
const std::vector<std::string> integer_patterns = {"(I + I)",
                                                   "(I - I)",
                                                   "(I * I)",
                                                   "(I // I)",
                                                   "(I % I)",
                                                   "(I / I)",
                                                   "(I // 4)",
                                                   "(I % 8)",
                                                   "(I % 3)",
                                                   "(I // -3)",
                                                   "(-I)",
                                                   "(I // 65536)",
                                                   "(I ^ 2)",
                                                   "(I ^ 3)",
                                                   "(I ^ (I % 70 - 1))",
                                                   "(I xor I)",
                                                   "abs(I)",
                                                   "min(I, I)",
                                                   "max(I, I, I)",
                                                   "gcd(I, I)",
                                                   "lcm(I, I)",
                                                   "isqrt(I)",
                                                   "popcount(I)",
                                                   "bit_length(I)",
                                                   "bit_and(I, I)",
                                                   "bit_or(I, I)",
                                                   "valuation(I, I)",
                                                   "binomial(I, 3)",
                                                   "(if B then I else I)",
                                                   "[I, I, I][I % 4]",
                                                   "sorted([I, I, I])[1]",
                                                   "mex([I, I, 0])",
                                                   "sum([I, I])",
                                                   "product([I, I])",
                                                   "nim_sum([I, I])",
                                                   "index_of([I, I, 1], I)",
                                                   "replace([I, I], I % 3, I)[1]",
                                                   "first(reversed([I] ++ [I, I][0..0]))",
                                                   "count([B, B])",
                                                   "min([I, I])",
                                                   "twice(I)"};
const std::vector<std::string> truth_patterns = {
    "(I < I)",     "(I <= I <= I)",     "(I == I)",           "(I != I)",    "(I >= I > I)",
    "(B and B)",   "(B or B)",          "(B implies B)",      "(B iff B)",   "(not B)",
    "(I in I..I)", "(I not in [I, I])", "([I, I] == [I, I])", "any([B, B])", "all([B, B])"};

std::string random_expression(char type, int depth) {
  if (type == 'I' && (depth <= 0 || *rc::gen::resize(100, rc::gen::inRange(0, 4)) == 0)) {
    return *rc::gen::element<std::string>("a", "b", "a", "b", "a", "b", "0", "1", "2", "(-7)");
  }
  if (depth <= 0) return *rc::gen::element<std::string>("(a < b)", "(b == 0)", "true", "false");
  std::string text;
  for (const char letter : *rc::gen::elementOf(type == 'I' ? integer_patterns : truth_patterns)) {
    text += letter == 'I' || letter == 'B' ? random_expression(letter, depth - 1) : std::string(1, letter);
  }
  return text;
}

TEST(Batch, RandomExpressionsAreTheReferencesOnEveryTarget) {
  std::size_t lanes = 0;
  EXPECT_TRUE(rc::check([&] {
    // Around zero, and around the ends of each width of lanes.
    for (const std::string middle : {"0", "178", "-32764", "32764", "2147483644", "-2^55"}) {
      BatchedQuery query(random_expression('I', 3), fmt::format("a in ({0}) - 4..({0}) + 3, b in -3..5", middle),
                         "def twice(n) = let m = n; m + n");
      on_every_target([&] { lanes += query.compare_lanes(); });
      RC_ASSERT(!::testing::Test::HasFailure());
    }
  }));
  EXPECT_GT(lanes, 20'000);
}

TEST(Batch, AttributesAreTheReferences) {
  const std::vector<std::array<std::string, 2>> queries = {
      {"slow_nim(x, k).remoteness", "n in 1..5, k in 1..n, x in multisets(n, 0..5)"},
      {"slow_nim(x, 2).grundy + 100000 * misere(slow_nim(x, 2)).remoteness", "x in lists(4, -1..3)"},
      {"misere(slow_nim(x, 3)).grundy", "x in multisets(6, 5..8)"},
      {"slow_nim([a, 40, 41], 2).grundy", "a in 0..70"},
      {"slow_nim(x, k).gm_move.piles[i]", "x in multisets(5, 0..4), k in [4, 2, 3, 2], i in 0..4"},
      {"let g = slow_nim(x, 2); g.gm_move.winning == g.losing and g.k == 2",
       "x in multisets(4, 0..7) where not slow_nim(x, 2).terminal"},
      {"if pennies(n).ends then pennies(n).steps else pennies(n).preperiod - pennies(n).period", "n in -1..70"},
      {"pennies(n).steps + count([pennies(n).stopped])", "n in 0..40"},
      {"tokens(x).steps + count([tokens(x).stopped, tokens(x).ends]) * tokens(x).stacks[1]", "x in lists(3, -1..7)"}};
  for (const auto& [expression, binders] : queries) {
    for (const Route route : {Route::table, Route::formula}) {
      BatchedQuery query(expression, binders, "", route);
      on_every_target([&, text = expression] { EXPECT_GT(query.compare_lanes(), 0) << text; });
    }
  }
}

TEST(Batch, UnrollsLoopsAndRecursionsThatConstantsEnd) {
  const std::string declarations = "def total(x) = if len(x) == 0 then 0 else x[0] + total(x[1..len(x) - 1])";
  for (const std::string expression :
       {"total(x)", "sum(x[i] * j for i in 0..2, j in i..2 where x[j] > i)", "len([v for v in 0..x[0] where v != 1])",
        "max(sum(s) for s in subsets(x, 2))", "count(any(v == w + 1 for w in x) for v in x)"}) {
    EXPECT_EQ(BatchedQuery(expression, "x in lists(3, 0..6)", declarations).compare_lanes(), 343) << expression;
  }
}

TEST(Batch, DropsJustTheCasesThatOverflowOrHaveNoValue) {
  EXPECT_EQ(BatchedQuery("100 // n", "n in -5..5").compare_lanes(), 10);
  EXPECT_EQ(BatchedQuery("if n == 0 then 0 else 100 // n", "n in -5..5").compare_lanes(), 11);
  EXPECT_EQ(BatchedQuery("100 // n", "n in -5..5 where n != 0").compare_lanes(), 11);
  EXPECT_EQ(BatchedQuery("2^n", "n in 0..99").compare_lanes(), 63);
  EXPECT_EQ(BatchedQuery("2^61 + 2^60 * n - 2^61", "n in 0..9").compare_lanes(), 6);
}

TEST(Batch, LeavesAloneWhatItCannotPlan) {
  const std::string declarations = "def down(n) = if n == 0 then 0 else down(n - 1)";
  for (const std::string expression : {"down(n)", "len(digits(n, 10))", "sum(k for k in 1..n)", "2^(n + 63)",
                                       "slow_nim([n, n, n, n, n, n], 3).grundy", "[n]"}) {
    EXPECT_FALSE(BatchedQuery(expression, "n in 0..1000", declarations).prepare()) << expression;
  }
  EXPECT_FALSE(BatchedQuery("k", "n in 0..100, k in 0..100 // n").prepare());
}

TEST(Batch, ASampleThatDiffersIsAnInconsistency) {
  const auto run = [](const Batch::Replay& replay) {
    const BatchedQuery query("n - n", "n in 0..99");
    Budget budget;
    query.prepare()->run({}, budget, replay, [](const Block& /*block*/) { return true; });
  };
  EXPECT_NO_THROW(run([](const List&, Budget&) { return Value(0); }));
  EXPECT_THROW(run([](const List&, Budget&) { return Value(1); }), Inconsistency);
  EXPECT_THROW(run([](const List&, Budget&) { return std::nullopt; }), Inconsistency);
  EXPECT_THROW(run([](const List&, Budget&) -> Value { throw NoValue("none"); }), Inconsistency);
}

TEST(BatchTotals, AreTheReferences) {
  for (const std::string expression :
       {"sum(a * b - c for a in -9..20, b in a..25, c in a - 3..b + 2 where (a + c) % 3 != 0)",
        "sum(a - b for a in 0..90, b in a * a % 7..3 * a)", "sum(3^k for k in 0..5000) % 1000003",
        "sum(2^61 - k for k in 0..5000)", "sum(k - 2^61 for k in 0..5000)", "sum(100 // (k - 77) for k in 0..5000)",
        "sum(v * k for v in [3, 1, 3], k in 0..5000)", "count(x[0] == y for x in multisets(3, 2..30), y in x)",
        "let w = [2, 5]; let odd = true; sum(w[k % 2] for k in 0..5000 where odd)",
        "sum(sum(k % n for k in 0..4100) for n in 1..3)", "sum(len(x) for n in 0..4, x in lists(n, 0..8))"}) {
    EXPECT_EQ(without_cause(model_says(expression)), without_cause(reference_says(expression))) << expression;
  }
}

TEST(BatchTotals, ReachTheKnownSumsWithLittleWork) {
  const Limits limits = {.work = 40'000'000};
  EXPECT_EQ(model_says("sum(slow_nim(x, 2).remoteness for x in multisets(4, 0..200))", "", limits), "13276308865");
  EXPECT_EQ(model_says("count(slow_nim(x, 2).losing for x in multisets(5, 0..80))", "", limits), "9006739");
  EXPECT_THAT(model_says("sum(slow_nim(x, 2).remoteness for x in multisets(4, 0..10^6))"),
              ::testing::StartsWith("limit"));
}

}  // namespace
}  // namespace assay::model::batch
