// The translation and its simplifier against the reference, on random expressions, `def`s, games and processes.
#include <assay/proof/backends/smt_solver.hpp>
#include <assay/proof/kernel/terms/simplifier_check.hpp>
#include <assay/proof/kernel/translation/translator.hpp>
#include <assay/tests/proof/proving.hpp>

#include <random>
#include <set>
#include <utility>

namespace assay::proof {
namespace {

std::string filled(const std::string& pattern, int depth, std::mt19937& random);

std::string one_among(const std::vector<std::string>& choices, std::mt19937& random) {
  return choices[random() % choices.size()];
}

std::string random_text(char kind, int depth, std::mt19937& random) {
  // clang-format off
  static const std::map<char, std::vector<std::string>> leaves = {
      {'I', {"a", "b", "n", "a", "n", "0", "1", "2", "3", "6", "(-1)", "(-4)"}}, {'S', {"0", "1", "2", "3", "(n % 4)", "(a % 5 - 1)"}},
      {'B', {"(a < b)", "(n == 0)", "true"}}, {'L', {"[a, b, n]", "(a..b)", "(1..n)", "[n]", "(1..0)"}}};
  static const std::map<char, std::vector<std::string>> patterns = {
      {'I', {"(I + I)", "(I - I)", "(I * I)", "(I * S)", "(I // I)", "(I % I)", "(I / I)", "(I // 4)", "(I % 6)", "(I // -3)",
             "(I % -2)", "((2 * I + 1) % 4)", "((6 * I + I) // 4)", "((I * (n + 1) + I) // (n + 1))", "((I * n + I) % (n + 2))",
             "(I^S)", "(I xor I)", "(S xor I)", "abs(I)", "min(I, I)", "max(I, I, I)", "bit_and(I, S)", "bit_or(I, I)", "gcd(I, I)",
             "lcm(I, I)", "isqrt(I)", "binomial(I, S)", "factorial(S)", "fibonacci(S)", "popcount(I)", "bit_length(I)",
             "valuation(I, S)", "(if B then I else I)", "L[S]", "len(L)", "sum(L)", "product([I, I])", "min([I, I])", "first(L)",
             "last(L)", "mex([I, I, S])", "nim_sum([I, S])", "index_of([I, I, I], I)", "count(@ > I for @ in L)",
             "sum(@ * I for @ in L where @ % 2 == 1)", "max(@ + I for @ in 1..S)", "sum(sum(@) for @ in multisets(2, 0..S))",
             "sum(@[0] for @ in subsets([I, I, I], 2))", "(let @ = I; @ + @)"}},
      {'B', {"(I < I)", "(I >= I)", "(I == I)", "(I != I)", "(I <= I < I)", "(I in L)", "(I not in L)", "(L == L)", "(not B)",
             "(B and B)", "(B or B)", "(B implies B)", "(B iff B)", "all(@ >= I for @ in L)", "any(@ == I for @ in L)"}},
      {'L', {"[I, I]", "(S..I % 9)", "(L ++ L)", "L[S..S]", "reversed(L)", "sorted([I, I, I])", "replace(L, S, I)",
             "(if B then L else L)", "[@ - I for @ in L]", "[@ for @ in [I, I, I] where @ > I]"}}};
  // clang-format on
  const bool is_leaf = depth == 0 || kind == 'S' || random() % 5 == 0;
  return filled(one_among((is_leaf ? leaves : patterns).at(kind), random), depth, random);
}

/// In a pattern, I stands for an integer, B for a boolean, L for a list and S for a small integer.
std::string filled(const std::string& pattern, int depth, std::mt19937& random) {
  std::string text;
  for (const char letter : pattern) {
    if (std::string_view("IBLS").find(letter) != std::string_view::npos) {
      text += random_text(letter, depth - 1, random);
    } else {
      text += letter == '@' ? "v" + std::to_string(depth) : std::string(1, letter);
    }
  }
  return text;
}

struct RandomRules {
  /// The first of the declaration's lines, then those from which two are drawn, then its end.
  std::string opening;
  std::vector<std::string> lines;
  std::string closing;
  std::vector<std::string> questions;
};

// clang-format off
const std::vector<RandomRules> random_rules = {
    {"def f(n, a, b) = if n <= 0 then I else 0",
     {" + f(n - 1, I, b)", " + (if B then f(n - 2, b, a) else I)", " - f(n // 2, a, I) % 5", " + h(I, b, a)"},
     "\ndef h(n, a, b) = if B then I else I",
     {"f(n, a, b)", "f(a % 4, n, b) > b", "h(n, a, b)", "sum(f(k, a, b) for k in 0..n % 3)"}},
    {"game g(n, a, b) {",
     {" move when B -> g(n - 1, I % 3, b)", " move for t in 1..S -> g(n - t, a, b)", " move for t in 1..n when t % 2 == a -> g(n - t, b, a)",
      " move -> g(n - 2, a - 1, b)", " move for t in 1..n - 1 -> g(t - 1, a, b) + g(n - t - 1, 0, 1)", " move -> if B then g(n - 1, a, b) else g(n - 3, b, b)",
      " move when n > 1 -> h(n - 2)"},
     " }\ngame h(n) { move for t in 1..2 -> h(n - t) }",
     {"g(n, a % 3, b % 2).losing", "g(n, a, 1).winning", "g(n, a % 3, b % 2).grundy", "g(n, 1, b % 3).remoteness", "g(n, a % 3, b % 2).terminal",
      "misere(g(n, a % 2, 1)).losing", "misere(g(n, 1, b % 2)).grundy", "misere(g(n, a % 2, 0)).remoteness", "(g(n, a % 2, 1) + h(b % 4)).grundy",
      "(g(n, 1, 1) + h(b % 4)).losing", "g(n % 3, a % 2, b % 2) in g(n, a % 2, b % 2).options", "g(n, a, b).a"}},
    {"process p(n, a, b) { stop when n <= 0 stop when B and a == 1",
     {" step when B -> p(n - 1, I % 5, b)", " step when a > b -> p(n, b, a)", " step when n % 3 == 0 -> p(n, (a + 1) % 3, b)", " step when B -> p(n - 2, a, I % 4)"},
     " }",
     {"p(n, a, b).ends", "p(n, a, b).steps", "p(n, a, b).stopped", "p(n, a, b).after(2).a", "p(n, a, b).after(1) == p(n - 1, a, b)",
      "p(n, a, b).after(3).stopped", "p(n, a, b).final.n", "p(n, a, b).after(a % 3).b"}}};
// clang-format on

/// An expression in the integers a and b and the natural number n, translated before they have values.
class Translated {
 public:
  explicit Translated(const std::string& text, const std::string& rules = "")
      : program_(load_query({text, "a, b, n", {"rules.assay"}}, [&](const std::string&) { return rules; })),
        reference_(*program_, testing::prover_options().reference),
        translator(reference_, &log) {
    variables = {store().integer("a"), store().integer("b"), store().natural("n")};
    Frame frame{{scalar(variables[0]), scalar(variables[1]), scalar(variables[2])}};
    frame.slots.resize(program_->claims[0]->slots);
    needs = translator.needs_of([&] { term = translator.term(program_->claims[0]->body, frame); });
  }

  Store& store() { return translator.store(); }

  std::optional<Value> expected(List values) {
    values.resize(program_->claims[0]->slots);
    return reference_.evaluate(program_->claims[0]->body, values, 1'000'000).value;
  }

  Terms numbers(const List& values) {
    Terms terms;
    for (const Value& value : values) terms.push_back(store().number(value.integer()));
    return terms;
  }

  /// An application of constants has its value as its fact.
  Term at(Term formula, const List& values) {
    Rewriter rewriter(store(), variables, numbers(values));
    rewriter.adjust_applications([&](Term application) {
      const Term fact = application->symbol->facts(application);
      const Term value = fact->kind == Kind::is_zero ? application - fact->operands[0] : application;
      return value.is_number() ? value : application;
    });
    return rewriter(formula);
  }

 private:
  std::shared_ptr<const Program> program_;
  Reference reference_;

 public:
  SimplifierLog log;
  Translator translator;
  Terms variables;
  Term needs;
  Term term;
};

List random_values(std::mt19937& random) {
  const auto below = [&](int end) { return static_cast<int>(random() % end); };
  return {below(15) - 7, below(15) - 7, below(8)};
}

TEST(Translation, AgreesWithTheReferenceOnRandomExpressions) {
  std::mt19937 random(1);
  SmtSolver solver({});
  std::size_t compared = 0;
  std::size_t solved = 0;
  for (int round = 0; round < 300; ++round) {
    const std::string text = random_text(round % 2 == 0 ? 'I' : 'B', 1 + round % 3, random);
    Translated expression(text);
    for (int draw = 0; draw < 8; ++draw) {
      const List values = random_values(random);
      SCOPED_TRACE(text + " at " + Value(values).str());
      const std::optional<Value> expected = expression.expected(values);
      const Term agrees = expected ? equal(expression.term, symbolic(expression.store(), *expected).term) : Term();
      Term claim = expected ? expression.needs && agrees : !expression.needs;
      if (expected && expression.translator.approximate) claim = implies(expression.needs, agrees);
      const Term settled = expression.at(claim, values);
      ASSERT_FALSE(settled.is_false());
      compared += settled.is_true() ? 1 : 0;
      if (draw > 0 || !applications_in(claim).empty()) continue;
      // The same question as text, which the simplifier has not settled.
      const Term here = all_equal(expression.store(), expression.variables, expression.numbers(values));
      const Answer answer = solver.decide(implies(here, claim), 100'000);
      ASSERT_NE(answer.outcome, Answer::Outcome::falsified);
      solved += answer.outcome == Answer::Outcome::valid ? 1 : 0;
    }
  }
  EXPECT_GT(compared, 2000U);
  EXPECT_GT(solved, 150U);
}

/// The laws of a ground formula's applications, unfolded twice, and the facts of those that they lead to.
Term laws_behind(Term formula) {
  Terms laws;
  std::set<Term> seen;
  Terms fresh = {formula};
  for (int round = 0; round < 5; ++round) {
    const Terms applications = applications_in(conjunction(formula.store(), std::exchange(fresh, {})));
    for (const Term application : applications) {
      if (!application->variables.empty() || !seen.insert(application).second) continue;
      if (application->symbol->facts) fresh.push_back(application->symbol->facts(application));
      if (application->symbol->unfolding && round < 2) fresh.push_back(application->symbol->unfolding(application));
    }
    laws.insert(laws.end(), fresh.begin(), fresh.end());
  }
  return conjunction(formula.store(), laws);
}

class TranslationOfRules : public ::testing::TestWithParam<std::size_t> {};

/// The facts of a constant come from the reference, so a false law or a wrong translation contradicts them.
TEST_P(TranslationOfRules, AgreesWithTheReference) {
  const RandomRules& kind = random_rules[GetParam()];
  std::mt19937 random(1);
  SmtSolver solver({});
  std::size_t implied = 0;
  for (std::size_t round = 0; round < 60; ++round) {
    std::string pattern = kind.opening;
    for (int line = 0; line < 2; ++line) pattern += one_among(kind.lines, random);
    const std::string rules = filled(pattern + kind.closing, 1 + static_cast<int>(round % 2), random);
    const std::string& question = kind.questions[round % kind.questions.size()];
    Translated expression(question, rules);
    for (int draw = 0; draw < 3; ++draw) {
      List values = random_values(random);
      values[2] = values[2].integer() % 6;
      SCOPED_TRACE(::testing::Message() << rules << "\n" << question << " at " << Value(values));
      const std::optional<Value> expected = expression.expected(values);
      Rewriter there(expression.store(), expression.variables, expression.numbers(values));
      const Term needs = there(expression.needs);
      const Term agrees = expected ? equal(there(expression.term), symbolic(expression.store(), *expected).term)
                                   : expression.store().truth(false);
      const Term claim = implies(needs, agrees);
      const Term laws = laws_behind(claim);
      ASSERT_NE(solver.decide(!(laws && claim), 200'000).outcome, Answer::Outcome::valid);
      if (expected && solver.decide(implies(laws, needs && agrees), 200'000).outcome == Answer::Outcome::valid)
        ++implied;
    }
  }
  EXPECT_GT(implied, 90U);
}

INSTANTIATE_TEST_SUITE_P(DefsGamesAndProcesses, TranslationOfRules, ::testing::Values(0, 1, 2));

TEST(Simplifier, TakesOnlyStepsThatZ3Confirms) {
  std::mt19937 random(2);
  SmtSolver solver({});
  std::size_t confirmed = 0;
  for (int round = 0; round < 200; ++round) {
    const std::string text = random_text(round % 2 == 0 ? 'I' : 'B', 1 + round % 3, random);
    const Translated expression(text);
    const Answer::Outcome outcome = solver.decide(SimplifierCheck(expression.log).formula(), 1'000'000).outcome;
    ASSERT_NE(outcome, Answer::Outcome::falsified) << text;
    confirmed += outcome == Answer::Outcome::valid ? 1 : 0;
  }
  EXPECT_GT(confirmed, 195U);
}

TEST(Simplifier, IsCaughtInAWrongStepOrBound) {
  Store store;
  const Term n = store.natural("n");
  const Term a = store.integer("a");
  const Term yes = store.truth(true);
  const Term misjudged = store.intern({.kind = Kind::minimum, .operands = {a, n}, .least = Integer(0)});
  const Symbol symbol{"f"};
  SmtSolver solver({});
  const auto outcome_of = [&](const Simplification& step) {
    return solver.decide(SimplifierCheck(SimplifierLog{step}).formula(), 100'000).outcome;
  };
  EXPECT_EQ(outcome_of({Kind::is_natural, {maximum(a, n)}, yes}), Answer::Outcome::valid);
  for (const Simplification& step :
       SimplifierLog{{Kind::is_natural, {a}, yes},
                     {Kind::is_natural, {n - 1}, yes},
                     {Kind::is_natural, {misjudged}, yes},
                     {Kind::is_zero, {store.apply(symbol, {a}) - store.apply(symbol, {n})}, yes},
                     {Kind::sum, {a, n}, a, {1, 1}},
                     {Kind::product, {a + 1, a + 1}, a * a + 1},
                     {Kind::remainder, {a * 3, store.number(2)}, store.number(0)},
                     {Kind::remainder, {n, store.number(2)}, n},
                     {Kind::quotient, {n + 1, store.number(2)}, quotient(n, 2)},
                     {Kind::conjunction, {is_zero(a), !is_zero(n)}, !yes}}) {
    EXPECT_EQ(outcome_of(step), Answer::Outcome::falsified)
        << script_for(SimplifierCheck(SimplifierLog{step}).formula()).body;
  }
}

TEST(Translation, StatesOnlyTrueLaws) {
  for (const std::string text :
       {"a^b", "popcount(a)", "bit_length(a)", "bit_and(a, b)", "isqrt(a)", "gcd(a, b)", "factorial(a)", "fibonacci(a)",
        "binomial(a, b)", "valuation(a, b)", "sum(k * b for k in 2..a)", "product(k - b for k in 1..a)",
        "count(k % 3 == b for k in 0..a)"}) {
    Translated expression(text);
    const Term application = applications_in(expression.term).back();
    Term laws = application->symbol->facts(application);
    if (application->symbol->unfolding) laws = laws && application->symbol->unfolding(application);
    for (int a = -2; a <= 8; ++a) {
      for (int b = -2; b <= 4; ++b)
        EXPECT_TRUE(expression.at(laws, {a, b, 0}).is_true()) << text << " at " << a << ", " << b;
    }
  }
}

TEST(Split, HasEachCaseExactlyOnce) {
  Store store;
  const Term x = store.natural("x");
  const Term y = store.natural("y");
  SmtSolver solver({});
  const Split split{1, 3};
  for (const int wanted : {0, 1, 5, 12}) {
    const Term formula = !(is_zero(x - wanted) && is_zero(y - 3));
    std::vector<std::vector<Integer>> found;
    for (std::size_t index = 0; index < count_cases(formula, split); ++index) {
      const SplitCase one(formula, split, index);
      const Answer answer = solver.decide(one.formula(), 100'000);
      if (answer.outcome != Answer::Outcome::valid) found.push_back(one.values_in(answer.model));
    }
    EXPECT_EQ(found, (std::vector<std::vector<Integer>>{{wanted, 3}}));
  }
}

}  // namespace
}  // namespace assay::proof
