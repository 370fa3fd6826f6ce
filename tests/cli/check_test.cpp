#include <assay/report/json.hpp>
#include <assay/tests/cli/program.hpp>

namespace assay::testing {
namespace {

class CheckCommand : public ProgramTest {
  void SetUp() override {
    scratch.write("true.assay", "claim small for n in 0..9 holds n < 10");
    scratch.write("false.assay", "\nclaim euler for n holds is_prime(n^2 + n + 41)");
  }
};

TEST_F(CheckCommand, HasAnExitCodeForEachOutcome) {
  expect_exit("assay check true.assay", 0, "proved   small");
  expect_exit("assay check true.assay false.assay", 1, "smallest counterexample: n = 40");
  expect_exit("echo 'claim c for n holds 1 // (n - 5) < 9' | assay check - false.assay", 2, "at n = 5");
  expect_exit("echo 'claim c for n in 1..3 where n < 0 holds false' | assay check -", 3, "UNKNOWN");
}

TEST_F(CheckCommand, NothingToCheckIsNoPass) {
  scratch.write("empty/notes.txt", "");
  expect_refusal("assay check empty", "no claim found");
  expect_refusal("echo 'def x = 1' | assay check -", "no claim found");
  expect_refusal("assay check missing.assay", "cannot read missing.assay");
  expect_refusal("assay check true.assay --only typo", "typo");
}

TEST_F(CheckCommand, SearchesFoldersInSortedOrderAndEachFileOnce) {
  for (const std::string name : {"d/z.assay", "d/m/n.assay", "d/a.assay", "d/.hidden/x.assay"}) {
    scratch.write(name, "claim c holds true");
  }
  std::vector<std::string> files;
  const Outcome outcome = shell("ln -s .. d/loop; assay check d ./d/a.assay --format json");
  for (const ClaimResult& result : read_json(outcome.out, "out").claims) files.push_back(result.file);
  EXPECT_THAT(files, ::testing::ElementsAre("d/a.assay", "d/m/n.assay", "d/z.assay"));
}

TEST_F(CheckCommand, ReportsTheFaultsOfAllFiles) {
  scratch.write("a.assay", "claim c holds 1 +");
  scratch.write("b.assay", "claim c holds nope");
  for (const char* fault : {"a.assay:1:", "b.assay:1:15", "c.assay"}) {
    expect_refusal("assay check a.assay true.assay b.assay c.assay", fault);
  }
}

TEST_F(CheckCommand, FindsTheShippedClaimsFromAnywhere) { expect_exit("assay check --only answer", 0, "tokens.assay"); }

TEST_F(CheckCommand, TakesDefinitionsFromWith) {
  scratch.write("lib/defs.assay", "def twice(n) = 2 * n\nclaim unreported holds false");
  scratch.write("use/use.assay", "claim c holds twice(2) == 4 # no line break");
  expect_exit("assay check use --with lib/defs.assay", 0, "1 claim: 1 proved");
  expect_refusal("assay check use --with nowhere.assay", "nowhere.assay");
}

TEST_F(CheckCommand, PassesItsOptionsOn) {
  const Outcome outcome = shell(
      "assay check false.assay --bound 050 --all --seed 07 --random 0 --route table --no-proof "
      "--jobs 2 --output r.json");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_EQ(outcome.out, "");
  const Report report = read_json(read("r.json"), "r.json");
  EXPECT_EQ(report.seed, 7);
  EXPECT_EQ(report.route, "table");
  EXPECT_EQ(report.claims.at(0).failures.value().count, 4);
}

TEST_F(CheckCommand, AFailedWriteIsExitTwoAndLeavesTheOldReport) {
  expect_refusal("assay check true.assay >/dev/full", "cannot write to standard output");
  expect_refusal("assay eval 1 >&-", "cannot write to standard output");
  expect_refusal("assay check true.assay --output /dev/full", "No space left");
  scratch.write("r.json", "old");
  expect_refusal("ulimit -f 1; assay check true.assay false.assay --output r.json", "cannot write r.json");
  EXPECT_EQ(read("r.json"), "old");
}

TEST_F(CheckCommand, AnUnwritableOutputIsSeenBeforeAnyWork) {
  expect_refusal("assay check missing.assay --output no/r.json", "cannot write no/r.json");
  expect_refusal("assay check missing.assay --output .", "Is a directory");
}

TEST_F(CheckCommand, CtrlCPrintsWhatWasEstablishedAndTheSeed) {
  scratch.write("long.assay", "claim long for a, b, c holds gcd(a, b) + c >= 0");
  const Outcome outcome = shell(
      "timeout --preserve-status -s INT 1 assay check long.assay --no-proof --seed 77 "
      "--bound 40000 --jobs 1");
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("UNKNOWN  long"), HasSubstr("interrupted"), HasSubstr("Seed 77")));
}

TEST_F(CheckCommand, IsColouredOnlyOnATerminalWithoutNoColor) {
  const std::string on_terminal = "TERM=xterm script -qec 'assay check true.assay' /dev/null";
  EXPECT_THAT(shell(on_terminal).out, HasSubstr("\x1b[32mproved"));
  EXPECT_THAT(shell("NO_COLOR=1 " + on_terminal).out, HasSubstr("  proved   small"));
  EXPECT_THAT(shell("assay check true.assay").out, Not(HasSubstr("\x1b")));
}

TEST_F(CheckCommand, AnnotatesFailuresUnderActionsWithoutSpoilingJson) {
  const std::string annotation = "::error file=false.assay,line=2,";
  EXPECT_THAT(shell("GITHUB_ACTIONS=true assay check false.assay").out, HasSubstr(annotation));
  EXPECT_THAT(shell("assay check false.assay").out, Not(HasSubstr("::error")));
  const Outcome outcome = shell("GITHUB_ACTIONS=true assay check false.assay --format json");
  EXPECT_EQ(read_json(outcome.out, "out").claims.size(), 1);
  EXPECT_THAT(outcome.err, HasSubstr(annotation));
}

TEST_F(CheckCommand, StatsGoToStandardErrorAndLeaveTheReportAlone) {
  scratch.write("s.assay",
                "claim slow for n holds len(digits(n, 10)) > 0 by bound 20_000\ntheorem t for n holds n >= 0");
  const Outcome plain = shell("assay check s.assay");
  const Outcome shown = shell("assay check s.assay --stats");
  EXPECT_EQ(shown.out, plain.out);
  EXPECT_EQ(plain.err, "");
  EXPECT_THAT(shown.err, ::testing::ContainsRegex("s.assay:1: slow.*reference.* steps.*exhaustive.*`digits.*random.*"
                                                  "s.assay:2: t,.*proof.*arithmetic, [0-9.]+ s: proved"));
  expect_exit("assay eval 'sum(len(digits(n, 10)) for n in 1..10^4)' --stats", 0, "`digits");
}

}  // namespace
}  // namespace assay::testing
