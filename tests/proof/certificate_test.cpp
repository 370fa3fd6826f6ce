#include <assay/proof/verifier.hpp>
#include <assay/tests/proof/proving.hpp>
#include <assay/tests/support/scratch.hpp>

#include <regex>
#include <thread>

namespace assay::testing {
namespace {

/// One certificate, whose claim rests on an imported lemma and a finite one.
class Certificate : public ::testing::Test {
 protected:
  using Outcome = Verification::Outcome;

  void SetUp() override {
    scratch_.write("lib/rules.assay",
                   "game g(n) { move for t in 1..3 -> g(n - t) }  claim values for n holds g(n).grundy == n % 4");
    const std::shared_ptr<const Program> program = load_file(scratch_.write("in/main.assay", R"(
        import "../lib/rules.assay"
        claim small for k in 1..3 holds g(k).winning
        theorem lost for n holds g(4 * n).losing using values, small)"));
    Prover(program, prover_options()).write_certificate(*program->claims.back(), scratch_.path("out"));
    std::filesystem::remove_all(scratch_.path("lib"));
    std::filesystem::remove_all(scratch_.path("in"));
    folder_ = std::filesystem::directory_iterator(scratch_.path("out"))->path();
  }

  void edit(const std::string& file, const std::string& from, const std::string& to) const {
    std::string text = read_file(folder_ / file, 1 << 20);
    ASSERT_NE(text.find(from), std::string::npos) << from;
    write_file(folder_ / file, text.replace(text.find(from), from.size(), to));
  }

  Verification verified(const std::string& solver = "") const {
    return verify_certificates(scratch_.path("out"), prover_options(solver)).back();
  }

  void expect_failure(const std::string& cause) const {
    const Verification result = verified();
    EXPECT_EQ(result.outcome, Outcome::failed);
    EXPECT_THAT(result.message, ::testing::HasSubstr(cause));
  }

  const std::string obligation_ = "obligations/0002-values-recurrence.smt2";
  Scratch scratch_;
  std::filesystem::path folder_;
};

TEST_F(Certificate, StandsAloneAndIsCheckedByCvc5) {
  const Verification result = verified();
  EXPECT_EQ(result.outcome, Outcome::verified) << result.message;
  EXPECT_THAT(result.proof.solvers, ::testing::ElementsAre(::testing::StartsWith("cvc5 ")));
  EXPECT_EQ(verified("no-such-solver").outcome, Outcome::undecided);
}

TEST_F(Certificate, SurvivesOtherLineEndsAndLitter) {
  const std::vector<std::filesystem::directory_entry> entries(std::filesystem::recursive_directory_iterator(folder_),
                                                              {});
  for (const std::filesystem::directory_entry& entry : entries) {
    if (entry.is_regular_file())
      write_file(entry, std::regex_replace(read_file(entry, 1 << 20), std::regex("\n"), "\r\n"));
  }
  for (const char* place : {"..", ".", "sources", "obligations"}) {
    for (const char* name : {".DS_Store", "Thumbs.db", "._0002-values-recurrence.smt2"})
      write_file(folder_ / place / name, "\x01");
  }
  scratch_.write("out/__MACOSX/main/obligations/._a.smt2", "");
  const std::vector<Verification> results = verify_certificates(scratch_.path("out"), prover_options());
  ASSERT_EQ(results.size(), 1U);
  EXPECT_EQ(results[0].outcome, Outcome::verified) << results[0].message;
}

TEST_F(Certificate, FailsWithAMissingObligation) {
  std::filesystem::remove(folder_ / obligation_);
  expect_failure("is missing");
}

TEST_F(Certificate, FailsWithAChangedObligation) {
  edit(obligation_, "(check-sat)", "(assert false)(check-sat)");
  expect_failure("is not what follows from the sources");
}

TEST_F(Certificate, FailsWithAnExtraObligation) {
  write_file(folder_ / "obligations/more.smt2", "(check-sat)");
  expect_failure("is no obligation of this proof");
  write_file(scratch_.path("out/stray.smt2"), "(check-sat)");
  expect_failure("belongs to no certificate");
}

TEST_F(Certificate, FailsWithASourceThatItNeverReads) {
  write_file(folder_ / "sources/0-decoy.assay", "theorem lost holds false");
  expect_failure("is no source of this proof");
}

TEST_F(Certificate, FailsWithChangedRules) {
  edit("sources/1-rules.assay", "1..3", "1..4");
  expect_failure("is not what follows from the sources");
}

TEST_F(Certificate, FailsForAnErratum) {
  edit("sources/0-main.assay", "theorem lost", "erratum lost");
  edit("manifest.json", "theorem lost", "erratum lost");
  expect_failure("is an erratum");
}

TEST_F(Certificate, FailsWithAFalseWitness) {
  edit("manifest.json", "\"0\"", "\"-1\"");
  expect_failure("the witness is no case");
}

TEST_F(Certificate, FailsWithoutAManifestOrAnything) {
  write_file(folder_ / "manifest.json", "{");
  expect_failure("damaged");
  std::filesystem::remove(folder_ / "manifest.json");
  expect_failure("manifest.json is missing");
  std::filesystem::remove_all(folder_);
  expect_failure("there is no certificate");
}

TEST_F(Certificate, OfAnOlderTranslatorIsProvedAfresh) {
  edit("manifest.json", "\"translator\": ", "\"translator\": 0, \"was\": ");
  std::filesystem::remove(folder_ / obligation_);
  EXPECT_EQ(verified().outcome, Outcome::verified);
  edit("sources/1-rules.assay", "n % 4", "n % 5");
  expect_failure("cannot be proved afresh");
}

TEST_F(Certificate, LeavesNothingToTheSimplifierAlone) {
  std::string all;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder_ / "obligations"))
    all += read_file(entry, 1 << 20);
  EXPECT_THAT(all, ::testing::HasSubstr("This simplifies to true."));
  EXPECT_THAT(all, ::testing::Not(::testing::HasSubstr("(assert false)")));
}

TEST(ReleasedCertificates, AreStillComparedWithTheirSources) {
  const Scratch scratch;
  std::filesystem::copy("tests/released/ed3d9f8/certificates", scratch.path(),
                        std::filesystem::copy_options::recursive);
  std::filesystem::remove(scratch.path("stored.equal.fea82011/obligations/0002-equal-recurrence.smt2"));
  const std::vector<Verification> results = verify_certificates(scratch.path(), prover_options());
  EXPECT_EQ(results.size(), 6U);
  for (const Verification& result : results) {
    const bool is_damaged = result.claim->name == "equal";
    EXPECT_EQ(result.outcome, is_damaged ? Verification::Outcome::failed : Verification::Outcome::verified);
    EXPECT_EQ(result.message.empty(), !is_damaged) << result.message;
  }
}

/// A claim file that is edited between runs with one directory of certificates.
class CertificateDirectory : public ::testing::Test {
 protected:
  std::shared_ptr<const Program> saved(const std::string& text) const {
    return load_file(scratch_.write("t.assay", text));
  }

  void certify(const std::shared_ptr<const Program>& program) const {
    Prover prover(program, prover_options());
    for (const Claim* claim : program->claims) prover.write_certificate(*claim, scratch_.path("out"));
  }

  std::vector<Verification> verified() const { return verify_certificates(scratch_.path("out"), prover_options()); }

  /// The claims that still have a certificate after a run on `text` that does not prove its first claim.
  std::string left_after(const std::string& text, bool is_settled = false) const {
    certify(saved(original_));
    const std::shared_ptr<const Program> program = saved(text);
    Prover(program, prover_options()).retire_certificate(*program->claims[0], scratch_.path("out"), is_settled);
    std::string names;
    for (const Verification& verification : verified()) names += verification.claim ? verification.claim->name : "";
    return names;
  }

  std::string edited(const std::string& from, const std::string& to) const {
    return std::string(original_).replace(original_.find(from), from.size(), to);
  }

  const std::string original_ = "def f(n) = n + 1\ntheorem a for n holds f(n) > 0\ntheorem b for n holds n >= 0\n";
  Scratch scratch_;
};

TEST_F(CertificateDirectory, LosesWhatIsNoLongerProved) {
  EXPECT_EQ(left_after(original_, true), "b");
  EXPECT_EQ(left_after(edited("> 0", "> 1")), "b");
  EXPECT_EQ(left_after(edited("n + 1", "n")), "b");
  EXPECT_EQ(left_after(edited("theorem a", "erratum a")), "b");
  EXPECT_EQ(left_after(edited("theorem b", "theorem c")), "a");
}

TEST_F(CertificateDirectory, KeepsWhatWasOnlyNotAttempted) { EXPECT_EQ(left_after("# A remark.\n" + original_), "ab"); }

TEST_F(CertificateDirectory, IsSharedByRunsAtOnce) {
  const std::vector programs = {saved(original_), saved(edited("n + 1", "n + 2"))};
  std::vector<std::jthread> runs;
  runs.reserve(programs.size());
  for (const std::shared_ptr<const Program>& program : programs) {
    runs.emplace_back([this, program] {
      for (int round = 0; round < 4; ++round) EXPECT_NO_THROW(certify(program));
    });
  }
  runs.clear();
  for (const Verification& each : verified()) EXPECT_EQ(each.outcome, Verification::Outcome::verified) << each.message;
}

TEST_F(CertificateDirectory, IsUndecidedOnAProbablePrime) {
  certify(saved("claim c holds is_prime(2^127 - 1)"));
  EXPECT_EQ(verified()[0].outcome, Verification::Outcome::undecided);
  EXPECT_THAT(verified()[0].message, ::testing::HasSubstr("probable-prime"));
}

}  // namespace
}  // namespace assay::testing
