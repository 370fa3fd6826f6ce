#include <assay/core/errors.hpp>
#include <assay/language/dependencies.hpp>
#include <assay/model/model.hpp>
#include <assay/oracles/reference.hpp>
#include <assay/properties/crosscheck/comparer.hpp>
#include <assay/properties/crosscheck/crosscheck.hpp>
#include <assay/properties/crosscheck/grammar.hpp>
#include <assay/properties/crosscheck/sweeps.hpp>
#include <assay/tests/support/checking.hpp>
#include <assay/tests/support/scratch.hpp>

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <set>

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

/// Given a true result with its expression and variables, returns the one to give instead.
using Tamper = std::function<Value(const Expr& expr, std::span<const Value> frame, const Value& truth)>;

class TamperedModel final : public Engine {
 public:
  TamperedModel(std::unique_ptr<Engine> model, Tamper tamper) : model_(std::move(model)), tamper_(std::move(tamper)) {}

  Value evaluate(const Expr& expr, std::span<const Value> frame, Budget& budget) override {
    return tamper_(expr, frame, model_->evaluate(expr, frame, budget));
  }
  Value answer(const Question& question, Budget& budget) override { return model_->answer(question, budget); }
  void observe(Observer observer) override { model_->observe(std::move(observer)); }
  std::vector<const Transition*> applied_moves() const override { return model_->applied_moves(); }

 private:
  std::unique_ptr<Engine> model_;
  Tamper tamper_;
};

/// Adds 2 to the period of every penny game with more than 2^40 players, however it is asked.
class WrongFarOut final : public Engine {
 public:
  explicit WrongFarOut(const Program& program) : model_(make_model(program)) {}

  Value evaluate(const Expr& expr, std::span<const Value> frame, Budget& budget) override {
    if (expr.op != Op::attribute || expr.attribute != Attribute::period) return model_->evaluate(expr, frame, budget);
    const Question question{model_->evaluate(expr.operands[0], frame, budget), Attribute::period};
    Value period = answer(question, budget);
    if (observer_) observer_(question, period);
    return period;
  }
  Value answer(const Question& question, Budget& budget) override {
    const Value truth = model_->answer(question, budget);
    const bool is_far = question.subject.state().instance.parameters[0].integer() > Integer(1) << 40;
    return question.attribute == Attribute::period && is_far ? Value(truth.integer() + 2) : truth;
  }
  void observe(Observer observer) override { observer_ = std::move(observer); }
  std::vector<const Transition*> applied_moves() const override { return {}; }

 private:
  std::unique_ptr<Engine> model_;
  Observer observer_;
};

CheckOptions only_part(const std::string& name, std::optional<Integer> bound, std::uint64_t random = 0) {
  CheckOptions options;
  options.only = {name};
  options.bound = std::move(bound);
  options.random = random;
  return options;
}

CheckOptions tampered(CheckOptions options, const Tamper& tamper, std::optional<Route> only_route = std::nullopt) {
  options.model = [=](const Program& program, Route route, ExternSolvers* solvers) -> std::unique_ptr<Engine> {
    if (only_route && route != only_route) return make_model(program, route, solvers);
    return std::make_unique<TamperedModel>(make_model(program, route, solvers), tamper);
  };
  return options;
}

Tamper one_more(Attribute attribute, const std::function<bool(std::span<const Value>)>& where) {
  return [=](const Expr& expr, std::span<const Value> frame, const Value& truth) {
    return expr.op == Op::attribute && expr.attribute == attribute && where(frame) ? Value(truth.integer() + 1) : truth;
  };
}

ClaimResult sole_result(const CheckOptions& options) { return crosscheck({}, {}, options).claims.at(0); }

TEST(Crosscheck, CountsWhatItCompared) {
  const ClaimResult result = sole_result(only_part("tokens_three_players", 3, 200));
  EXPECT_EQ(result.verdict, Verdict::checked);
  EXPECT_TRUE(result.passed);
  EXPECT_EQ(result.exhaustive->bound, Integer(3));
  EXPECT_EQ(result.exhaustive->cases, 64);
  EXPECT_EQ(result.random->cases, 60);
  EXPECT_GT(result.random->bits, 600);
}

TEST(Crosscheck, FindsTheSmallestDifferenceAndItsCommand) {
  const Tamper from_seven = one_more(Attribute::steps, [](auto frame) { return frame[0].integer() >= 7; });
  const Report report = crosscheck({}, {}, tampered(only_part("pennies_games", 50), from_seven));
  EXPECT_EQ(exit_code(report), ExitCode::inconsistent);
  const Counterexample& found = *report.claims.at(0).counterexample;
  EXPECT_EQ(text_of(found.values), "n = 9");
  EXPECT_TRUE(found.smallest);
  EXPECT_EQ(text_of(found.sides), "by the reference = 24, by the model (route auto) = 25");
  EXPECT_EQ(found.command,
            "assay eval 'let n = 9; pennies(n).steps' --engine reference; "
            "assay eval 'let n = 9; pennies(n).steps' --engine model --route auto");
}

TEST(Crosscheck, ComparesEachRoute) {
  for (const Route route : {Route::table, Route::formula, Route::automatic}) {
    const Tamper always = one_more(Attribute::grundy, [](auto /*frame*/) { return true; });
    const ClaimResult result = sole_result(tampered(only_part("slow_nim_sums", 1), always, route));
    EXPECT_EQ(result.verdict, Verdict::disagreement);
    EXPECT_THAT(result.message, HasSubstr("route " + std::string(name_of(route))));
  }
}

TEST(Crosscheck, ShrinksADifferenceInARandomCase) {
  const Tamper large = one_more(Attribute::steps, [](auto frame) { return frame[0].list()[1].integer() >= 37; });
  const ClaimResult result = sole_result(tampered(only_part("tokens_two_players", 2, 300), large));
  ASSERT_EQ(result.verdict, Verdict::disagreement);
  EXPECT_EQ(text_of(result.counterexample->values), "x = [0, 37]");
  EXPECT_FALSE(result.counterexample->smallest);
}

TEST(Crosscheck, HoldsTheModelToTheLawsBeyondTheReference) {
  CheckOptions options = only_part("pennies_games", 5, 100);
  options.work = 20'000;
  options.model = [](const Program& program, Route, ExternSolvers*) { return std::make_unique<WrongFarOut>(program); };
  const ClaimResult result = sole_result(options);
  ASSERT_EQ(result.verdict, Verdict::disagreement);
  EXPECT_THAT(result.message, HasSubstr("law"));
  EXPECT_EQ(result.counterexample->values.at(0).value.integer().bits(), 41);
}

TEST(Crosscheck, AnErrorOrACrashOnOneSideIsADifference) {
  const Tamper no_value = [](const Expr&, std::span<const Value>, const Value&) -> Value { throw NoValue("planted"); };
  const Tamper crash = [](const Expr&, std::span<const Value>, const Value&) -> Value {
    throw std::logic_error("planted");
  };
  for (const Tamper& tamper : {no_value, crash}) {
    const ClaimResult result = sole_result(tampered(only_part("pennies_games", 3), tamper));
    ASSERT_EQ(result.verdict, Verdict::disagreement);
    EXPECT_THAT(result.counterexample->explanation.at(0), HasSubstr("planted"));
  }
}

TEST(Crosscheck, NarrowsARandomExpressionToTheFaultyOperator) {
  // Whatever holds a product is wrong, as it would be if products were.
  const Tamper products = [](const Expr& expr, std::span<const Value>, const Value& truth) {
    return truth.is_integer() && expr.span.text().find(" * ") != std::string::npos ? truth.integer() + 1 : truth;
  };
  const ClaimResult result = sole_result(tampered(only_part("expressions", std::nullopt, 50), products));
  ASSERT_EQ(result.verdict, Verdict::disagreement);
  EXPECT_THAT(result.message, ::testing::ContainsRegex("on `\\(?[^ ]+ \\* [^ ]+\\)?`"));
  EXPECT_THAT(result.counterexample->command, HasSubstr("--with -"));
}

TEST(Crosscheck, ComparesWholeChecksAndTables) {
  const Tamper flips = [](const Expr& expr, std::span<const Value> frame, const Value& truth) {
    const bool is_the_claim = truth.is_boolean() && expr.span.text().find("slow_nim") != std::string::npos;
    return is_the_claim && frame[3].integer() == 0 ? Value(!truth.boolean()) : truth;
  };
  const ClaimResult in_a_check = sole_result(tampered(only_part("recurrences", std::nullopt, 25), flips));
  ASSERT_EQ(in_a_check.verdict, Verdict::disagreement);
  EXPECT_THAT(in_a_check.message, HasSubstr("a first counterexample at a = 0, c = 0, d = 0, b = 0"));
  EXPECT_THAT(in_a_check.counterexample->command, HasSubstr("| assay check - "));

  const Tamper every_row = [](const Expr& expr, std::span<const Value>, const Value& truth) {
    return truth.is_integer() && expr.span.source->path() == "<expression>" ? truth.integer() + 1 : truth;
  };
  const ClaimResult in_a_table = sole_result(tampered(only_part("sweeps", std::nullopt, 1000), every_row));
  ASSERT_EQ(in_a_table.verdict, Verdict::disagreement);
  EXPECT_THAT(in_a_table.message, HasSubstr("in a table"));
}

TEST(Crosscheck, ASweepComparesEveryCaseOfItsLastLayer) {
  const crosschecks::ProbeSet subject{.binders = "a <= b", .probes = {{"a <= b"}}, .swept_to = 3};
  for (const int wrong : {0, 1, 2, 3, 4}) {
    const Tamper flips = [&](const Expr& /*expr*/, std::span<const Value> frame, const Value& truth) {
      return truth.is_boolean() && frame[0].integer() == wrong && frame[1].integer() == 3 ? Value(false) : truth;
    };
    Counterexample difference;
    EXPECT_EQ(crosschecks::compare_sweeps(subject, tampered({}, flips), {}, difference).status,
              wrong <= 3 ? Status::inconsistent : Status::holds);
  }
}

TEST(Crosscheck, WhatWasNotComparedIsUnknown) {
  const Tamper refuses = [](const Expr&, std::span<const Value> frame, const Value& truth) {
    if (frame[0].integer() == 4) throw LimitReached("planted");
    return truth;
  };
  const ClaimResult cut_short = sole_result(tampered(only_part("pennies_games", 9), refuses));
  EXPECT_EQ(cut_short.verdict, Verdict::unknown);
  EXPECT_EQ(cut_short.exhaustive->bound, Integer(3));
  EXPECT_EQ(sole_result(only_part("pennies_games", 0)).verdict, Verdict::unknown);
  EXPECT_EQ(sole_result(only_part("expressions", std::nullopt, 0)).verdict, Verdict::unknown);
}

TEST(Crosscheck, GeneratedPartsRunTheCasesAskedForUnderAClock) {
  CheckOptions options = only_part("expressions", std::nullopt, 5);
  options.time = std::chrono::minutes(10);
  const ClaimResult result = sole_result(options);
  EXPECT_EQ(result.verdict, Verdict::checked);
  EXPECT_EQ(result.random->cases + result.random->skipped, 5);
}

TEST(Crosscheck, ARandomCaseThatTheModelRefusesIsSkipped) {
  const Tamper refuses = [](const Expr&, std::span<const Value>, const Value&) -> Value {
    throw LimitReached("planted");
  };
  const ClaimResult result = sole_result(tampered(only_part("pennies_games", 3, 100), refuses));
  // An attribute without a value is still compared.
  EXPECT_GT(result.random->skipped, 0);
  EXPECT_EQ(result.random->cases + result.random->skipped, 30);
}

TEST(Crosscheck, AUsersRulesGoAsFarAsTheyCanButMustStart) {
  const Scratch scratch;
  const std::string path = scratch.write("mine.assay", "process fall(n) { step when n > 0 -> fall(n - 1) }");
  const auto refusing_from = [&](int size) {
    const Tamper refuses = [size](const Expr&, std::span<const Value> frame, const Value& truth) {
      if (frame[0].integer() >= size) throw LimitReached("planted");
      return truth;
    };
    return crosscheck({}, {path}, tampered(only_part("fall", std::nullopt), refuses)).claims.at(0);
  };
  EXPECT_EQ(refusing_from(4).verdict, Verdict::checked);
  EXPECT_EQ(refusing_from(4).exhaustive->bound, Integer(3));
  EXPECT_THAT(refusing_from(0).message, HasSubstr("planted"));
  EXPECT_THAT(refusing_from(4).title.value_or(""), ::testing::Not(HasSubstr("where the reference has an answer")));
}

TEST(Crosscheck, AModelThatTakesNoFastPathDoesNotPass) {
  CheckOptions options = only_part("batched_systems", std::nullopt);
  EXPECT_EQ(sole_result(options).verdict, Verdict::checked);
  options.model = [](const Program& program, Route, ExternSolvers* solvers) {
    return make_reference(program, solvers);
  };
  EXPECT_THAT(sole_result(options).message, HasSubstr("took no fast path"));
}

TEST(Crosscheck, AModelThatIgnoresALimitDiffers) {
  struct Unlimited final : Engine {
    explicit Unlimited(const Program& program) : model(make_model(program)) {}
    Value evaluate(const Expr& expr, std::span<const Value> frame, Budget& /*budget*/) override {
      Budget generous;
      return model->evaluate(expr, frame, generous);
    }
    Value answer(const Question& question, Budget& budget) override { return model->answer(question, budget); }
    void observe(Observer /*observer*/) override {}
    std::vector<const Transition*> applied_moves() const override { return {}; }
    std::unique_ptr<Engine> model;
  };
  CheckOptions options = only_part("limits", std::nullopt);
  EXPECT_EQ(sole_result(options).verdict, Verdict::checked);
  options.model = [](const Program& program, Route, ExternSolvers*) { return std::make_unique<Unlimited>(program); };
  EXPECT_EQ(outcome_of(sole_result(options)), "disagreement at far = 1");
}

TEST(Crosscheck, PastTheReferenceTheModelsTwoWaysAreCompared) {
  const Tamper always = one_more(Attribute::remoteness, [](auto /*frame*/) { return true; });
  EXPECT_THAT(sole_result(tampered(only_part("slow_nim_formulas", std::nullopt), always)).message,
              HasSubstr("and the model by another way differ"));
}

TEST(Crosscheck, StopsAtTheFirstDifferenceUnlessAllAreWanted) {
  CheckOptions options =
      tampered(only_part("tokens_one_player", 2), one_more(Attribute::steps, [](auto) { return true; }));
  options.only.emplace_back("tokens_two_players");
  EXPECT_EQ(crosscheck({"tokens"}, {}, options).claims.size(), 1);
  options.all = true;
  EXPECT_EQ(crosscheck({"tokens"}, {}, options).claims.size(), 2);
}

TEST(Crosscheck, ReportsWhatItHasAfterAnInterrupt) {
  CheckOptions options = only_part("pennies_games", 1'000'000);
  options.progress = [](const Progress& progress) {
    if (progress.cases > 50) request_interrupt();
  };
  const Report report = crosscheck({}, {}, options);
  clear_interrupt();
  EXPECT_TRUE(report.interrupted);
  EXPECT_EQ(report.claims.at(0).verdict, Verdict::unknown);
  EXPECT_GT(report.claims.at(0).exhaustive->bound, Integer(50));
}

TEST(Crosscheck, ProbesEveryFunctionAndAttribute) {
  std::set<Builtin> functions;
  std::set<Attribute> attributes;
  for (const crosschecks::CrosscheckPart& part : crosschecks::built_in_parts()) {
    if (part.generator) continue;
    const crosschecks::Comparer comparer(part.probe_set, {});
    for_each_node(comparer.query().body, [&](const Expr& node) {
      if (node.op == Op::builtin) functions.insert(node.builtin);
      if (node.op == Op::attribute) attributes.insert(node.attribute);
    });
  }
  EXPECT_EQ(functions.size(), builtin_signatures().size());
  EXPECT_EQ(attributes.size(), attribute_signatures().size());
}

TEST(Crosscheck, StopsWhenItIsCancelled) {
  CancelFlag cancel = false;
  CheckOptions options = only_part("pennies_games", 1'000'000);
  options.cancel = &cancel;
  options.progress = [&](const Progress& progress) { cancel = cancel || progress.cases > 50; };
  const Report report = crosscheck({}, {}, options);
  EXPECT_TRUE(report.interrupted);
  EXPECT_EQ(report.claims.at(0).verdict, Verdict::unknown);
}

TEST(Crosscheck, TakesTheGamesAndProcessesOfAFile) {
  const Scratch scratch;
  const std::string path = scratch.write("mine.assay", R"(
    game heaps(x, most) { move for i in 0..len(x) - 1, t in 1..most -> heaps(replace(x, i, x[i] - t), most) }
    process fall(n) { step when n > -2 -> fall(n - 1) })");
  CheckOptions options;
  options.bound = 1;
  options.random = 0;
  std::vector<std::string> names;
  for (const ClaimResult& result : crosscheck({}, {path}, options).claims) {
    EXPECT_EQ(result.verdict, Verdict::checked) << result.message;
    names.push_back(result.name);
  }
  EXPECT_THAT(names, ::testing::ElementsAre("heaps", "heaps_sums", "fall", "fall_negative"));
  const Report faulty =
      crosscheck({"fall"}, {path}, tampered(options, one_more(Attribute::steps, [](auto) { return true; })));
  EXPECT_THAT(faulty.claims.at(0).counterexample->command, HasSubstr("--with " + path));
}

TEST(Crosscheck, GivesAUsersRulesListsOfUpToFourElements) {
  const Scratch scratch;
  const std::string path =
      scratch.write("mine.assay", "game drop(x) { move when len(x) > 0 -> drop(x[1..len(x) - 1]) }");
  EXPECT_EQ(crosscheck({}, {path}, only_part("drop", 1)).claims.at(0).exhaustive->cases, 1 + 2 + 4 + 8 + 16);
}

TEST(Crosscheck, RefusesWhatItDoesNotKnow) {
  const Scratch scratch;
  EXPECT_THROW(crosscheck({"chess"}, {}, {}), InputError);
  EXPECT_THROW(crosscheck({"tokens"}, {}, only_part("pennies_games", 1)), InputError);
  EXPECT_THROW(crosscheck({}, {scratch.write("empty.assay", "def f = 1")}, {}), InputError);
}

TEST(Crosscheck, ThePreludeStatesTheReferencesRules) {
  CheckOptions options = only_part("pennies_prelude", 3);
  options.only.insert(options.only.end(), {"tokens_prelude", "slow_nim_prelude"});
  EXPECT_EQ(exit_code(crosscheck({}, {}, options)), ExitCode::passed);
}

TEST(Crosscheck, TheEnginesAgreeOnRandomRulesAndExpressions) {
  rc::detail::TestParams few;
  few.seed = 1;
  few.maxSuccess = 3;
  const auto agree = [](std::uint32_t seed) {
    CheckOptions options = only_part("generated_games", std::nullopt, 25);
    options.only.insert(options.only.end(), {"generated_processes", "expressions"});
    options.seed = seed;
    for (const ClaimResult& result : crosscheck({}, {}, options).claims) {
      if (!result.passed) RC_FAIL(result.message + (result.counterexample ? result.counterexample->command : ""));
    }
  };
  const rc::detail::TestResult result = rc::detail::checkTestable(agree, rc::detail::TestMetadata{}, few);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << result.get<rc::detail::FailureResult>().description;
}

TEST(Grammar, FillsInSymbolsRangesAndNames) {
  const crosschecks::Grammar grammar = {{"SUM", {"0", "<SUM> + <SUM>"}}, {"name", {"none"}}};
  EXPECT_EQ(crosschecks::generate(grammar, "<SUM> < <-7..-7> <= <@v>", 0, 1, 1), "0 < -7 <= v0");
  std::set<std::string> texts;
  for (std::uint64_t stream = 0; stream < 40; ++stream) {
    texts.insert(crosschecks::generate(grammar, "<SUM>, <name +v:name>, <name>", 1, 1, stream));
  }
  EXPECT_THAT(texts,
              ::testing::UnorderedElementsAre("0, none, none", "0, v0, none", "0 + 0, none, none", "0 + 0, v0, none"));
}

TEST(Grammar, OnlySymbolsInCapitalsAreHeldToTheDepth) {
  const crosschecks::Grammar grammar = {{"SUM", {"0", "1"}}, {"leaf", {"a", "b"}}};
  const auto texts_at = [&](int depth) {
    std::set<std::string> texts;
    for (std::uint64_t stream = 0; stream < 40; ++stream)
      texts.insert(crosschecks::generate(grammar, "<SUM><leaf>", depth, 1, stream));
    return texts;
  };
  EXPECT_THAT(texts_at(0), ::testing::ElementsAre("0a", "0b"));
  EXPECT_THAT(texts_at(1), ::testing::ElementsAre("0a", "0b", "1a", "1b"));
}

}  // namespace
}  // namespace assay::testing
