#include <assay/report/listing.hpp>
#include <assay/report/phrases.hpp>
#include <assay/report/render.hpp>
#include <assay/tests/report/samples.hpp>

#include <gmock/gmock.h>

namespace assay::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST(TextReport, HasALineForEachClaimAndDetailsForFailures) {
  EXPECT_THAT(render_text(sample_report()), StartsWith(R"(claims/nim.assay
  source: Gurvich et al., 2024
  proved   closed_form  all sizes, by induction on moves (54 obligations)
  checked  spare_pile   every case up to 120, by the reference up to 18; 1,000 random, to 256 bits
  REFUTED  optimal      smallest counterexample: b = 1, a = [2, 4]
             "The rule is always optimal"
             g.gm_move.remoteness = 3
             g.remoteness - 1     = 2
             again: assay eval '1 + 2'

3 claims: 1 proved, 1 checked, 1 refuted. 1 did not pass. Seed 1, route auto)"));
}

TEST(TextReport, IsColouredOnlyOnRequest) {
  EXPECT_THAT(render_text(sample_report()), Not(HasSubstr("\x1b")));
  EXPECT_THAT(render_text(sample_report(), true), HasSubstr("\x1b[1;31mREFUTED\x1b[0m"));
}

TEST(TextReport, SaysWhatIsNotKnownOfACounterexample) {
  ClaimResult result = refuted_sample();
  result.counterexample->smallest = result.counterexample->replayed = false;
  EXPECT_THAT(report::summary_of(result), HasSubstr("not known to be the smallest"));
  EXPECT_THAT(report::details_of(result), Contains("the reference has not replayed this case"));
}

TEST(TextReport, SaysWhyACheckedTheoremOrErratumDidNotPass) {
  ClaimResult result = checked_sample();
  result.passed = false;
  result.kind = "theorem";
  EXPECT_THAT(render_text(result), StartsWith("  CHECKED  spare_pile  not proved; every case up to 120"));
  result.kind = "erratum";
  EXPECT_THAT(report::summary_of(result), StartsWith("an erratum, but not refuted"));
}

TEST(TextReport, ShowsAnErrorsCaseAndEveryLineOfItsCause) {
  const ClaimResult result{.verdict = Verdict::error,
                           .message = "the solver crashed\nits last words",
                           .counterexample = Counterexample{{{"n", 5}}}};
  EXPECT_EQ(report::summary_of(result), "at n = 5: the solver crashed");
  EXPECT_THAT(report::details_of(result), ElementsAre("its last words"));
}

TEST(TextReport, NeverHidesSkippedCases) {
  EXPECT_EQ(report::coverage_phrase({7, 8, 2}), "every case up to 7 (2 skipped beyond it)");
  EXPECT_EQ(report::coverage_phrase({7, 0, 0}), "no case up to 7");
  EXPECT_EQ(report::coverage_phrase({std::nullopt, 8, 2}), "8 cases in order (2 skipped)");
  EXPECT_EQ(report::random_phrase({10, 990, 64}), "10 random, the longest number of 64 bits (990 skipped)");
}

TEST(TextReport, SaysAllPassedOnlyOfAWholeRunWithClaims) {
  Report report{.claims = {checked_sample()}};
  EXPECT_EQ(report::tally_of(report), "1 claim: 1 checked. All passed.");
  report.interrupted = true;
  EXPECT_EQ(report::tally_of(report), "1 claim: 1 checked. The run was interrupted.");
  EXPECT_EQ(report::tally_of({}), "No claim was checked.");
}

TEST(Listings, AlignTheirColumns) {
  const Listing listing{"", {"step", "stacks", "x"}, {{0, List{10, 200}, true}, {1, List{}, false}}, "stops"};
  EXPECT_EQ(render_text(listing), "step  stacks     x\n0     [10, 200]  true\n1     []         false\nstops\n");
}

TEST(Listings, QuoteCsvCellsThatHoldCommas) {
  RowWriter writer(RowFormat::csv, {"x", "n", "value"});
  EXPECT_EQ(writer.opening(), "x,n,value\n");
  EXPECT_EQ(writer.row(List{List{1, 2}, -3}, true), "\"[1, 2]\",-3,true\n");
}

TEST(TextReport, StatesOnlyWhatRan) {
  const auto line_for = [](const Coverage& swept, const Coverage& reference, const Assignment& reach) {
    ClaimResult result = checked_sample();
    result.exhaustive = swept;
    result.reference = reference;
    result.random = RandomCoverage();
    result.random->add(reach);
    return render_text(result);
  };
  EXPECT_THAT(line_for({3500, 22}, {3478, 0}, {{"t", Integer(1) << 398}, {"b", -128}}),
              HasSubstr("every case up to 3,500, none by the reference; 1 random, t to 399 bits, b to 128\n"));
  EXPECT_THAT(line_for({3500, 22}, {.smaller_positions = 80}, {{"a", Integer(1) << 398}, {"b", Integer(1) << 390}}),
              HasSubstr("none by the reference, which agrees with the model on 80 smaller positions; 1 random, each "
                        "variable to at least 391 bits\n"));
  EXPECT_THAT(line_for({.cases = 900, .box = Box{{{"n", 4}, {"a", 4, true}}, 340}}, {.box = Box{{{"n", 2}}, 6}}, {}),
              HasSubstr("900 cases in order and every case with n <= 4 and max(a) <= 4, by the reference those with "
                        "n <= 2;"));
  EXPECT_THAT(line_for({.cases = 900, .in_order = false}, {.cases = 5}, {}),
              HasSubstr("900 cases, 5 by the reference"));
}

}  // namespace
}  // namespace assay::testing
