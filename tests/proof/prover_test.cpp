#include <assay/core/errors.hpp>
#include <assay/tests/proof/proving.hpp>
#include <assay/tests/support/scratch.hpp>

namespace assay::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

/// The names of the claims in a file that are, or are not, proved.
std::vector<std::string> claims_where_proved_is(bool proved, const std::string& path) {
  const std::shared_ptr<const Program> program = load_file(path);
  Prover prover(program, prover_options());
  std::vector<std::string> names;
  for (const Claim* claim : program->claims) {
    const ProofResult result = prover.prove(*claim);
    EXPECT_EQ(result.notes.empty(), result.proved) << claim->name;
    if (result.proved == proved) names.push_back(claim->name);
  }
  return names;
}

TEST(Prover, ProvesEachKindOfClaim) {
  EXPECT_THAT(claims_where_proved_is(false, "tests/proof/provable.assay"), ::testing::IsEmpty());
}

TEST(Prover, ProvesNothingFalse) {
  EXPECT_THAT(claims_where_proved_is(true, "tests/proof/unprovable.assay"), ::testing::ElementsAre("from_one_up"));
  EXPECT_THAT(claims_where_proved_is(true, "tests/examples/not_theorems.assay"), ::testing::IsEmpty());
}

TEST(Prover, SuspectsTheCaseWhereAnObligationFails) {
  const ProofResult result =
      prove_last("game g(n) { move -> g(n - 1) }  claim c for n holds g(n).remoteness == if n == 10^30 then 0 else n");
  EXPECT_THAT(result.notes, Contains(HasSubstr("but not that the formula fits the values of the options")));
  EXPECT_THAT(result.notes, ::testing::Each(::testing::Not(HasSubstr("000"))));
  EXPECT_THAT(result.suspects, Contains(List{Integer(10).pow(30)}));
}

TEST(Prover, ProvesNothingFromAProbablePrime) {
  const std::string big = "def big = 2^127 - 1  def known = is_prime(big)\n";
  for (const std::string text :
       {"claim c for n holds n >= 0 and is_prime(big)", "claim c for n holds known or n < 0",
        "def f(n) = if n <= 0 then known else f(n - 1)  claim c for n holds f(3) or n < 0",
        "claim l for k in 1..2 holds known  claim c for n holds n >= 0 using l",
        "game g(n) { move when known -> g(n - 1) }  claim c for n holds g(n + 2).grundy == g(n).grundy"}) {
    const ProofResult result = prove_last(big + text);
    EXPECT_FALSE(result.proved) << text;
    EXPECT_THAT(result.notes, Contains(HasSubstr("only a probable-prime test says that 170141"))) << text;
  }
  EXPECT_TRUE(prove_last(big + "claim c for n holds n >= 0 and not is_prime(big + 2) and is_prime(2^64 + 13)").proved);
}

TEST(Prover, StopsOnceCancelled) {
  const CancelFlag cancel = true;
  ProverOptions options = prover_options();
  options.cancel = &cancel;
  EXPECT_THROW(prove_last("claim c for n holds n >= 0", options), Interrupted);
}

TEST(Prover, AsksNoSolverAboutWhatItCannotExpress) {
  EXPECT_THAT(prove_last("claim c for n holds not is_prime(4 * n)", prover_options("no-such-solver")).notes,
              Contains(HasSubstr("cannot express `is_prime` (<text>:1:25)")));
}

TEST(Prover, RefusesMalformedHints) {
  for (const std::string hint :
       {"by steps 0", "by steps n", "by effort 1001", "by residues 2, 3", "by induction on n > 0"}) {
    EXPECT_THROW(load_text("claim c for n holds n >= 0 " + hint), InputError) << hint;
  }
}

/// The result for a trivial claim, from a solver that behaves until it is asked for a verdict.
ProofResult with_solver_that(const std::string& answers) {
  const Scratch scratch;
  const std::string program = scratch.write("solver", R"sh(#!/bin/sh
while read -r line; do case $line in
  '(get-info :version)') echo '(:version "0")' ;;
  '(get-info :rlimit)') echo '(:rlimit 1)' ;;
  '(echo "'*) line=${line#*\"}; echo "${line%\"*}" ;;
  '(check-sat'*) )sh" + answers + " ;;\nesac; done\n");
  std::filesystem::permissions(program, std::filesystem::perms::owner_all);
  ProverOptions options = prover_options(program);
  if (answers.starts_with("sleep")) options.patience = std::chrono::milliseconds(0);
  return prove_last("claim c for n holds n + 0 == n", options);
}

TEST(Prover, BelievesOnlyAPlainUnsat) {
  EXPECT_TRUE(with_solver_that("echo unsat").proved);
  for (const std::string answers :
       {"echo unknown", "echo '(error \"line 1\")'; echo unsat", "echo unsat; echo sat", "echo unsatisfiable", "true",
        "kill -s KILL $$", "echo unsat; exit", "while :; do echo unsat; done", "sleep 1000"}) {
    const ProofResult result = with_solver_that(answers);
    EXPECT_FALSE(result.proved) << answers;
    EXPECT_FALSE(result.notes.empty()) << answers;
  }
}

TEST(Prover, SaysThatZ3IsMissing) {
  EXPECT_THAT(prove_last("claim c for n holds n >= 0", prover_options("no-such-solver")).notes,
              Contains(HasSubstr("z3 is not on PATH")));
}

}  // namespace
}  // namespace assay::testing
