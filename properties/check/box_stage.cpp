// In order, the first million cases of `n in 0..10^9, k in 3..10^9` all have n = 0. So a domain that is too large to
// exhaust is also swept in boxes that grow from its least corner: first by both engines, then by the model alone.
//
// Each box is swept whole, the last one's cases included. Sweeping only the new shell would need an enumerator, a count
// and batches of its own; since each box has about four times the cases of the last, the repeats add a third.
#include <assay/core/errors.hpp>
#include <assay/properties/cases/box.hpp>
#include <assay/properties/cases/case_count.hpp>
#include <assay/properties/cases/referee.hpp>
#include <assay/properties/check/box_stage.hpp>
#include <assay/properties/check/replay.hpp>
#include <assay/properties/tuning.hpp>

#include <algorithm>

namespace assay {
namespace {

class BoxStage {
 public:
  BoxStage(const Stage& stage, EnginePool& engines, Evidence& evidence)
      : stage_(stage),
        engines_(engines),
        evidence_(evidence),
        model_(engines.new_sweep_model()),
        limits_(stage.limits(tuning::exhaustive_case_work)),
        box_(stage.claim, model_, limits_) {}
  BoxStage(const BoxStage&) = delete;
  BoxStage& operator=(const BoxStage&) = delete;
  ~BoxStage() { engines_.clear(); }

  /// Each returns its work.
  std::uint64_t run() {
    if (!reaches_new_cases()) return 0;
    Limits for_reference = stage_.limits(tuning::reference_work);
    for_reference.work = std::min(for_reference.work, tuning::replay_work);
    Referee referee(engines_.new_reference(), model_, limits_);
    grow(tuning::reference_work, evidence_.reference_box,
         [&] { return engines_.exact_runner(box_.claim(), referee, for_reference); });
    evidence_.box = evidence_.reference_box;
    const bool has_clock = stage_.options.time && evidence_.finite && is_hopeless(evidence_, evidence_.size);
    grow(has_clock ? Allowance().work : tuning::box_work, evidence_.box, [&] { return model_runner(); });
    return spent_;
  }

  /// Claims on signed numbers mostly fail near 0, far from their least corner. This only looks for a failure.
  std::uint64_t run_around_zero() {
    if (!box_.centre_on_zero()) return 0;
    std::optional<Box> unreported;
    grow(tuning::box_work, unreported, [&] { return model_runner(); });
    return spent_;
  }

  /// A list's length grows with the box, which therefore ends at elements of about 6. This too only looks for a
  /// failure.
  std::uint64_t run_short_lists(std::int64_t longest) {
    if (!box_.keep_lists_short(longest)) return 0;
    box_.centre_on_zero();
    std::optional<Box> unreported;
    grow(tuning::box_work / tuning::short_lengths.size(), unreported, [&] { return model_runner(); });
    return spent_;
  }

 private:
  std::unique_ptr<SliceRunner> model_runner() { return engines_.fast_runner(box_.claim(), model_, limits_, false); }

  /// An unbounded domain gains from boxes only if its layers are far wider than its sizes, or have had no case.
  bool reaches_new_cases() {
    if (evidence_.finite) return true;
    const Tally& swept = furthest(evidence_)->total;
    if (swept.skipped > 0) return false;
    if (swept.covered.visited == 0) return true;
    const Integer sizes = *swept.bound - Domain(stage_.claim, model_, limits_).least_size() + 1;
    const std::optional<Integer> cases = cases_at(2 * sizes);
    return cases && *cases * 4 < swept.seen.visited;
  }

  /// Makes the box so wide, and counts its cases. Nothing if that is too hard.
  std::optional<Integer> cases_at(const Integer& width) {
    box_.resize(width);
    try {
      Budget budget(with_work(limits_, tuning::count_work));
      return count_cases(box_.claim(), 0, model_, budget);
    } catch (const LimitReached&) {
      return std::nullopt;
    }
  }

  /// Goes on to the widest next box that `work` is likely to pay for, and returns its number of cases.
  std::optional<Integer> widen(std::uint64_t work) {
    std::size_t dimensions = 0;
    for (const Box::Side& side : sides_) dimensions += side.of_elements ? tuning::sides_of_a_list : 1;
    for (Integer step = std::max<Integer>(1, 2 * width_ / std::max<std::size_t>(dimensions, 1)); step > 0;
         step = step >> 1) {
      std::optional<Integer> cases = cases_at(width_ + step);
      if (!cases || *cases * last_work_ > last_cases_ * work) continue;
      width_ += step;
      return cases;
    }
    return std::nullopt;
  }

  /// Sweeps ever wider boxes, until `work` is spent or one is not finished.
  void grow(std::uint64_t work, std::optional<Box>& widest,
            const std::function<std::unique_ptr<SliceRunner>()>& make_runner) {
    width_ = std::exchange(swept_width_, 0);
    last_cases_ = 1;
    last_work_ = 1;
    for (int boxes = 0; boxes < tuning::most_boxes && evidence_.findings.empty(); ++boxes) {
      const std::optional<Integer> cases = widen(work);
      if (!cases || box_.sides().empty()) return;
      sides_ = box_.sides();
      if (*cases == 0) continue;
      const Tally tally = make_runner()->run({0, 0}, {.work = work, .stop_at_skip = true});
      spent_ += tally.work;
      if (tally.first_failure) return report(*tally.first_failure);
      if (!tally.bound) return;
      if (tally.covered.visited != *cases)
        return evidence_.findings.push_back({{{}, miscount(tally.covered.visited, *cases)}});
      swept_width_ = width_;
      if (tally.covered.decided > 0) widest = Box{sides_, tally.covered.decided};
      work -= std::min(work, tally.work);
      last_cases_ = *cases;
      last_work_ = std::max<std::uint64_t>(tally.work, 1);
    }
  }

  void report(const Event& failure) {
    evidence_.findings.push_back(
        confirm(stage_, engines_, {make_case(stage_.claim, failure.at.values), failure.outcome}, model_));
  }

  const Stage& stage_;
  EnginePool& engines_;
  Evidence& evidence_;
  Engine& model_;
  Limits limits_;
  BoxedClaim box_;

  Integer width_;
  /// Of the widest box that was finished, where the next engine goes on.
  Integer swept_width_;
  std::vector<Box::Side> sides_;
  /// Of the last box, to foresee the work of the next.
  Integer last_cases_;
  std::uint64_t last_work_ = 0;
  std::uint64_t spent_ = 0;
};

bool is_one_range(const Claim& claim) {
  return claim.binders.variables.size() == 1 && claim.binders.variables[0].kind == Binder::Kind::between;
}

}  // namespace

bool has_boxes(const Claim& claim) {
  return std::ranges::any_of(claim.binders.variables, may_be_boxed) && !is_one_range(claim);
}

std::uint64_t run_boxes(const Stage& stage, EnginePool& engines, Evidence& evidence) {
  if (!furthest(evidence)) return 0;
  std::uint64_t work = 0;
  if (evidence.finite) {
    work += BoxStage(stage, engines, evidence).run_around_zero();
    for (const std::int64_t longest : tuning::short_lengths)
      work += BoxStage(stage, engines, evidence).run_short_lists(longest);
  }
  return work + (has_boxes(stage.claim) ? BoxStage(stage, engines, evidence).run() : 0);
}

void note_swept_range(const Stage& stage, EnginePool& engines, Evidence& evidence) {
  if (!evidence.finite || !is_one_range(stage.claim) || !furthest(evidence)) return;
  const Tally& swept = furthest(evidence)->total;
  if (swept.bound || swept.skipped > 0 || swept.out_of_order || swept.first_failure || swept.seen.decided == 0) return;
  BoxedClaim box(stage.claim, engines.new_model(stage.exhaustive_route()), stage.limits(tuning::finite_sweep_work));
  box.resize(swept.seen.visited);
  if (box.has_corner() && !box.sides().empty()) evidence.box = Box{box.sides(), swept.seen.decided};
}

}  // namespace assay
