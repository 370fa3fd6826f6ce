#include <assay/properties/records/baseline.hpp>

#include <gmock/gmock.h>

namespace assay {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

ClaimResult held(Verdict verdict, const Coverage& coverage, const std::string& file = "a.assay") {
  return {.name = "c", .file = file, .verdict = verdict, .exhaustive = coverage};
}

std::vector<std::string> losses(const std::vector<ClaimResult>& before, const std::vector<ClaimResult>& now) {
  return regressions_since({.claims = before}, {.claims = now});
}

const ClaimResult checked_to_100 = held(Verdict::checked, {100, 101});
const ClaimResult proved_for_all = held(Verdict::proved, {10, 11});
const ClaimResult proved_in_50_cases = held(Verdict::proved, {std::nullopt, 50, 0, true});

TEST(Baseline, AcceptsWhatIsAsStrongOrStronger) {
  EXPECT_THAT(losses({checked_to_100}, {checked_to_100}), IsEmpty());
  EXPECT_THAT(losses({checked_to_100}, {proved_for_all}), IsEmpty());
  EXPECT_THAT(losses({proved_in_50_cases}, {proved_for_all}), IsEmpty());
  EXPECT_THAT(losses({held(Verdict::refuted, {500, 501})}, {checked_to_100}), IsEmpty());
  EXPECT_THAT(losses({}, {checked_to_100}), IsEmpty());
}

TEST(Baseline, NamesEachKindOfLoss) {
  EXPECT_THAT(losses({checked_to_100}, {}), ElementsAre("a.assay: `c` has gone"));
  EXPECT_THAT(losses({proved_for_all}, {checked_to_100}), ElementsAre(HasSubstr("lost its proof")));
  EXPECT_THAT(losses({checked_to_100}, {held(Verdict::checked, {99, 200})}), ElementsAre(HasSubstr("now only 99")));
  EXPECT_THAT(losses({checked_to_100}, {held(Verdict::refuted, {100, 101})}), ElementsAre(HasSubstr("now refuted")));
}

TEST(Baseline, SeesADomainThatWasNarrowed) {
  EXPECT_THAT(losses({checked_to_100}, {held(Verdict::checked, {100, 51})}), ElementsAre(HasSubstr("only in 51")));
  EXPECT_THAT(losses({proved_for_all}, {proved_in_50_cases}), ElementsAre(HasSubstr("now none")));
  EXPECT_THAT(losses({proved_in_50_cases}, {held(Verdict::proved, {std::nullopt, 49, 0, true})}),
              ElementsAre(HasSubstr("only in 49")));
}

TEST(Baseline, FollowsMovedFilesAndTellsNamesakesApart) {
  const auto in = [](const std::string& file, int bound) { return held(Verdict::checked, {bound, 1}, file); };
  EXPECT_THAT(losses({in("old.assay", 5)}, {in("new.assay", 5)}), IsEmpty());
  EXPECT_THAT(losses({in("/ci/x/a.assay", 5), in("/ci/y/a.assay", 9)}, {in("./y/a.assay", 9), in("x/a.assay", 5)}),
              IsEmpty());
  EXPECT_THAT(losses({in("/x/a.assay", 5), in("x/a.assay", 9)}, {in("x/a.assay", 9), in("/x/a.assay", 5)}), IsEmpty());
  EXPECT_THAT(losses({in("a.assay", 5), in("b.assay", 5)}, {in("b.assay", 5)}), ElementsAre("a.assay: `c` has gone"));
}

}  // namespace
}  // namespace assay
