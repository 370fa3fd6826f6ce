// Every figure in a report is true of the cases that were decided.
#include <assay/core/errors.hpp>
#include <assay/core/text.hpp>
#include <assay/model/model.hpp>
#include <assay/properties/cases/domain.hpp>
#include <assay/properties/cases/sampler.hpp>
#include <assay/properties/records/merge.hpp>
#include <assay/tests/support/checking.hpp>

#include <gmock/gmock.h>

#include <random>

namespace assay::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

/// Charges dearly for each claim that it judges, so that a default budget is spent in a moment.
class CostlyModel final : public Engine {
 public:
  explicit CostlyModel(const Program& program) : model_(make_model(program)) {}

  Value evaluate(const Expr& expr, std::span<const Value> frame, Budget& budget) override {
    budget.charge(expr.type.is_boolean() ? 25'000 : 500);
    return model_->evaluate(expr, frame, budget);
  }
  Value answer(const Question& question, Budget& budget) override { return model_->answer(question, budget); }
  void observe(Observer observer) override { model_->observe(std::move(observer)); }
  std::vector<const Transition*> applied_moves() const override { return model_->applied_moves(); }

 private:
  std::unique_ptr<Engine> model_;
};

CheckOptions costly_options() {
  CheckOptions options = quick_options(std::nullopt);
  options.random = 0;
  options.model = [](const Program& program, Route /*route*/, ExternSolvers* /*solvers*/) {
    return std::make_unique<CostlyModel>(program);
  };
  return options;
}

/// The first cases in order that meet the conditions.
class FirstCases final : public CaseVisitor {
 public:
  FirstCases(const Claim& claim, Engine& engine, std::size_t count) : claim_(claim), engine_(engine), count_(count) {
    Domain domain(claim, engine, {});
    std::optional<Integer> size = domain.least_size();
    while (size && domain.walk(*size, {}, *this)) size = domain.next_size();
  }

  std::vector<List> cases;

 private:
  bool visit(std::span<const Value> frame) override {
    Budget budget;
    if (run_case(claim_, frame, engine_, budget).status != Status::excluded)
      cases.emplace_back(frame.begin(), frame.begin() + std::ssize(claim_.binders.variables));
    return cases.size() < count_ && spend(1);
  }
  bool fault(std::span<const Value> /*variables*/, Outcome /*outcome*/) override { return false; }
  // Some domains have no case for 10^12 sizes, or none that meets the conditions.
  bool spend(std::uint64_t work) override { return (work_ += work) < (cases.empty() ? 100'000 : 3'000'000); }

  const Claim& claim_;
  Engine& engine_;
  std::size_t count_;
  std::uint64_t work_ = 0;
};

bool is_in_box(const Box& box, const Assignment& values) {
  return std::ranges::all_of(box.sides, [&](const Box::Side& side) {
    const Value& value = std::ranges::find(values, side.variable, &NamedValue::name)->value;
    return std::ranges::all_of(side.of_elements ? value.list() : List{value},
                               [&](const Value& number) { return number.integer() <= side.greatest; });
  });
}

/// As a reader would take the report.
bool covers(const Coverage& coverage, const Claim& claim, Engine& engine, const List& values) {
  if (coverage.complete || (coverage.box && is_in_box(*coverage.box, assignment_of(claim, values)))) return true;
  if (coverage.bound) return make_case(claim, values).size <= *coverage.bound;
  if (!coverage.in_order || coverage.skipped > 0 || coverage.cases == 0) return false;
  return std::ranges::count(FirstCases(claim, engine, *coverage.cases.to_int64()).cases, values) > 0;
}

std::string random_binders(std::mt19937& random) {
  const std::vector<std::string> first = {"a >= 0",        "a >= 7",    "a in 3..3000",
                                          "a in -40..900", "a in 1..6", "a in [9, 2, 10^6]"};
  const std::vector<std::string> second = {"b >= 0",
                                           "b >= a",
                                           "b in 5..10^9",
                                           "b in a..10^15",
                                           "b >= a + 10^4",
                                           "b in lists(2, 1..10^9)",
                                           "b in multisets(3)",
                                           "b in subsets(1..400, 4)"};
  const std::vector<std::string> third = {"", "", ", c in 2..10^6", ", c in 0..2", " where a % 3 != 1"};
  const auto pick = [&](const std::vector<std::string>& choices) { return choices[random() % choices.size()]; };
  std::string binders = pick(first);
  binders += ", " + pick(second);
  return binders + pick(third);
}

/// At the edge of what a report states, or just outside.
List case_near_the_edge(const Coverage& coverage, const Claim& claim, Engine& engine, std::mt19937& random) {
  const std::size_t in_order = static_cast<std::size_t>(*coverage.cases.to_int64()) + random() % 2;
  const std::vector<List> first = FirstCases(claim, engine, std::max<std::size_t>(in_order, 1)).cases;
  if (!first.empty() && (!coverage.box || random() % 4 == 0)) return first.back();
  Sampler sampler(claim, engine, {});
  List values = sampler.corner(0).values;
  for (const Box::Side& side : coverage.box ? coverage.box->sides : std::vector<Box::Side>()) {
    Value& value = values[std::ranges::find(claim.binders.variables, side.variable, &Binder::name)->slot];
    const Integer edge = side.greatest + (random() % 5 == 0 ? 1 : 0);
    List elements = side.of_elements ? value.list() : List{value};
    elements.back() = edge;
    value = side.of_elements ? Value(elements) : Value(edge);
  }
  return sampler.nearest(values).values;
}

TEST(Coverage, NoReportPassesWithAFaultInsideWhatItStates) {
  std::mt19937 random(1);
  int inside = 0;
  int outside = 0;
  for (int round = 0; round < 16; ++round) {
    const std::string binders = random_binders(random);
    const std::shared_ptr<const Program> program = load_text("claim c for " + binders + " holds true");
    const Claim& claim = *program->claims[0];
    const std::unique_ptr<Engine> engine = make_model(*program);
    // The same text with another number costs the same, and so reaches about as far.
    const auto check_with_fault_at = [&](const List& values) {
      std::vector<std::string> differences;
      for (const auto& [name, value] : assignment_of(claim, values)) differences.push_back(name + " != " + value.str());
      return check_one("claim c for " + binders + " holds " + joined(differences, " or "), costly_options());
    };
    List nowhere = Sampler(claim, *engine, {}).corner(0).values;
    nowhere[0] = -99;
    const List planted = case_near_the_edge(*check_with_fault_at(nowhere).exhaustive, claim, *engine, random);
    const ClaimResult result = check_with_fault_at(planted);
    SCOPED_TRACE(binders + " at " + Value(planted).str());
    if (result.verdict == Verdict::refuted) {
      EXPECT_EQ(result.counterexample->values, assignment_of(claim, planted));
      ++inside;
      continue;
    }
    Budget budget;
    if (run_case(claim, frame_of(claim, planted), *engine, budget).status == Status::excluded) continue;
    ++outside;
    EXPECT_FALSE(covers(*result.exhaustive, claim, *engine, planted));
    EXPECT_FALSE(covers(*result.reference, claim, *engine, planted));
  }
  EXPECT_GE(inside, 4);
  EXPECT_GE(outside, 2);
}

TEST(Coverage, AWideDomainIsSweptInBoxes) {
  const auto found = [](const std::string& text) {
    return outcome_of(check_one("claim c for " + text, costly_options()));
  };
  EXPECT_EQ(found("n in 0..10^9, k in 3..10^9 holds n * k != 120 or n - k != 14"),
            "refuted at n = 20, k = 6 (not the smallest?)");
  EXPECT_EQ(found("n in 1..10^5, a in lists(n, 1..10^9) holds a != [3, 1, 2]"),
            "refuted at n = 3, a = [3, 1, 2] (not the smallest?)");
  EXPECT_EQ(found("x in -10^9..10^9, y in -10^9..5 holds x * y != -12 or x + y != 1"),
            "refuted at x = -3, y = 4 (not the smallest?)");
  EXPECT_EQ(found("n >= 1, k in 1..10^9 holds n != 9 or k != 4"), "refuted at n = 9, k = 4 (not the smallest?)");
  EXPECT_EQ(found("a >= 0, b >= a + 10^12 holds b != 10^12 + 7 or a != 3"),
            "refuted at a = 3, b = 1000000000007 (not the smallest?)");
  EXPECT_EQ(found("n in 1..99, k in 1..10^9 // (5 - n) holds true"), "error at n = 5 (not the smallest?)");
}

TEST(Coverage, ShortListsAreSweptWithLargerElements) {
  CheckOptions options = quick_options(std::nullopt);
  options.random = 0;
  EXPECT_EQ(outcome_of(check_one("claim c for n in 1..50, a in lists(n, -10^9..10^9) holds a != [1, 9, -2]", options)),
            "refuted at n = 3, a = [1, 9, -2] (not the smallest?)");
  EXPECT_EQ(outcome_of(check_one("claim c for n in 1..50, a in lists(n, 1..10^9) holds a != [91, 37]", options)),
            "refuted at n = 2, a = [91, 37] (not the smallest?)");
}

TEST(Coverage, TheBoxInTheReportHasTheCasesThatItCounts) {
  CheckOptions options = quick_options(std::nullopt);
  options.random = 0;
  const ClaimResult result = check_one("claim c for j in 1..2, n in 0..10^9, k in 3..10^9 holds n * k >= 0", options);
  EXPECT_EQ(result.verdict, Verdict::checked);
  for (const Box& box : {*result.exhaustive->box, *result.reference->box}) {
    ASSERT_EQ(box.sides.size(), 2U);
    EXPECT_EQ(box.sides[0].variable + box.sides[1].variable, "nk");
    EXPECT_EQ(box.cases, 2 * (box.sides[0].greatest + 1) * (box.sides[1].greatest - 2));
  }
  EXPECT_GT(result.exhaustive->box->sides[0].greatest, 1000);
  EXPECT_LT(result.reference->box->cases, result.exhaustive->box->cases);
}

TEST(Coverage, AFiniteDomainWhoseFirstCasesAreOutOfReachIsUnknown) {
  const std::string far = "def far(n) = 2^(2^40 + n) > 0 ";
  for (const std::string claim :
       {"claim c for n in 1..100 holds n > 50 or far(n)", "claim c for n in 1..100 where n > 10 holds n > 11 or far(n)",
        "claim c for n in 1..100, k in 1..100 holds n > 1 or k > 1 or far(n)"}) {
    for (const CheckOptions& options : {quick_options(), quick_options(std::nullopt)}) {
      const ClaimResult result = check_one(far + claim, options);
      EXPECT_EQ(result.verdict, Verdict::unknown) << claim;
      EXPECT_THAT(result.message, HasSubstr("the first cases could not be decided"));
    }
  }
}

TEST(Coverage, EachVariableHasItsOwnReach) {
  const ClaimResult result = check_one("claim c for q >= 0, m in -9..5, x in lists(2, 0..70) holds 2^(m + 9) * q >= q");
  EXPECT_EQ(result.random->reach[0].value.integer().bits(), result.random->bits);
  EXPECT_EQ(text_of({result.random->reach[1], result.random->reach[2]}), "m = 9, x = 70");
  EXPECT_THAT(reach_text(*result.random), ::testing::MatchesRegex("q to [0-9]+ bits, m to 9, x to 70"));
}

TEST(Coverage, ASkippedCaseAddsNothingToTheReach) {
  const ClaimResult result = check_one("claim c for a >= 0, b >= 0 holds b < 1000 or 2^(2^40 + a) > 0");
  EXPECT_GT(result.random->skipped, 0);
  EXPECT_LT(result.random->reach[1].value.integer(), 1000);
}

TEST(Coverage, TheReferenceHasNoBoundWhereItRanNoCase) {
  CheckOptions options = quick_options(3000);
  options.random = 0;
  const ClaimResult result = check_one(
      "game g(n) { move for t in 1..2, l in 0..(n - t) // 2 -> g(l) + g(n - t - l) } "
      "claim c for n >= 2990 holds g(n + 12).grundy == g(n).grundy",
      options);
  EXPECT_EQ(result.verdict, Verdict::checked);
  EXPECT_EQ(result.reference->bound, std::nullopt);
  EXPECT_EQ(result.reference->cases, 0);
  EXPECT_GT(result.reference->smaller_positions, 50);
}

TEST(Coverage, ASweepOfFewSizesGetsMoreWork) {
  const ClaimResult few = check_one("claim c for n, x in lists(3, 0..n) holds sum(1..300) > 0", costly_options());
  const ClaimResult many = check_one("claim c for n holds sum(1..30000) > 0", costly_options());
  EXPECT_GT(few.exhaustive->cases, 3 * many.exhaustive->cases);
}

TEST(Coverage, AProbablePrimeProvesNothing) {
  const ClaimResult result = check_one("claim c holds is_prime(2^521 - 1)");
  EXPECT_EQ(result.verdict, Verdict::checked);
  EXPECT_THAT(result.message, HasSubstr("probable-prime test"));
  EXPECT_EQ(check_one("claim c holds is_prime(2^61 - 1) and not is_prime(2^523 - 1)").verdict, Verdict::proved);
  EXPECT_THAT(check_one("erratum e holds not is_prime(2^521 - 1)").counterexample->explanation,
              ElementsAre(HasSubstr("probable-prime test")));
}

TEST(ClaimBound, HoldsUnlessTheRunHasOne) {
  const std::string text = "claim a for n holds n >= 0 by bound 2 * 10^2 claim b for n holds n != 7 by bound 6";
  CheckOptions options = quick_options(std::nullopt);
  options.random = 0;
  const Report report = check_text(text, options);
  EXPECT_EQ(report.claims[0].exhaustive->bound, Integer(200));
  EXPECT_EQ(report.claims[1].exhaustive->bound, Integer(6));
  EXPECT_EQ(check_text(text, quick_options(9)).claims[0].exhaustive->bound, Integer(9));
  EXPECT_THAT(check_one("claim c for n holds n < 5 or 2^(2^40) > 0 by bound 9", options).message,
              HasSubstr("the bound 9 was not reached"));
}

TEST(ClaimBound, IsSharedByShards) {
  CheckOptions options = quick_options(std::nullopt);
  std::vector<ShardReport> shards;
  for (const std::uint64_t index : {0, 1}) {
    options.shard = Shard{index, 2};
    shards.push_back({"shard", check_text("claim c for a <= b holds a <= b by bound 400", options)});
    EXPECT_LT(shards.back().report.claims[0].exhaustive->cases, 401 * 201);
  }
  EXPECT_EQ(merge(shards).claims[0].exhaustive->cases, 401 * 201);
}

TEST(ClaimBound, IsOneWrittenNumber) {
  for (const auto& [hints, cause] : std::vector<std::pair<std::string, std::string>>{
           {"by bound n", "t.assay:1:35: error: `by bound` takes one number"},
           {"by bound -1", "from 0 up"},
           {"by bound 1, 000", "takes one number"},
           {"by bound 10^(10^10)", "too large"},
           {"by bound 5 by bound 6", "has a bound already"}}) {
    const std::string text = "claim c for n holds true " + hints;
    EXPECT_THAT([&] { check_text(text); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

TEST(Interruption, DuringTheProofLeavesTheCheckStanding) {
  CancelFlag cancel = false;
  CheckOptions options = quick_options();
  options.proof = true;
  options.cancel = &cancel;
  options.progress = [&](const Progress& progress) { cancel = progress.stage == "proof"; };
  const Report report = check_text("claim c for n holds n * n >= n claim later for n holds true", options);
  EXPECT_EQ(report.claims[0].verdict, Verdict::checked);
  EXPECT_THAT(report.claims[0].notes, ElementsAre(HasSubstr("cut short")));
  EXPECT_EQ(report.claims[1].verdict, Verdict::unknown);
  EXPECT_TRUE(report.interrupted);
}

TEST(Interruption, OfOneCallLeavesAnotherRunning) {
  CancelFlag cancel = false;
  CheckOptions options = quick_options(Integer(10).pow(12));
  options.cancel = &cancel;
  Verdict other = Verdict::unknown;
  options.progress = [&](const Progress& progress) {
    if (progress.stage == "exhaustive" && !cancel.exchange(true)) other = check_one("claim d for n holds true").verdict;
  };
  EXPECT_EQ(check_one("claim c for n holds len(digits(n, 10)) > 0", options).verdict, Verdict::unknown);
  EXPECT_EQ(other, Verdict::checked);
}

TEST(Warnings, NoMoveIsCalledUnusedByARunThatWasCutShort) {
  const std::string game = "game g(n) { move when n == 1 -> g(0) move when n > 1 -> g(n - 1) } ";
  CheckOptions options = quick_options();
  options.work = 10'000;
  EXPECT_THAT(check_text(game + "claim c holds g(10^9).losing", options).warnings, IsEmpty());
  EXPECT_THAT(check_text(game + "claim c holds g(10^9).losing claim d holds g(0).losing", options).warnings, IsEmpty());
  options = quick_options(std::nullopt);
  options.random = 0;
  options.time = std::chrono::milliseconds(200);
  EXPECT_THAT(check_text(game + "claim c for n holds g(0).losing", options).warnings, IsEmpty());
}

}  // namespace
}  // namespace assay::testing
