// Outside solvers, as real child processes.
#include <assay/report/json.hpp>
#include <assay/tests/cli/program.hpp>

namespace assay::testing {
namespace {

const std::string planted = ASSAY_PLANTED_SOLVER;

class OutsideSolver : public ProgramTest {
 protected:
  /// The result of one claim about `extern f`.
  ClaimResult check_with(const std::string& claim, const std::string& solver, const std::string& options = "") {
    const char* parameters = claim.find("f(a, b)") == std::string::npos ? "n" : "a, b";
    scratch.write("f.assay", "extern f(" + std::string(parameters) + ")\nclaim c " + claim);
    const Outcome outcome =
        shell("assay check f.assay --format json --solver " + shell_word("f=" + solver) + " " + options);
    EXPECT_EQ(outcome.err, "");
    return read_json(outcome.out, "out").claims.at(0);
  }

  void expect_found(const std::string& fault, const std::string& claim, const std::string& smallest) {
    const ClaimResult result = check_with(claim, planted + " " + fault);
    ASSERT_EQ(result.verdict, Verdict::refuted) << result.message;
    EXPECT_EQ(text_of(result.counterexample->values), smallest);
    const Outcome again = shell(result.counterexample->command + " --jobs 3 --format json");
    EXPECT_EQ(read_json(again.out, "out").claims.at(0).counterexample.value().values, result.counterexample->values);
  }

  void expect_error(const std::string& solver, const std::string& at, const std::string& cause,
                    const std::string& options = "") {
    const ClaimResult result = check_with("for n holds f(n) == n", solver, options);
    ASSERT_EQ(result.verdict, Verdict::error) << solver;
    EXPECT_EQ(text_of(result.counterexample->values), at) << solver;
    EXPECT_THAT(result.message, HasSubstr(cause)) << solver;
  }

  /// Echoes each case, after running `before` with the case in $n.
  static std::string echo_after(const std::string& before) { return "while read n; do " + before + "; echo $n; done"; }
};

TEST_F(OutsideSolver, AnOffByOneAtOneCaseIsFound) { expect_found("one_case", "for n holds f(n) == n", "n = 737"); }

TEST_F(OutsideSolver, A32BitOverflowIsFound) {
  expect_found("triangle32", "for n holds f(n) == n * (n + 1) / 2", "n = 65536");
}

TEST_F(OutsideSolver, A64BitOverflowIsFound) {
  expect_found("triangle64", "for n holds f(n) == n * (n + 1) / 2", "n = 4294967296");
}

TEST_F(OutsideSolver, AFloatingPointLogarithmIsFound) {
  expect_found("log2", "for n >= 1 holds f(n) == bit_length(n) - 1", "n = 562949953421311");
}

TEST_F(OutsideSolver, AFaultAtLargeEqualPilesIsFound) {
  expect_found("equal_piles", "for a, b holds f(a, b) == a xor b", "a = 100000, b = 100000");
}

TEST_F(OutsideSolver, StartsOnceAndGetsEachCaseOnce) {
  EXPECT_EQ(check_with("for n holds f(n) + 1 == f(n + 1)", "echo start >>log; tee -a log", "--bound 12000 --random 0")
                .verdict,
            Verdict::checked);
  expect_output("sort log | uniq -d; wc -l <log", "12003\n");
}

TEST_F(OutsideSolver, NeverGetsACaseThatAConditionExcludes) {
  for (const char* claim :
       {"for n where n % 2 == 0 holds f(n) == n", "for n holds n % 2 == 1 or f(n) == n",
        "for n where f(2 * n) % 2 == 1 or n % 2 == 0 holds f(n) == n", "for n holds f(f(2 * n)) == 2 * n",
        "for n holds same(2 * n) == 1 or f(same(2 * n)) >= 0\ndef same(n) = f(n)",
        "for n holds f(n * two) >= 0\ndef two = f(2)", "for n >= 0, k in 0..f(2) holds f(2 * n) >= 0"}) {
    EXPECT_EQ(check_with(claim, "tee log", "--bound 100 --random 20").verdict, Verdict::checked) << claim;
    EXPECT_EQ(shell("grep '[13579]$' log").out, "") << claim;
  }
}

TEST_F(OutsideSolver, GetsAListAsItsLengthAndElements) {
  scratch.write("g.assay", "extern g(x, n, y)");
  expect_output(
      "assay eval 'g([7, -8], 9, [])' --with g.assay --solver 'g=read line; echo $line >log; echo \" 010\r\"'", "10\n");
  EXPECT_EQ(read("log"), "2 7 -8 9 0\n");
}

TEST_F(OutsideSolver, ACrashShowsItsCaseAndLastWords) {
  const std::string solver = echo_after("[ $n = 40 ] && echo out of range >&2 && kill -SEGV $$");
  expect_error(solver, "n = 40", "signal 11");
  expect_error(solver, "n = 40", "its last standard error:\n  out of range");
  expect_error("seq 12 >&2; exit 1", "n = 0", "standard error:\n  3\n  4\n");
  expect_error("./no-such-solver", "n = 0", "not found");
}

TEST_F(OutsideSolver, ACrashThatLosesEarlierAnswersIsStillPlaced) {
  expect_error(planted + " lossy", "n = 40", "signal 9");
}

TEST_F(OutsideSolver, RubbishIsAnError) {
  expect_error(echo_after("[ $n = 5 ] && n=5.0"), "n = 5", "printed `5.0`, which is not an integer");
  expect_error(echo_after("echo"), "n = 0", "not an integer");
  expect_error(echo_after("echo $n"), "n = 0", "more than one line");
  expect_error("tr '\\0' 1 </dev/zero", "n = 0", "more than 1,000,000 characters");
}

TEST_F(OutsideSolver, ALateLineTooManyRefutesNothing) {
  const std::string solver = echo_after("[ $n = 20 ] && echo 20; sleep 0.002");
  for (const char* claim : {"for n in 0..40 holds f(n) == n", "for n in 0..40 holds f(n) >= 0"}) {
    const ClaimResult result = check_with(claim, solver);
    EXPECT_EQ(result.verdict, Verdict::error) << claim;
    EXPECT_THAT(result.message, HasSubstr("more than one line")) << claim;
  }
  EXPECT_THAT(shell("assay table 'f(n)' --for 'n in 18..23' --with f.assay --solver " + shell_word("f=" + solver)).err,
              HasSubstr("more than one line"));
}

TEST_F(OutsideSolver, ALineTooManyAtAnyPointIsAnError) {
  for (const char* solver :
       {R"(read n; printf "1\n0\n")", "read n; echo 1; sleep 0.1; echo 0", "while read n; do echo 0; done; echo 0",
        "while read n; do echo 0; done; printf 0", "while read n; do echo 0; done; sleep 0.3; echo done",
        "while read n; do [ $n = 2 ] && echo 7; [ $n = 4 ] && exit 1; echo 0; done"}) {
    const ClaimResult result = check_with("for n in 1..5 holds f(n) == 0", solver);
    EXPECT_EQ(result.verdict, Verdict::error) << solver;
    EXPECT_THAT(result.message, HasSubstr("out of step")) << solver;
  }
  for (const std::string command : {"eval 'f(1)'", "table 'f(n)' --for 'n in 1..2'", "trace 'pennies(f(3))'"})
    expect_exit("assay " + command + " --with f.assay --solver 'f=cat; echo 0'", 2, "out of step");
  EXPECT_EQ(check_with("for n in 1..5 holds f(n) == n", "cat; echo").verdict, Verdict::proved);
}

TEST_F(OutsideSolver, ALastLineTooManyUndoesEarlierClaims) {
  const ClaimResult first = check_with("holds f(1) == 1  claim d holds f(2) == 2", "echo start >>log; cat; echo 0");
  EXPECT_EQ(first.verdict, Verdict::error);
  EXPECT_EQ(read("log"), "start\n");
}

TEST_F(OutsideSolver, ACaseThatItLeavesOutIsAnError) {
  expect_error(echo_after("[ $n = 7 ] && continue"), "n = 7", "gave no answer", "--solver-time 1s");
}

TEST_F(OutsideSolver, ACheckpointForgetsTheAnswersOfAnEditedSolver) {
  scratch.write("f.assay", "extern f(n)  claim quick for n in 0..9 holds f(n) == n  claim stuck holds f(99) == 99");
  scratch.write("f.sh", echo_after("[ $n = 99 ] && touch asked && sleep 100"));
  const std::string check = "assay check f.assay --solver 'f=sh f.sh' --checkpoint run.json";
  shell(check + " & until [ -e asked ]; do sleep 0.01; done; kill -INT $!; wait");
  ASSERT_THAT(read("run.json"), HasSubstr("\"finished\":true"));
  scratch.write("f.sh", echo_after("[ $n = 7 ] && n=0"));
  EXPECT_THAT(shell(check).out, HasSubstr("smallest counterexample: n = 7"));
}

TEST_F(OutsideSolver, StoppingEarlyIsAnError) {
  expect_error("for i in 1 2 3; do read n; echo $n; done", "n = 3", "exited with status 0");
  expect_error("true", "n = 0", "before it answered");
}

TEST_F(OutsideSolver, AnExitIsSeenWhileItsChildHoldsTheOutputOpen) {
  expect_error("sleep 100 & exit 5", "n = 0", "exited with status 5");
}

TEST_F(OutsideSolver, OneThatPausesIsWaitedFor) {
  EXPECT_EQ(check_with("for n in 0..3 holds f(n) == n", echo_after("sleep 0.1")).verdict, Verdict::proved);
}

TEST_F(OutsideSolver, AHangIsAnErrorAndLeavesNoChild) {
  expect_error(echo_after("[ $n = 7 ] && { sleep 100 & echo $! >pid; wait; }"), "n = 7", "gave no answer in 1 s",
               "--solver-time 1s");
  EXPECT_EQ(shell("sleep 0.1; grep -s '^State:.[RS]' /proc/$(cat pid)/status").out, "");
}

TEST_F(OutsideSolver, OneThatBuffersIsToldToFlush) {
  expect_error("sed s/x//", "n = 0", "flush", "--solver-time 500ms");
}

TEST_F(OutsideSolver, MustBeBoundToADeclaredName) {
  scratch.write("f.assay", "extern f(n)\nclaim c holds f(1) == 1");
  expect_refusal("assay check f.assay", "--solver f=COMMAND");
  expect_refusal("assay eval 'f(1)' --with f.assay", "--solver f=COMMAND");
  expect_refusal("assay check f.assay --solver g=cat", "there is no `extern g`");
  expect_refusal("assay check f.assay --solver cat", "expected NAME=COMMAND");
  expect_output("assay table 'f(n)' --for 'n in 1..2' --with f.assay --solver f=cat", "n,value\n1,1\n2,2\n");
}

}  // namespace
}  // namespace assay::testing
