#include <assay/core/errors.hpp>
#include <assay/properties/cases/random_search.hpp>
#include <assay/properties/cases/referee.hpp>
#include <assay/properties/check/sampled_stages.hpp>

#include <algorithm>

namespace assay {
namespace {

constexpr std::uint64_t random_reference_case = 20'000;

/// Runs cases on the model, held to the local laws, and on the reference too while that is cheap.
class CarefulCases {
 public:
  CarefulCases(Workbench& bench, const std::function<bool()>& still_wanted)
      : bench_(bench), model_(bench.new_model(bench.options().route)), reference_(bench.new_reference()) {
    setup_ = {bench.options().random, bench.options().seed, bench.limits(budgets::random_case)};
    setup_.limits.work = std::min(setup_.limits.work, budgets::exhaustive_case);
    setup_.run = [this, still_wanted](std::span<const Value> frame, Budget& budget) {
      if (still_wanted && !still_wanted()) throw Interrupted();
      return run(frame, budget);
    };
    setup_.run_to_shrink = [this](Status wanted, std::span<const Value> frame, Budget& budget) {
      reference_spent_ = 0;
      return wanted == Status::inconsistent ? run(frame, budget) : run_case(bench_.claim(), frame, model_, budget);
    };
    setup_.progress = bench.progress("random", static_cast<double>(setup_.cases));
  }
  CarefulCases(const CarefulCases&) = delete;
  CarefulCases& operator=(const CarefulCases&) = delete;

  Engine& model() { return model_; }
  const RandomSetup& setup() const { return setup_; }

 private:
  Outcome run(std::span<const Value> frame, Budget& budget) {
    Outcome outcome = bench_.run_lawfully(frame, model_, reference_, budget);
    if (outcome.status != Status::holds || reference_spent_ > budgets::reference ||
        budget.spent() > random_reference_case)
      return outcome;
    const Limits& limits = setup_.limits;
    Referee referee(reference_, model_, limits);
    Budget small(with_work(limits, random_reference_case));
    Outcome second = run_case(bench_.claim(), frame, referee, small);
    reference_spent_ += second.status == Status::skipped ? random_reference_case : small.spent();
    return second.status == Status::inconsistent ? second : outcome;
  }

  Workbench& bench_;
  Engine& model_;
  Engine& reference_;
  RandomSetup setup_;
  std::uint64_t reference_spent_ = 0;
};

}  // namespace

void run_random(Workbench& bench, Evidence& evidence, const std::function<bool()>& still_wanted) {
  if (bench.options().random == 0) return;
  CarefulCases cases(bench, still_wanted);
  Sampler sampler(bench.claim(), cases.model(), cases.setup().limits);
  const RandomResult result = search_at_random(bench.claim(), sampler, cases.setup());
  evidence.result.random = result.coverage;
  evidence.random_skip_reason = result.skip_reason;
  if (result.failure) evidence.findings.push_back(bench.confirm(*result.failure, cases.model()));
}

void try_suspects(Workbench& bench, const std::vector<List>& suspects, Evidence& evidence) {
  if (suspects.empty()) return;
  const Claim& claim = bench.claim();
  CarefulCases cases(bench, {});
  Sampler sampler(claim, cases.model(), cases.setup().limits);
  for (const List& suspect : suspects) {
    const Sample sample = sampler.nearest(suspect);
    Budget budget(bench.limits(budgets::exhaustive_case));
    const Outcome outcome = sample.outcome.status == Status::holds
                                ? cases.setup().run(frame_of(claim, sample.values), budget)
                                : sample.outcome;
    if (!outcome.is_failure()) continue;
    const Event smallest = shrink(claim, {make_case(claim, sample.values), outcome}, sampler, cases.setup());
    evidence.findings.push_back(bench.confirm(smallest, cases.model()));
    return;
  }
}

}  // namespace assay
