// Users' rules, compiled at their first use: the moves from a position, and the step from a state.
#pragma once

#include <assay/core/stack.hpp>
#include <assay/model/exact/loop.hpp>
#include <assay/model/exact/machine.hpp>
#include <assay/model/exact/tuning.hpp>

#include <set>

namespace assay::model {

class RuleRunner {
 public:
  explicit RuleRunner(Machine& machine);

  /// Of one instance of any game or puzzle, in the order written and with repeats: the moves that `player` may make, or
  /// for `Mover::both` all of them. For a negated instance they are the other player's, negated.
  void for_each_option(const Word& instance, Mover player, Callback<void, const Word&> visit);
  void for_each_option(const Word& instance, Callback<void, const Word&> visit) {
    for_each_option(instance, Mover::both, visit);
  }

  /// Of a puzzle's state.
  bool is_goal(const Word& state);

  /// Of a user's process. Nothing if it has stopped.
  std::optional<Word> step(const Word& state);
  bool has_stopped(const Word& state);

  bool has_applied(const Rules& rules, std::size_t move) const;
  /// A line has given an option somewhere else.
  void note_applied(const Rules& rules, std::size_t move) { compiled(rules).transitions[move].applied = true; }
  std::vector<const Transition*> applied_moves() const;

  /// Returns `work()`, which runs rules. Rules may ask about games and processes in turn, so it counts as a call.
  template <class Work>
  std::invoke_result_t<Work> within(const Work& work) {
    const CallScope call(machine_);
    const Heap::Hold stack(machine_.heap, stack_bytes_of_search + rules_stack_bytes_);
    const Override inside(machine_.inside_rules, true);
    return with_stack_room(work);
  }

 private:
  struct CompiledTransition {
    Loop loop;
    Code target;
    bool applied = false;
  };
  struct CompiledRules {
    /// A process's stops, or a puzzle's goals.
    std::vector<Code> stops;
    std::vector<CompiledTransition> transitions;
    std::uint64_t work = 0;
  };

  CompiledRules& compiled(const Rules& rules);
  /// Fills the frame and charges the fixed work.
  CompiledRules& enter(const Word& instance, Word* frame);
  /// On the exact path, and as if the instance were not negated.
  void run_moves(const Word& instance, Mover player, Callback<void, const Word&> visit);
  const CompiledTransition* applicable_step(const Word& state, Word* frame);

  Machine& machine_;
  /// By the rules' id.
  std::vector<std::unique_ptr<CompiledRules>> rules_;
  std::set<std::size_t> compiled_;
  /// The most call stack that any of the compiled rules takes.
  std::uint64_t rules_stack_bytes_ = 0;
};

}  // namespace assay::model
