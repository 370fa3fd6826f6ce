// Where a sweep starts, how it is cut, and where it stops.
#include <assay/oracles/reference.hpp>
#include <assay/properties/sweep/sweep.hpp>

#include <gtest/gtest.h>

namespace assay {
namespace {

struct Sweeper {
  explicit Sweeper(const std::string& text) : program(load_text("claim c " + text)) {}

  Tally run(const Slice& slice, const Allowance& allowance = {}, const Limits& limits = {}) const {
    return make_exact_runner(claim, *engine, limits)->run(slice, allowance);
  }

  Tally sweep_to(int bound, const Allowance& allowance) const {
    SlicePlan plan(claim, *engine, {}, bound, 1);
    SweepState state;
    sweep(plan, {allowance, [&] { return make_exact_runner(claim, *engine, {}); }}, state);
    return state.total;
  }

  std::shared_ptr<const Program> program;
  const Claim& claim = *program->claims[0];
  std::unique_ptr<Engine> engine = make_reference(*program);
};

TEST(Sweep, StartsAtTheLeastSizeThatMayHaveACase) {
  for (const auto& [binders, least] : std::vector<std::pair<std::string, int>>{
           {"n", 0}, {"n >= -5", 0}, {"k in 3..4", 0}, {"n >= 7", 7}, {"a >= 2, b >= 9", 9}}) {
    const Sweeper sweeper("for " + binders + " holds true");
    EXPECT_EQ(Domain(sweeper.claim, *sweeper.engine, {}).least_size(), least) << binders;
  }
}

TEST(Sweep, AFiniteDomainHasOnlySizeZero) {
  const Sweeper sweeper("for k in 1..6 holds true");
  EXPECT_EQ(sweeper.run({0, 0}).seen.visited, 6U);
  EXPECT_EQ(sweeper.run({1, 9}).seen.visited, 0U);
}

TEST(Sweep, StartsNoLayerOnceItsCasesAreSpent) {
  const Sweeper sweeper("for n holds true");
  EXPECT_EQ(sweeper.run({0, 99}, {.cases = 10}).bound, Integer(9));
  EXPECT_EQ(sweeper.sweep_to(999, {.cases = 300}).bound, Integer(299));
  EXPECT_EQ(sweeper.sweep_to(99, {.cases = 300}).bound, Integer(99));
}

TEST(Sweep, RangesThatLeadToNoCaseUseUpWorkAndHeedTheDeadline) {
  const Sweeper sweeper("for x in lists(2, 0..200), k in 1..0 holds true");
  EXPECT_FALSE(sweeper.run({0, 0}).cut_short);
  EXPECT_TRUE(sweeper.run({0, 0}, {.work = 1000}).cut_short);
  EXPECT_TRUE(sweeper.run({0, 0}, {}, {.deadline = Clock::now()}).cut_short);
}

TEST(Sweep, ALayerIsCutIntoPartsWhenItIsWideInCasesOrInWork) {
  for (const auto& [binders, parts] : std::vector<std::pair<std::string, std::uint64_t>>{
           {"k in 1..9", 1}, {"k in 1..9000", 4}, {"a in 1..90000, k in 1..0", 4}}) {
    const Sweeper sweeper("for " + binders + " holds true");
    EXPECT_EQ(SlicePlan(sweeper.claim, *sweeper.engine, {}, std::nullopt, 4).next()->part.count, parts) << binders;
  }
}

}  // namespace
}  // namespace assay
