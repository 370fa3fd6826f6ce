#include <assay/core/assert.hpp>
#include <assay/oracles/arithmetic.hpp>
#include <assay/oracles/costs.hpp>
#include <assay/oracles/processes.hpp>
#include <assay/oracles/tuning.hpp>

#include <algorithm>

namespace assay::oracles {
namespace {

/// Brent's method: compares each state with one saved at the last power of two, so it stores one state and not all.
class CycleDetector {
 public:
  explicit CycleDetector(const Simulator& start) : saved_(start.copy()) {}

  /// To be called after every step. Gives the least period, once the saved state has come again.
  std::optional<std::uint64_t> period(const Simulator& now) {
    ++steps_since_saved_;
    if (now.in_same_state(*saved_)) return steps_since_saved_;
    if (steps_since_saved_ == power_of_two_) {
      saved_ = now.copy();
      steps_since_saved_ = 0;
      power_of_two_ *= 2;
    }
    return std::nullopt;
  }

 private:
  std::unique_ptr<Simulator> saved_;
  std::uint64_t steps_since_saved_ = 0;
  std::uint64_t power_of_two_ = 1;
};

void take_steps(Simulator& simulator, std::uint64_t steps, Budget& budget) {
  for (std::uint64_t i = 0; i < steps; ++i) simulator.step(budget);
}

/// The first time at which the state is the same as one period later.
std::uint64_t preperiod_of(Simulator& start, std::uint64_t period, Budget& budget) {
  const std::unique_ptr<Simulator> ahead = start.copy();
  take_steps(*ahead, period, budget);
  std::uint64_t steps = 0;
  for (; !start.in_same_state(*ahead); ++steps) {
    start.step(budget);
    ahead->step(budget);
  }
  return steps;
}

}  // namespace

Value Processes::answer(const Question& question, Budget& budget) {
  const State& state = question.subject.state();
  const std::optional<ProcessAttribute> attribute = attribute_as<ProcessAttribute>(question.attribute);
  if (!attribute) {
    const bool at_the_end = process_of(state).is_about_the_end(question.attribute);
    return simulator_at(at_the_end ? *ending_of(state, budget).final : state, budget)->own_attribute(question, budget);
  }
  switch (*attribute) {
    case ProcessAttribute::stopped: return has_stopped(state, budget);
    case ProcessAttribute::after: return after(state, *question.argument, budget);
    case ProcessAttribute::ends: return fate_of(state, budget).final.has_value();
    case ProcessAttribute::steps: return ending_of(state, budget).steps;
    case ProcessAttribute::final: return *ending_of(state, budget).final;
    case ProcessAttribute::preperiod: return cycle_of(state, budget).steps;
    case ProcessAttribute::period: return *cycle_of(state, budget).period;
  }
  ASSAY_UNREACHABLE();
}

void Processes::forget() {
  fates_.clear();
  replay_.reset();
}

bool Processes::has_stopped(const State& state, Budget& budget) {
  return simulator_at(state, budget)->has_stopped(budget);
}

State Processes::after(const State& state, const Integer& steps, Budget& budget) {
  require_at_least(0, steps, "the number of steps");
  if (process_of(state).counts_steps()) {
    const Fate fate = fate_of({state.instance, 0}, budget);
    const Integer time = state.elapsed + steps;
    if (time <= fate.steps) return {state.instance, time};
    return {state.instance, fate.period ? fate.steps + modulo(time - fate.steps, *fate.period, budget) : fate.steps};
  }
  const std::unique_ptr<Simulator> simulator = process_of(state).start(state.instance, budget);
  budget.require_work(saturated(std::min(steps, simulator->known_length())));
  CycleDetector detector(*simulator);
  for (std::uint64_t taken = 1; taken <= saturated(steps) && simulator->step(budget); ++taken) {
    if (const std::optional<std::uint64_t> period = detector.period(*simulator)) {
      take_steps(*simulator, saturated(modulo(steps - taken, *period, budget)), budget);
      break;
    }
  }
  return simulator->state();
}

std::shared_ptr<const Simulator> Processes::simulator_at(const State& state, Budget& budget) {
  if (!process_of(state).counts_steps()) return process_of(state).start(state.instance, budget);
  if (!replay_ || replay_->state().instance != state.instance || replay_->state().elapsed > state.elapsed) {
    replay_ = process_of(state).start(state.instance, budget);
  }
  take_steps(*replay_, saturated(state.elapsed - replay_->state().elapsed), budget);
  return replay_;
}

Processes::Fate Processes::fate_of(const State& state, Budget& budget) {
  const State start{state.instance, 0};
  auto known = fates_.find(start);
  if (known == fates_.end()) {
    Fate found = run_to_the_end(start, budget);
    if (fates_.size() >= fates_kept) fates_.clear();
    known = fates_.emplace(start, std::move(found)).first;
  }
  Fate fate = known->second;
  ASSAY_ASSERT(fate.final.has_value() != fate.period.has_value());
  fate.steps = std::max(fate.steps - state.elapsed, Integer(0));
  return fate;
}

Processes::Fate Processes::run_to_the_end(const State& start, Budget& budget) const {
  const std::unique_ptr<Simulator> simulator = process_of(start).start(start.instance, budget);
  budget.require_work(saturated(simulator->known_length()));
  CycleDetector detector(*simulator);
  std::uint64_t steps = 0;
  for (; simulator->step(budget); ++steps) {
    if (const std::optional<std::uint64_t> period = detector.period(*simulator)) {
      return {preperiod_of(*process_of(start).start(start.instance, budget), *period, budget), std::nullopt, *period};
    }
  }
  return {steps, simulator->state(), std::nullopt};
}

Processes::Fate Processes::ending_of(const State& state, Budget& budget) {
  Fate fate = fate_of(state, budget);
  if (fate.final) return fate;
  throw NoValue(shown(state) + " never ends: after " + fate.steps.str() + " steps it repeats every " +
                fate.period->str());
}

Processes::Fate Processes::cycle_of(const State& state, Budget& budget) {
  Fate fate = fate_of(state, budget);
  if (fate.period) return fate;
  throw NoValue(shown(state) + " stops after " + fate.steps.str() + " steps, so no state repeats");
}

}  // namespace assay::oracles
