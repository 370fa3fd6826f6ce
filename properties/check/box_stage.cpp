// In order, the first million cases of `n in 0..10^9, k in 3..10^9` all have n = 0. So a domain that is too large to
// exhaust is also swept in boxes that grow from its least corner: first by both engines, then by the model alone.
//
// Each box is swept whole, the last one's cases included. Sweeping only the new shell would need an enumerator, a count
// and batches of its own; since each box has about four times the cases of the last, the repeats add a third.
#include <assay/core/errors.hpp>
#include <assay/properties/cases/box.hpp>
#include <assay/properties/cases/census.hpp>
#include <assay/properties/cases/referee.hpp>
#include <assay/properties/check/box_stage.hpp>

#include <algorithm>

namespace assay {
namespace {

constexpr int most_boxes = 200;
constexpr std::uint64_t box_count_work = 3'000'000;
/// A list counts as so many sides when the next box is chosen.
constexpr std::size_t sides_of_a_list = 4;
/// So much is taken for the work of one case until a box has shown it.
constexpr std::uint64_t least_work_of_a_case = 1;

class BoxStage {
 public:
  BoxStage(Workbench& bench, Evidence& evidence)
      : bench_(bench),
        evidence_(evidence),
        model_(bench.new_team_model()),
        limits_(bench.limits(budgets::exhaustive_case)),
        box_(bench.claim(), model_, limits_) {}
  BoxStage(const BoxStage&) = delete;
  BoxStage& operator=(const BoxStage&) = delete;
  ~BoxStage() { bench_.release_engines(); }

  void run() {
    if (!reaches_new_cases()) return;
    Limits for_reference = bench_.limits(budgets::reference);
    for_reference.work = std::min(for_reference.work, budgets::replay);
    Referee referee(bench_.new_reference(), model_, limits_);
    grow(budgets::reference, evidence_.reference_box,
         [&] { return make_exact_runner(box_.claim(), referee, for_reference, bench_.new_walk(for_reference)); });
    evidence_.box = evidence_.reference_box;
    const bool has_clock = bench_.options().time && evidence_.finite && is_hopeless(evidence_, evidence_.size);
    grow(has_clock ? Allowance().work : budgets::boxes, evidence_.box, [&] {
      return bench_.dependencies().externs.empty()
                 ? make_batch_runner(box_.claim(), model_, limits_, false)
                 : make_exact_runner(box_.claim(), model_, limits_, bench_.new_walk(limits_));
    });
  }

 private:
  /// An unbounded domain gains from boxes only if its layers are far wider than its sizes, or have had no case.
  bool reaches_new_cases() {
    if (evidence_.finite) return true;
    const Tally& swept = furthest(evidence_)->total;
    if (swept.skipped > 0) return false;
    if (swept.covered.visited == 0) return true;
    const Integer sizes = *swept.bound - Domain(bench_.claim(), model_, limits_).least_size() + 1;
    const std::optional<Integer> cases = cases_at(2 * sizes);
    return cases && *cases * 4 < swept.seen.visited;
  }

  /// Makes the box so wide, and counts its cases. Nothing if that is too hard.
  std::optional<Integer> cases_at(const Integer& width) {
    box_.resize(width);
    try {
      Budget budget(with_work(limits_, box_count_work));
      return count_cases(box_.claim(), 0, model_, budget);
    } catch (const LimitReached&) {
      return std::nullopt;
    }
  }

  /// Goes on to the widest next box that `work` is likely to pay for, and returns its number of cases.
  std::optional<Integer> widen(std::uint64_t work) {
    std::size_t dimensions = 0;
    for (const Box::Side& side : sides_) dimensions += side.of_elements ? sides_of_a_list : 1;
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
    last_work_ = least_work_of_a_case;
    for (int boxes = 0; boxes < most_boxes && evidence_.findings.empty(); ++boxes) {
      const std::optional<Integer> cases = widen(work);
      if (!cases || box_.sides().empty()) return;
      sides_ = box_.sides();
      if (*cases == 0) continue;
      const Tally tally = make_runner()->run({0, 0}, {.work = work, .stop_at_skip = true});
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
        bench_.confirm({make_case(bench_.claim(), failure.at.values), failure.outcome}, model_));
  }

  Workbench& bench_;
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
};

bool is_one_range(const Claim& claim) {
  return claim.binders.variables.size() == 1 && claim.binders.variables[0].kind == Binder::Kind::between;
}

}  // namespace

bool has_boxes(const Claim& claim) {
  const auto may_be_cut = [](const Binder& binder) { return binder.kind != Binder::Kind::partitions; };
  return std::ranges::any_of(claim.binders.variables, may_be_cut) && !is_one_range(claim);
}

void run_boxes(Workbench& bench, Evidence& evidence) {
  if (furthest(evidence) && has_boxes(bench.claim())) BoxStage(bench, evidence).run();
}

void note_swept_range(Workbench& bench, Evidence& evidence) {
  if (!evidence.finite || !is_one_range(bench.claim()) || !furthest(evidence)) return;
  const Tally& swept = furthest(evidence)->total;
  if (swept.bound || swept.skipped > 0 || swept.out_of_order || swept.first_failure || swept.seen.decided == 0) return;
  BoxedClaim box(bench.claim(), bench.new_model(bench.exhaustive_route()), bench.limits(budgets::finite_sweep));
  box.resize(swept.seen.visited);
  if (box.has_corner() && !box.sides().empty()) evidence.box = Box{box.sides(), swept.seen.decided};
}

}  // namespace assay
