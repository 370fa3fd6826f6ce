// Both deciders on digits, against the reference and on theorems that are nearly true.
#include <assay/core/text.hpp>
#include <assay/proof/backends/automata_decider.hpp>
#include <assay/proof/backends/mona.hpp>
#include <assay/proof/backends/mona_script.hpp>
#include <assay/proof/kernel/digits/closure.hpp>
#include <assay/proof/kernel/methods/derivation.hpp>
#include <assay/proof/verifier.hpp>
#include <assay/tests/proof/proving.hpp>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <random>

namespace assay::proof {
namespace {

using DigitGrammar = std::map<char, std::vector<std::string>>;

// N is a natural number, I any integer, P a place, and B a truth.
const DigitGrammar binary_grammar = {
    {'N',
     {"a",
      "b",
      "a",
      "b",
      "(N xor N)",
      "bit_and(N, N)",
      "bit_or(N, N)",
      "abs(I)",
      "(N // 3)",
      "(I % 5)",
      "(N + 2 * N)",
      "2^P",
      "(popcount(N) % 3)",
      "(P % 2)",
      "(I % 2^P)",
      "(I // 2^P % 4)",
      "max(I, N)",
      "(if B then N else 70)",
      "binary_state([[1, 2, 0, 1], [2, 0, 1, 1], [0, 2, 2, 1]], [N, N])",
      "last(digits(N, 2))"}},
    {'I', {"(a - b)", "(5 - a)", "(N - N)", "(I // 2)", "min(I, N)", "N"}},
    {'P',
     {"bit_length(a)", "valuation(b + 1, 2)", "bit_length(N)", "valuation(2 * a - 41 - b * 2, 2)", "max(P - 2, 1)",
      "(P + 1)", "len(digits(N, 2))"}},
    {'B',
     {"(a < b)", "(I <= I)", "(N == N)", "(P < P)", "(P == 2)", "(popcount(N) <= 2)", "(B iff B)", "(B or not B)",
      "any((t xor a) == N for t in 0..b % 90)", "all(a // 2^i % 2 <= b // 2^i % 2 for i in 0..bit_length(a))"}}};

const DigitGrammar zeckendorf_grammar = {
    {'N',
     {"a", "b", "a", "b", "isqrt(5 * a^2)", "((b + isqrt(5 * b^2)) // 2)", "isqrt(20 * (a - b + 1)^2)", "abs(I)",
      "(N // 2)", "((min(a, b) + 1 + isqrt(5 * min(a, b)^2)) // 3)", "fibonacci(P)", "last(zeckendorf(N))", "(P % 2)",
      "zeckendorf_state([[1, 2], [2, 0], [0, 1]], [N])"}},
    {'I', {"(a - b)", "(3 - a)", "((a - b - isqrt(5 * (b - a)^2)) // 2)", "N"}},
    {'P', {"len(zeckendorf(a))", "(len(zeckendorf(b)) - 1)", "(P + 1)"}},
    {'B',
     {"(a < b)", "(I <= N)", "(P < P)", "(B iff B)", "any(fibonacci(i) == b for i in 0..len(zeckendorf(b)) + 1)"}}};

DigitGrammar grammar_of_root(int radicand) {
  DigitGrammar grammar = {{'N',
                           {"a", "isqrt(D * b^2)", "isqrt(D * a^2)", "((b + isqrt(D * b^2)) // 2)", "abs(I)", "(N + N)",
                            "isqrt(4 * D * (a - b + 1)^2)", "isqrt(D * ((a - b) // 2 + 1)^2)", "(isqrt(D * b^2) % 3)"}},
                          {'I', {"(a - b)", "(3 - isqrt(D * b^2))", "((a - isqrt(D * a^2)) // 2)", "N"}},
                          {'B', {"(a < isqrt(D * b^2))", "(I <= N)", "any(isqrt(D * i^2) == b for i in 0..b)"}}};
  grammar['D'] = {std::to_string(radicand), std::to_string(radicand)};
  return grammar;
}

std::string drawn_from(const DigitGrammar& grammar, char symbol, int depth, std::mt19937& random) {
  const std::vector<std::string>& choices = grammar.at(symbol);
  std::string text;
  for (const char letter : choices[random() % (depth > 0 ? choices.size() : symbol == 'B' ? 1 : 2)]) {
    text += grammar.contains(letter) ? drawn_from(grammar, letter, depth - 1, random) : std::string(1, letter);
  }
  return text;
}

Answer answer_of(Decider& decider, const std::string& claim) {
  const std::shared_ptr<const Program> program = load_text("claim c for a, b holds " + claim);
  Reference reference(*program, testing::prover_options().reference);
  Derivation derivation(reference, *program->claims[0], {}, Finite::as_ranges, 0);
  return decider.decide(derivation.part().statement.formula, 1'000'000);
}

void expect_the_references_values(Decider& decider, const DigitGrammar& grammar, int rounds) {
  std::mt19937 random(1 + GTEST_FLAG_GET(random_seed));
  int decided = 0;
  for (int round = 0; round < rounds; ++round) {
    const std::string expression = round % 2 == 0 ? drawn_from(grammar, 'N', 2, random)
                                                  : "(if " + drawn_from(grammar, 'B', 2, random) + " then 1 else 0)";
    const Integer a = Integer(random() % 40) + (round % 5 == 0 ? Integer(1) << 65 : 0);
    const Integer b = random() % (round % 3 == 0 ? 3 : 60);
    const std::shared_ptr<const Program> query =
        load_query({fmt::format("let a = {}; let b = {}; {}", a.str(), b.str(), expression)});
    Budget budget;
    const std::string value =
        make_reference(*query)->evaluate(query->claims[0]->body, List(query->claims[0]->slots), budget).str();
    const std::string there = fmt::format("a == {} and b == {} implies {}", a.str(), b.str(), expression);
    const Answer::Outcome right = answer_of(decider, there + " == " + value).outcome;
    EXPECT_NE(right, Answer::Outcome::falsified) << there;
    EXPECT_NE(answer_of(decider, there + " != " + value).outcome, Answer::Outcome::valid) << there;
    decided += right == Answer::Outcome::valid ? 1 : 0;
  }
  EXPECT_GT(decided, rounds * 3 / 4);
}

TEST(Digits, OwnAutomataAgreeWithTheReference) {
  AutomataDecider automata({});
  expect_the_references_values(automata, binary_grammar, 150);
  expect_the_references_values(automata, zeckendorf_grammar, 40);
  for (const int radicand : {2, 13}) expect_the_references_values(automata, grammar_of_root(radicand), 30);
}

TEST(Digits, MonaAgreesWithTheReference) {
  Mona mona({});
  expect_the_references_values(mona, binary_grammar, 40);
  expect_the_references_values(mona, zeckendorf_grammar, 8);
  for (const int radicand : {2, 13}) expect_the_references_values(mona, grammar_of_root(radicand), 6);
}

TEST(Digits, MonasCarriesReachEverySum) {
  Mona mona({});
  for (const digits::Numeration numeration : digits::numerations_of_roots) {
    digits::Relations relations(numeration);
    const digits::Tracks tracks = {relations.new_track(), relations.new_track(), relations.new_track()};
    const digits::Id is_sum = relations.is_zero({{{tracks[0], 1}, {tracks[1], 1}, {tracks[2], -1}}});
    const digits::Id goal = digits::for_all_numbers(relations, relations.exists({tracks[2]}, is_sum));
    EXPECT_THAT(mona.reply_to(digits::mona_script(relations, goal)), ::testing::StartsWith("Formula is valid\n"));
  }
}

TEST(Digits, ACounterexampleMayBeHuge) {
  AutomataDecider automata({});
  const Answer answer = answer_of(automata, "(a xor b) != 2^70 + 1 or a != 5");
  EXPECT_EQ(answer.outcome, Answer::Outcome::falsified);
  EXPECT_THAT(answer.model, ::testing::ElementsAre(5, (Integer(1) << 70) + 4));
  EXPECT_THAT(answer_of(automata, "isqrt(2 * a^2) != 10^20 + 1 or b != 7").model,
              ::testing::ElementsAre(*Integer::parse("70710678118654752441"), 7));
}

const std::string digit_games = R"(
  game nim(x) { move for i in 0..len(x) - 1, t in 1..x[i] -> nim(replace(x, i, x[i] - t)) }
  game del(x, y) { move for l in 0..x - 1 -> del(l, x - 1 - l)  move for l in 0..y - 1 -> del(l, y - 1 - l) }
)";

TEST(Digits, NothingFalseIsProved) {
  for (const char* claim :
       {"for x in lists(3) holds nim(x).losing iff nim_sum(x) % 2^64 == 0",
        "for x in lists(2) holds nim(x).grundy == bit_or(x[0], x[1])",
        "for x, y holds del(x, y).grundy == min(valuation(bit_or(x, y) + 1, 2), 70)", "for n holds popcount(n) <= 100",
        "for n holds 2^bit_length(n) <= 2 * n", "for n holds valuation(n, 2) >= 0",
        "for n holds bit_length(n) < n or n < 2", "for n holds len(zeckendorf(n)) <= 100",
        "for n holds isqrt(5 * n^2 + 1) == isqrt(5 * n^2) or n == 0",
        "for n holds isqrt(2 * n^2) == 665857 * n // 470832", "for n holds isqrt(13 * n^2) == 842401 * n // 233640",
        "for n holds isqrt(2 * n^2) != 10^20 + 1",
        "for n holds isqrt(2 * (n - 3)^2) > abs(n - 3) or n < 3 or n == 4 or n == 5",
        "for n holds (n - 3)^2 > 0 or isqrt(2 * n^2) == 0",
        "for n holds isqrt(13 * (n + 1)^2) != isqrt(13 * n^2) + 4 or n < 2^70",
        "for n holds binary_state([[0, 1], [1, 2]], [n]) >= 0"}) {
    EXPECT_FALSE(testing::prove_last(digit_games + "claim c " + claim).proved) << claim;
  }
}

TEST(Digits, AUsersFunctionIsNotTakenForTheBuiltIn) {
  EXPECT_FALSE(testing::prove_last("def bit_and(a, b) = if a == 0 then b else bit_and(a - 1, b)\n"
                                   "claim c for a, b holds bit_and(a, b) <= a")
                   .proved);
}

TEST(Digits, OnlyAWorkingMonaVerifies) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::path(::testing::TempDir()) / fmt::format("assay-digits-{}", getpid());
  const std::shared_ptr<const Program> program =
      load_text(digit_games + "theorem c for x in lists(3) holds nim(x).grundy == nim_sum(x)");
  ProverOptions options = testing::prover_options();
  Prover prover(program, options);
  ASSERT_TRUE(prover.prove(*program->claims[0]).proved);
  prover.write_certificate(*program->claims[0], folder / "proofs");
  EXPECT_EQ(verify_certificates(folder / "proofs", options)[0].outcome, Verification::Outcome::verified);

  options.mona_program = folder / "mona";
  options.patience = std::chrono::seconds(1);
  EXPECT_THAT(verify_certificates(folder / "proofs", options)[0].message, ::testing::HasSubstr("mona is not on PATH"));
  for (const char* script : {"echo Formula is valid; kill -ABRT $$", "sleep 100", "echo valid",
                             "echo Formula is valid; echo Formula is unsatisfiable"}) {
    std::ofstream(options.mona_program) << "#!/bin/sh\n" << script << "\n";
    fs::permissions(options.mona_program, fs::perms::owner_all);
    EXPECT_EQ(verify_certificates(folder / "proofs", options)[0].outcome, Verification::Outcome::undecided) << script;
  }
  fs::remove_all(folder);
}

}  // namespace
}  // namespace assay::proof
