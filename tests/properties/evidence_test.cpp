// From what the stages found to a verdict, on evidence that sound engines seldom give.
#include <assay/properties/check/evidence.hpp>

#include <gmock/gmock.h>

namespace assay {
namespace {

using ::testing::HasSubstr;

Finding finding_at(int n, Status status) { return {{{n, List{n}}, {status, "at " + std::to_string(n)}}}; }

Evidence with_findings(std::vector<Finding> findings) {
  return {.result = {.kind = "claim"}, .variables = {"n"}, .findings = std::move(findings), .finished = true};
}

void expect_in_either_order(const Finding& one, const Finding& other, Verdict verdict, const std::string& message) {
  for (const Evidence& evidence : {with_findings({one, other}), with_findings({other, one})}) {
    EXPECT_EQ(decide(evidence).verdict, verdict);
    EXPECT_EQ(decide(evidence).message, message);
  }
}

TEST(Evidence, TheEarliestFailureDecides) {
  expect_in_either_order(finding_at(3, Status::no_value), finding_at(8, Status::fails), Verdict::error, "at 3");
}

TEST(Evidence, AnInconsistencyOutranksAnEarlierFailure) {
  expect_in_either_order(finding_at(8, Status::inconsistent), finding_at(3, Status::fails), Verdict::disagreement,
                         "at 8");
}

TEST(Evidence, AFailureAgainstAProofOrAPassedSweepIsADisagreement) {
  Evidence proved = with_findings({finding_at(3, Status::fails)});
  proved.proof = ProofSummary{"arithmetic", 1, {}};
  EXPECT_EQ(decide(proved).verdict, Verdict::disagreement);
  for (const int bound : {2, 3}) {
    Evidence swept = with_findings({finding_at(3, Status::fails)});
    swept.model.emplace().total.close_layer(bound);
    EXPECT_EQ(decide(swept).verdict, bound == 2 ? Verdict::refuted : Verdict::disagreement);
  }
}

TEST(Evidence, WithoutACaseItSaysWhetherThereWasNoneOrNoTime) {
  Evidence evidence = with_findings({});
  evidence.model.emplace();
  EXPECT_THAT(decide(evidence).message, HasSubstr("in the time or work allowed"));
  evidence.model->total.close_layer(9);
  EXPECT_EQ(decide(evidence).message, "no case met the conditions");
  EXPECT_EQ(decide(evidence).verdict, Verdict::unknown);
}

TEST(Evidence, RandomCasesDoNotMakeUpForAFirstCaseThatTheClockEnded) {
  Evidence evidence = with_findings({});
  evidence.finite = true;
  evidence.model.emplace().total.cut_short = true;
  EXPECT_EQ(decide(evidence).message, "no case was decided in the time or work allowed");
  evidence.result.random = RandomCoverage{4, 1};
  EXPECT_EQ(decide(evidence).verdict, Verdict::unknown);
  evidence.model->total.seen = {1, 1};
  EXPECT_EQ(decide(evidence).verdict, Verdict::checked);
}

}  // namespace
}  // namespace assay
