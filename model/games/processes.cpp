#include <assay/core/assert.hpp>
#include <assay/model/exact/rule_runner.hpp>
#include <assay/model/exact/rules_evaluator.hpp>
#include <assay/model/games/processes.hpp>
#include <assay/model/values/arithmetic.hpp>
#include <assay/model/values/order.hpp>

namespace assay::model {
namespace {

Word count_word(std::uint64_t count) { return Word::small(static_cast<std::int64_t>(count)); }

}  // namespace

Word Processes::answer(const Word& state, Attribute attribute, const Word& argument) {
  const ProcessAttribute asked = required_attribute<ProcessAttribute>(state, attribute);
  return machine_.runner->within([&] {
    switch (asked) {
      case ProcessAttribute::stopped: return Word::boolean(machine_.runner->has_stopped(state));
      case ProcessAttribute::after: return after(state, argument);
      case ProcessAttribute::ends:
      case ProcessAttribute::steps:
      case ProcessAttribute::final:
      case ProcessAttribute::preperiod:
      case ProcessAttribute::period: return of_fate(state, asked);
    }
    ASSAY_UNREACHABLE();
  });
}

Processes::Walk Processes::walk(const Word& start, std::uint64_t most) {
  Word state = start;
  Word waiting = start;
  std::uint64_t waiting_since = 0;
  for (std::uint64_t steps = 0; steps < most;) {
    std::optional<Word> next = machine_.runner->step(state);
    if (!next) return {Walk::End::stopped, state, steps};
    state = std::move(*next);
    ++steps;
    if (state.cell().rules->system) return {Walk::End::builtin, state, steps};
    if (equal(state, waiting, machine_.heap)) return {Walk::End::cycle, state, steps, steps - waiting_since};
    if (steps > 2 * waiting_since) {
      waiting = state;
      waiting_since = steps;
    }
  }
  return {Walk::End::arrived, state, most};
}

Word Processes::advance(Word state, std::uint64_t steps) {
  // Only an outside solver that changes its answers could make a step vanish.
  for (; steps > 0; --steps) state = machine_.runner->step(state).value_or(state);
  return state;
}

Word Processes::after(const Word& start, const Word& time) {
  require_natural(time, "the time");
  const Walk walked = walk(start, to_count(time));
  const Word left = subtract(time, count_word(walked.steps), machine_.heap);
  if (walked.end == Walk::End::builtin) return machine_.answer(walked.state, Attribute::after, left);
  if (walked.end != Walk::End::cycle) return walked.state;
  return advance(walked.state, to_count(modulo(left, count_word(walked.period), machine_.heap)));
}

Word Processes::of_fate(const Word& start, ProcessAttribute attribute) {
  const Walk walked = walk(start, UINT64_MAX);
  if (walked.end == Walk::End::builtin) {
    const Word answer = machine_.answer(walked.state, flat_attribute(attribute), {});
    const bool counts_steps = attribute == ProcessAttribute::steps || attribute == ProcessAttribute::preperiod;
    return counts_steps ? add(answer, count_word(walked.steps), machine_.heap) : answer;
  }
  const bool ends = walked.end == Walk::End::stopped;
  const auto require_ends = [&](bool wanted) {
    if (ends != wanted) refuse_fate(start, attribute, ends);
  };
  switch (attribute) {
    case ProcessAttribute::ends: return Word::boolean(ends);
    case ProcessAttribute::steps: require_ends(true); return count_word(walked.steps);
    case ProcessAttribute::final: require_ends(true); return walked.state;
    case ProcessAttribute::preperiod: require_ends(false); return count_word(preperiod(start, walked.period));
    case ProcessAttribute::period: require_ends(false); return count_word(walked.period);
    case ProcessAttribute::stopped:
    case ProcessAttribute::after: break;
  }
  ASSAY_UNREACHABLE();
}

std::uint64_t Processes::preperiod(const Word& start, std::uint64_t period) {
  Word behind = start;
  Word ahead = advance(start, period);
  std::uint64_t steps = 0;
  for (; !equal(behind, ahead, machine_.heap); ++steps) {
    behind = advance(behind, 1);
    ahead = advance(ahead, 1);
  }
  return steps;
}

}  // namespace assay::model
