#include <assay/core/errors.hpp>
#include <assay/properties/sweep/slice.hpp>
#include <assay/properties/tuning.hpp>

namespace assay {
namespace {

class ExactRunner final : public SliceRunner, CaseVisitor {
 public:
  ExactRunner(const Claim& claim, Engine& engine, const Limits& limits, SliceWalk walk)
      : claim_(claim), engine_(engine), limits_(limits), domain_(claim, engine, limits), walk_(std::move(walk)) {}

  Tally run(const Slice& slice, const Allowance& allowance) override {
    tally_ = {};
    allowance_ = &allowance;
    polled_work_ = polled_cases_ = reported_work_ = 0;
    const auto has_room = [&] { return tally_.work < allowance.work && tally_.seen.decided < allowance.cases; };
    const LayerEnd end_layer = [&](const Integer& size) {
      tally_.close_layer(size);
      return has_room() || size == slice.last;
    };
    try {
      tally_.cut_short = !has_room() || !walk_(domain_, slice, *this, end_layer);
    } catch (const Interrupted&) {
      tally_.cut_short = true;
    }
    tally_.broken = tally_.broken || tally_.cut_short;
    return std::move(tally_);
  }

 private:
  bool visit(std::span<const Value> frame) override {
    Budget budget(limits_);
    Outcome outcome = run_case(claim_, frame, engine_, budget);
    const std::span<const Value> variables = frame.first(claim_.binders.variables.size());
    // Skips have an allowance of their own, so that one of them does not end the search.
    const bool was_skipped = outcome.status == Status::skipped;
    ++tally_.seen.visited;
    if (outcome.status == Status::holds) {
      ++tally_.seen.decided;
    } else if (outcome.status != Status::excluded) {
      tally_.record({make_case(claim_, variables), std::move(outcome)}, budget.spent(), allowance_->all);
    }
    const bool goes_on = spend((was_skipped ? 0 : budget.spent()) + tuning::work_per_case);
    if (!goes_on || !allowance_->still_wanted || tally_.work - reported_work_ < tuning::work_between_polls)
      return goes_on;
    reported_work_ = tally_.work;
    return allowance_->still_wanted(make_case(claim_, variables),
                                    tally_.seen.visited - std::exchange(polled_cases_, tally_.seen.visited));
  }

  bool fault(std::span<const Value> variables, Outcome outcome) override {
    tally_.record({make_case(claim_, variables), std::move(outcome)}, limits_.work, allowance_->all);
    return !tally_.cut_short;
  }

  bool spend(std::uint64_t work) override {
    tally_.work += work;
    if (tally_.work - polled_work_ >= tuning::work_between_polls) {
      polled_work_ = tally_.work;
      Budget(limits_).poll();
    }
    const bool gives_up = allowance_->stop_at_skip ? tally_.skipped > 0 : tally_.skips_too_much();
    return !tally_.cut_short && !gives_up && tally_.work / 2 < allowance_->work &&
           tally_.seen.decided / 2 < allowance_->cases;
  }

  const Claim& claim_;
  Engine& engine_;
  Limits limits_;
  Domain domain_;
  SliceWalk walk_;

  // One slice.
  Tally tally_;
  const Allowance* allowance_ = nullptr;
  std::uint64_t polled_work_ = 0;
  std::uint64_t reported_work_ = 0;
  std::uint64_t polled_cases_ = 0;
};

}  // namespace

bool walk_layers(Domain& domain, const Slice& slice, CaseVisitor& visitor, const LayerEnd& end_layer) {
  for (Integer size = slice.first; size <= slice.last; ++size) {
    if (!domain.walk(size, slice.part, visitor) || !end_layer(size)) return false;
  }
  return true;
}

std::unique_ptr<SliceRunner> make_exact_runner(const Claim& claim, Engine& engine, const Limits& limits,
                                               SliceWalk walk) {
  return std::make_unique<ExactRunner>(claim, engine, limits, std::move(walk));
}

}  // namespace assay
