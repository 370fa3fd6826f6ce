// Plans written by hand, with no search. Each false theorem would follow from its plan if one side condition of a
// derivation were missing; the true one beside it shows that the plan is otherwise good.
// `[x][n // 100]` is x to the simplifier, and yet has no value from 100 up.
#include <assay/proof/backends/discharge.hpp>
#include <assay/proof/backends/smt_solver.hpp>
#include <assay/proof/kernel/methods/arithmetic.hpp>
#include <assay/proof/kernel/methods/exhaustion.hpp>
#include <assay/proof/kernel/methods/recurrence.hpp>
#include <assay/proof/kernel/methods/termination.hpp>
#include <assay/tests/proof/proving.hpp>

namespace assay::proof {
namespace {

using Plan = std::vector<Step>;

Step arithmetic_step(std::size_t depth = 0) { return {Method::arithmetic, 0, {lemmas_by_instances}, depth}; }
Plan on_moves(const Measure& measure = {"total"}, PositionSet positions = of_claim) {
  return {{Method::recurrence, 0, {positions}, 0, measure}, arithmetic_step()};
}
Plan by_induction(const Measure& measure, std::size_t depth = 1) {
  return {{Method::induction, 0, {}, depth, measure}};
}
Plan by_period(std::size_t start, std::size_t length, std::size_t checked) {
  return {{Method::periodicity, 0, {start, length, checked}}, arithmetic_step()};
}
Plan by_invariant(std::size_t depth) { return {{Method::invariant, 0, {}, depth}, arithmetic_step()}; }
Plan by_termination(Region region, const Measure& measure = {"total"}) {
  return {{Method::termination, 0, {region}, 0, measure}, arithmetic_step()};
}

/// Counts what it is asked, and passes it on if it accepts it.
class Counting final : public Decider {
 public:
  explicit Counting(bool is_willing) : is_willing_(is_willing) {}

  bool accepts(Term /*formula*/) const override { return is_willing_; }
  Answer decide(Term formula, std::uint64_t effort) override {
    scripts.push_back(script_for(formula).body);
    return solver_.decide(formula, effort);
  }
  const std::string& version() override { return solver_.version(); }

  std::vector<std::string> scripts;

 private:
  bool is_willing_;
  SmtSolver solver_{{}};
};

class Kernel : public ::testing::Test {
 protected:
  /// Whether the plan proves the text's last claim, with the others taken for proved.
  bool follows(const std::string& text, Plan plan, Finite finite = Finite::as_ranges) {
    const std::shared_ptr<const Program> program = load_text(text);
    Reference reference(*program, testing::prover_options().reference);
    for (Step& step : plan) step.splits.resize(3);
    std::vector<Proof> proofs;
    proofs.reserve(program->claims.size());
    Lemmas lemmas;
    for (const Claim* claim : program->claims) lemmas.push_back(&proofs.emplace_back(Proof{claim, finite, {plan}}));
    lemmas.pop_back();
    try {
      Discharger discharger({&unwilling_, &decider_}, {300'000, UINT64_MAX, 16});
      return discharger.check(reference, proofs.back(), lemmas).has_value();
    } catch (const Inexpressible&) {
      return false;
    }
  }

  /// The plan proves the text, and none of the variants in which one piece of it is replaced.
  void expect_only(const std::string& text, const Plan& plan,
                   const std::vector<std::pair<std::string, std::string>>& falsehoods) {
    EXPECT_TRUE(follows(text, plan)) << text;
    for (const auto& [from, to] : falsehoods) {
      const std::string changed = std::string(text).replace(text.rfind(from), from.size(), to);
      EXPECT_FALSE(follows(changed, plan)) << changed;
    }
  }

  Counting unwilling_{false};
  Counting decider_{true};
};

TEST_F(Kernel, AsksADeciderAboutWhatTheSimplifierClosed) {
  EXPECT_TRUE(follows("claim c for a, b holds (a + b)^2 == a^2 + 2 * a * b + b^2", {arithmetic_step()}));
  EXPECT_THAT(decider_.scripts, ::testing::ElementsAre(::testing::HasSubstr("(* (+ $x $x!2) (+ $x $x!2))")));
  EXPECT_THAT(unwilling_.scripts, ::testing::IsEmpty());
}

TEST_F(Kernel, WantsAWholePlan) {
  const std::string text = "game g(n) { move -> g(n - 1) }  claim c for n holds g(n).grundy == n % 2";
  EXPECT_TRUE(follows(text, on_moves()));
  EXPECT_FALSE(follows(text, {on_moves()[0]}));
  EXPECT_FALSE(follows(text, {}));
  EXPECT_FALSE(follows(text, {{Method::recurrence, 1, {of_claim}, 0, {"total"}}, arithmetic_step()}));
  EXPECT_FALSE(follows("claim c for k in 0..1, n holds k == 0", {arithmetic_step()}, Finite::by_cases));
}

TEST_F(Kernel, ArithmeticCoversEveryCaseAndWantsAValue) {
  expect_only("claim c for a >= 2, b in 1..a where 6 // a >= 0 holds a // b >= 1 and a >= 2", {arithmetic_step()},
              {{"a >= 2", "a >= 3"},
               {"a // b >= 1", "b < a"},
               {"a // b >= 1", "b > 1"},
               {"6 // a", "[0][a // 9]"},
               {"1..a", "1..a + [0][a // 9]"},
               {"a // b >= 1", "[true][b // 7]"},
               {"a // b >= 1", "a / 2 >= 1"}});
  expect_only("claim c for x in multisets(2, 1..9) holds x[0] <= x[1] and x[1] <= 9", {arithmetic_step()},
              {{"multisets", "lists"}, {"<= x[1]", "< x[1]"}, {"<= 9", "<= 8"}, {"x[1] <= 9", "x[2] == x[2]"}});
  expect_only(
      "claim c for n >= 2, x in multisets(n, 1..9) holds 1 <= x[0] <= x[1] <= 9", {arithmetic_step()},
      {{"multisets", "lists"}, {"<= x[1]", "< x[1]"}, {"<= 9", "<= 8"}, {"1 <=", "2 <="}, {"n >= 2", "n >= 1"}});
}

TEST_F(Kernel, UsesALemmaOnlyInItsDomain) {
  const std::string text = R"(game g(n) { move for t in 1..n -> g(n - t) }
      claim l for n >= 1 where n != 7 holds g(n).winning  claim c for n >= 8 holds g(n).winning using l)";
  expect_only(text, {arithmetic_step()}, {{"n >= 8", "n >= 7"}, {"n >= 8", "n in 0..3"}, {" using l", ""}});
  expect_only(text, {{Method::arithmetic, 0, {lemmas_quantified}}}, {{"n >= 8", "n in 0..3"}});
}

TEST_F(Kernel, RecurrenceWantsClosureValuesAndAFit) {
  expect_only("game g(n) { move -> g(n - 1) }  claim c for n >= 0 holds g(n).losing iff n % 2 == 0", on_moves(),
              {{"0 holds g(n).losing iff n % 2 == 0", "1 holds g(n).losing iff n % 2 == 1"},
               {"== 0", "== 1"},
               {"n % 2 == 0", "true"},
               {"n % 2 == 0", "false"},
               {"g(n).losing", "misere(g(n)).losing"},
               {"move ->", "move when [true][n // 100] ->"},
               {"move ->", "move when n % 2 == 1 -> g(n) move ->"}});
  expect_only("game g(n) { move -> g(n - 1) }  claim c for n holds misere(g(n)).losing iff n % 2 == 1", on_moves(),
              {{"== 1", "== 0"}});
  const std::string other = "game h(n) { move when n > 10^9 -> h(n) }  game g(n) { move -> g(n - 1)";
  expect_only(other + " }  claim c for n holds g(n).losing iff n % 2 == 0", on_moves(),
              {{"g(n - 1)", "g(n - 1) move when n % 2 == 1 -> h(n)"}});
}

TEST_F(Kernel, RecurrenceSaysNothingOutsideItsPositions) {
  expect_only(
      "game g(n) { move -> g(n - 2) }  claim c for n where n % 2 == 0 holds (g(n).losing iff n % 4 == 0) and true",
      on_moves(), {{"true", "g(n + 1).winning"}});
}

TEST_F(Kernel, RecurrenceKnowsTheMexAndRemoteness) {
  expect_only("game g(n) { move for t in 1..n -> g(n - t) }  claim c for n holds g(n).grundy == n", on_moves(),
              {{"== n", "== 2 * n"}, {"== n", "== min(n, 9)"}, {"== n", "== -n"}, {"== n", "== n + 1"}});
  expect_only("game g(n) { move -> g(n - 1) }  claim c for n holds misere(g(n)).grundy == 1 - n % 2", on_moves(),
              {{"1 - n % 2", "n % 2"}, {"1 - n % 2", "n + 1"}});
  expect_only(
      "game g(n) { move for t in 1..2 -> g(n - t) }  claim c for n holds g(n).remoteness == n // 3 * 2 + min(n % 3, 1)",
      on_moves(),
      {{"n // 3 * 2 + min(n % 3, 1)", "n"},
       {"n // 3 * 2 + min(n % 3, 1)", "(n + 1) // 2"},
       {"g(n).", "misere(g(n))."}});
  // The winner hurries, and the loser delays.
  expect_only(
      "game g(n) { move -> g(n - 1) move when n == 3 -> g(0) }  claim c for n where n <= 3 holds g(n).remoteness == if "
      "n == "
      "3 then 1 else n",
      on_moves(), {{"then 1", "then 3"}});
  expect_only(
      "game g(n) { move -> g(n - 1) move when n == 4 -> g(1) }  claim c for n where n <= 4 holds g(n).remoteness == if "
      "n == "
      "4 then 4 else n",
      on_moves(), {{"then 4", "then 2"}});
}

TEST_F(Kernel, RecurrenceAddsComponentsOnlyForGrundyValuesInNormalPlay) {
  expect_only(
      "game g(n) { move for l in 1..n - 1 -> g(l) + g(n - l) }  claim c for n >= 1 holds g(n).grundy == 1 - n % 2",
      on_moves(),
      {{"1 - n % 2", "min(n - 1, 1)"},
       {"g(n).grundy == 1 - n % 2", "misere(g(n)).grundy == n % 2 + (if n == 3 then 1 else 0)"},
       {"g(n - l)", "g(n - l) move when n == 4 -> g(4) + g(1) + g(2)"},
       {"grundy ==", "remoteness =="}});
}

TEST_F(Kernel, AMeasureIsWellFounded) {
  const std::string claim = " }  claim c for a, b holds g(a, b).losing iff a % 2 == 0";
  expect_only("game g(a, b) { move -> g(a - 1, b + 5)" + claim, on_moves({"x0", "x1"}),
              {{"b + 5)", "b + 5) move -> g(a + 1, b - 1)"}});
  EXPECT_FALSE(follows("game g(a, b) { move -> g(a + 1, b)" + claim, on_moves({"0-total"})));
  EXPECT_FALSE(follows("game g(a, b) { move -> g(a + 1, b)" + claim, on_moves({})));
}

TEST_F(Kernel, AWiderFormulaIsCheckedEverywhere) {
  const std::string text = R"(game g(a, b) { move for t in 1..a -> g(a - t, b)  move for t in 1..b -> g(a, b - t) }
      claim c for a <= b holds g(a, b).losing iff a == b)";
  expect_only(text, on_moves({"total"}, all_up_to_order), {{"a == b", "a == b and a != 9"}, {"1..a", "1..a - 1"}});
  EXPECT_FALSE(follows(text, on_moves({"total"}, of_claim_and_lemmas)));
  expect_only("game g(n) { move -> g(n - 1) }  claim c for n >= 3 holds g(n).grundy == n % 2",
              on_moves({"total"}, all_positions), {{"n % 2", "1 - n % 2"}});
}

TEST_F(Kernel, InductionAssumesOnlySmallerCasesOfTheClaim) {
  const std::string text = "def f(n) = if n == 0 then 0 else f(n - 1) + 2  claim c for n >= 0 holds f(n) == 2 * n";
  expect_only(text, by_induction({"total"}),
              {{"2 * n", "2 * n + 1"},
               {"f(n - 1) + 2", "f(n - 2) + 4"},
               {"f(n - 1) + 2", "f(n)"},
               {"0 holds f(n) == 2 * n", "40 holds f(n) == 2 * n + 1"}});
  EXPECT_FALSE(
      follows("def f(n) = if n < 0 then 0 else f(n + 1)  claim c for n holds f(n) == 7", by_induction({"0-total"})));
  EXPECT_FALSE(follows("claim c for n holds n < 100", by_induction({"0"})));
  EXPECT_FALSE(follows("claim c for n holds n > 0", by_induction({"total"})));
  expect_only(
      "process p(n) { stop when n == 0  step -> p(n - 1) }  claim c for n holds p(n).steps == n and p(n).final.n == 0",
      by_induction({"total"}), {{"== n", "== n + 1"}, {".n == 0", ".n == 1"}, {"p(n - 1)", "p(n - 2)"}});
}

TEST_F(Kernel, PeriodicityWantsTheTableAndTheShift) {
  const std::string text =
      "game g(n) { move for t in 1..2 -> g(n - t) }  claim c for n holds g(n + 3).grundy == g(n).grundy";
  expect_only(text, by_period(0, 3, 9),
              {{"g(n - t)", "g(n - t) move when n == 300 -> g(0)"},
               {"1..2", "1..2 when n != 301"},
               {"1..2", "1..3"},
               {"g(n - t)", "g(n - t) move when n > 5 and n % 3 == 1 -> g(n)"},
               {"1..2", "1..2 when [true][n // 300]"},
               {"n + 3", "n + 2"},
               {"g(n + 3).grundy == g(n).grundy", "g(n + 3).remoteness == g(n).remoteness"}});
  // The shift holds for any period, so only the table tells.
  const std::string period_two = std::string(text).replace(text.find("n + 3"), 5, "n + 2");
  for (const Plan& plan : {by_period(0, 2, 9), by_period(0, 0, 9), by_period(10, 2, 9), by_period(0, 2, 0)})
    EXPECT_FALSE(follows(period_two, plan));
  // A move that appears, or goes, for good beyond the table; and one to a heap before the period starts.
  for (const std::string move :
       {"move when n >= 300 -> g(n - 3)", "move when n < 300 -> g(n - 4)  move when n >= 300 -> g(n - 3)"})
    EXPECT_FALSE(follows(std::string(text).insert(text.find('}'), move), by_period(0, 3, 9))) << move;
  EXPECT_FALSE(follows("game g(n) { move -> g(n - 20) }  claim c for n holds g(n + 1).grundy == g(n).grundy",
                       by_period(0, 1, 9)));
  EXPECT_FALSE(
      follows("game g(n) { move -> g(n - 5) move when n == 4 -> g(0) }  claim c for n >= 5 holds g(n + 1).grundy == "
              "g(n).grundy",
              by_period(5, 1, 6)));
}

TEST_F(Kernel, PeriodicityWantsMovesThatLastAndGoDown) {
  // The second variant is true, but an induction on the heap does not show it.
  expect_only("game g(n) { move -> g(n - 1) }  claim c for n holds g(n + 2).grundy == g(n).grundy", by_period(0, 2, 8),
              {{"move ->", "move when n < 300 ->"}, {"-> g(n - 1)", "when n % 2 == 0 -> g(n + 1)"}});
}

TEST_F(Kernel, AnInvariantWantsStepsThatGoOnAndStayInside) {
  const std::string text =
      "process p(n) { stop when n == 5  step -> p(n + 2) }  claim c for n where n % 2 == 0 holds not p(n).ends";
  expect_only(text, by_invariant(1),
              {{"n == 5", "n == 10^9"},
               {"p(n + 2)", "p(if n == 10^9 then 5 else n + 2)"},
               {"n + 2", "n + 2 + [0][n // 10^9]"},
               {"step ->", "step when n != 10^9 ->"},
               {"n % 2 == 0", "n != 5"}});
  EXPECT_FALSE(
      follows("process p(n) { step when n < 10^9 -> p(n + 1) }  claim c for n holds not p(n).ends", by_invariant(0)));
}

TEST_F(Kernel, TerminationWantsSmallerCallsWithinTheRegion) {
  const std::string text = "def f(n) = if n == 0 then 0 else f(n - 1)  claim c for n holds f(n) == f(n)";
  expect_only(text, by_termination(over_naturals),
              {{"n - 1", "n"},
               {"n - 1", "n + 1"},
               {"n - 1", "n - 2"},
               {"then 0", "then 1 // n"},
               {"f(n) == f(n)", "f(n - 1) == f(n - 1)"}});
  EXPECT_FALSE(follows(text, by_termination(over_integers)));
  EXPECT_FALSE(follows("def f(n) = if n == 0 then 1 // n else f(n - 1)  claim c for n >= 1 holds f(n) == f(n)",
                       by_termination(over_positives)));
  expect_only("def f(n, k) = if n == 0 then 1 // k else f(n - 1, k)  claim c for n holds f(n, 1) == f(n, 1)",
              by_termination(over_naturals_but_constants), {{"n - 1, k", "n - 1, 0"}});
  expect_only("game g(n) { move when n > 1 -> g(n - 1) + g(n - 2) }  claim c for n holds g(n).losing or g(n).winning",
              by_termination(over_naturals), {{"g(n - 2)", "g(n)"}, {"n > 1", "n > 1 + [0][n // 99]"}});
}

TEST(FiniteChecks, WantACaseAndAValueInEach) {
  const auto outcome = [](const std::string& claim) {
    const std::shared_ptr<const Program> program = load_text("claim c for " + claim);
    Reference reference(*program, testing::prover_options().reference);
    return exhaust(reference, *program->claims[0], 10'000);
  };
  EXPECT_EQ(outcome("n in 0..9 holds n < 10"), Exhaustion::holds);
  EXPECT_EQ(outcome("n in 0..10^6 holds n >= 0"), Exhaustion::out_of_work);
  for (const char* claim : {"n in 0..9 holds n < 9", "n in 0..9 where n > 9 holds true",
                            "n in 0..9 holds 0 // (n - 9) == 0", "n holds true"})
    EXPECT_EQ(outcome(claim), Exhaustion::fails) << claim;
}

TEST(FiniteChecks, TakeOnlyACaseForAWitness) {
  const std::shared_ptr<const Program> program = load_text(
      "claim c for a >= 1, b in 2..4, e in [5, 7], s in subsets([1, 2, 3], 2), m in multisets(2, 1..3), l in lists(2) "
      "where 6 // (a - 9) != 6 holds true");
  Reference reference(*program, testing::prover_options().reference);
  const List good = {1, 2, 7, List{1, 3}, List{1, 3}, List{1, 0}};
  const auto is_case_with = [&](std::size_t slot, const Value& value) {
    List values = good;
    values[slot] = value;
    return is_case_of(reference, *program->claims[0], values);
  };
  EXPECT_TRUE(is_case_with(1, 2));
  EXPECT_TRUE(is_case_with(1, 4));
  for (const auto& [slot, value] : std::vector<std::pair<std::size_t, Value>>{{0, 0},
                                                                              {0, 9},
                                                                              {0, 10},
                                                                              {0, true},
                                                                              {1, 1},
                                                                              {1, 5},
                                                                              {2, 6},
                                                                              {3, List{3, 1}},
                                                                              {3, List{1}},
                                                                              {4, List{2, 1}},
                                                                              {4, List{0, 1}},
                                                                              {4, List{1, 4}},
                                                                              {5, List{0, -1}},
                                                                              {5, List{0}},
                                                                              {5, List{0, false}},
                                                                              {5, 0}}) {
    EXPECT_FALSE(is_case_with(slot, value)) << slot << ": " << value;
  }
  EXPECT_FALSE(is_case_of(reference, *program->claims[0], {1}));
}

}  // namespace
}  // namespace assay::proof
