// The attributes of a process, by running it until it stops or a state comes again.
#pragma once

#include <assay/oracles/rules.hpp>

#include <map>

namespace assay::oracles {

class Processes {
 public:
  explicit Processes(Rulebook& rulebook) : rulebook_(rulebook) {}

  Value answer(const Question& question, Budget& budget);
  bool has_stopped(const State& state, Budget& budget);
  State after(const State& state, const Integer& steps, Budget& budget);
  void forget();

 private:
  /// How a run goes: `steps` until it stops or enters its cycle.
  struct Fate {
    Integer steps;
    /// Exactly one of these is set.
    std::optional<State> final;
    std::optional<Integer> period;
  };

  const Process& process_of(const State& state) const { return rulebook_.process(state.instance.rules); }
  std::shared_ptr<const Simulator> simulator_at(const State& state, Budget& budget);
  Fate fate_of(const State& state, Budget& budget);
  Fate run_to_the_end(const State& start, Budget& budget) const;
  Fate ending_of(const State& state, Budget& budget);
  Fate cycle_of(const State& state, Budget& budget);

  Rulebook& rulebook_;
  /// Of the last few starts.
  std::map<State, Fate> fates_;
  /// The last run that was replayed to a counted step: the next question is mostly about that state or a later one.
  std::shared_ptr<Simulator> replay_;
};

}  // namespace assay::oracles
