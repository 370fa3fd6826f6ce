// Users' processes. Brent's method finds a cycle with two states in memory: one runs, and one waits at each power of
// two.
#pragma once

#include <assay/model/exact/machine.hpp>
#include <assay/model/exact/rules_evaluator.hpp>

namespace assay::model {

class Processes final : public RulesEvaluator {
 public:
  explicit Processes(Machine& machine) : machine_(machine) {}

  Word answer(const Word& state, Attribute attribute, const Word& argument) override;

 private:
  struct Walk {
    enum class End { arrived, stopped, cycle, builtin };
    End end = End::arrived;
    Word state;
    std::uint64_t steps = 0;
    /// Of a cycle, which `state` is on.
    std::uint64_t period = 0;
  };

  /// At most `most` steps. It ends early where the process stops, repeats, or becomes a built-in system.
  Walk walk(const Word& start, std::uint64_t most);
  /// For steps that are known to exist.
  Word advance(Word state, std::uint64_t steps);
  Word after(const Word& start, const Word& time);
  Word of_fate(const Word& start, ProcessAttribute attribute);
  std::uint64_t preperiod(const Word& start, std::uint64_t period);

  Machine& machine_;
};

}  // namespace assay::model
