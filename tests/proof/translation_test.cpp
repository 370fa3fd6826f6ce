// The translation and its simplifier against the reference, on random expressions.
#include <assay/proof/backends/smt_solver.hpp>
#include <assay/proof/kernel/terms/split.hpp>
#include <assay/proof/kernel/translation/translator.hpp>
#include <assay/tests/proof/proving.hpp>

#include <random>

namespace assay::proof {
namespace {

/// In a pattern, I stands for an integer, B for a boolean, L for a list and S for a small integer.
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
  const std::vector<std::string>& choices =
      (depth == 0 || kind == 'S' || random() % 5 == 0 ? leaves : patterns).at(kind);
  std::string text;
  for (const char letter : choices[random() % choices.size()]) {
    if (leaves.contains(letter)) {
      text += random_text(letter, depth - 1, random);
    } else {
      text += letter == '@' ? "v" + std::to_string(depth) : std::string(1, letter);
    }
  }
  return text;
}

/// An expression in the integers a and b and the natural number n, translated before they have values.
class Translated {
 public:
  explicit Translated(const std::string& text)
      : program_(load_query({text, "a, b, n"})),
        reference_(*program_, testing::prover_options()),
        translator(reference_) {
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
  Solver solver({});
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
      const Answer answer = solver.ask(SplitCase(implies(here, claim), {}, 0).script(), 100'000);
      ASSERT_NE(answer.outcome, Answer::Outcome::falsified);
      solved += answer.outcome == Answer::Outcome::valid ? 1 : 0;
    }
  }
  EXPECT_GT(compared, 2000U);
  EXPECT_GT(solved, 150U);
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
  Solver solver({});
  const Split split{1, 3};
  for (const int wanted : {0, 1, 5, 12}) {
    const Term formula = !(is_zero(x - wanted) && is_zero(y - 3));
    std::vector<std::vector<Integer>> found;
    for (std::size_t index = 0; index < count_cases(formula, split); ++index) {
      const SplitCase one(formula, split, index);
      const Answer answer = solver.ask(one.script(), 100'000);
      if (answer.outcome != Answer::Outcome::valid) found.push_back(one.values_in(answer.model));
    }
    EXPECT_EQ(found, (std::vector<std::vector<Integer>>{{wanted, 3}}));
  }
}

}  // namespace
}  // namespace assay::proof
