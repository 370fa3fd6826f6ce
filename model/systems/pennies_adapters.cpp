// Penny passing for the exact and the batch evaluator.
#include <assay/core/assert.hpp>
#include <assay/core/errors.hpp>
#include <assay/model/systems/pennies.hpp>
#include <assay/model/systems/registry.hpp>
#include <assay/model/systems/words.hpp>
#include <assay/model/values/arithmetic.hpp>
#include <assay/model/values/conversion.hpp>
#include <assay/model/values/order.hpp>

#include <bit>

namespace assay::model {
namespace {

constexpr const char* pennies_path = "closed form for `pennies`";

/// A state holds the number of seats, and the least number of steps that reaches it unless that is 0.
class PenniesEvaluator final : public SystemEvaluator {
 public:
  explicit PenniesEvaluator(Machine& machine) : heap_(machine.heap), paths_(*machine.paths) {}

  void admit(const Word& instance) override {
    if (less(instance.items()[0], Word::small(1), heap_)) throw NoValue(shown(instance) + " needs at least one seat");
  }

  Word answer(const Word& state, Attribute attribute, const Word& argument) override {
    if (!std::exchange(is_noted_, true)) paths_.used(pennies_path);
    const std::optional<ProcessAttribute> common = attribute_as<ProcessAttribute>(attribute);
    if (common) return of_process(state, *common, argument);
    return of_circle(state, required_attribute<PenniesAttribute>(state, attribute), argument);
  }

 private:
  static Word elapsed(const Word& state) { return state.items().size() > 1 ? state.items()[1] : Word(); }

  Word at_time(const Word& state, const Word& time) {
    return time.is_zero() ? sibling(state, {state.items()[0]}, heap_) : sibling(state, {state.items()[0], time}, heap_);
  }

  PennyFate<Word> fate(const Word& seats) {
    if (to_count(seats) <= max_word_pennies) {
      heap_.charge(4);
      const PennyFate<std::int64_t> found = penny_fate(seats.number());
      return {found.ends, heap_.integer(found.steps), heap_.integer(found.period)};
    }
    const PennyFate<Integer> found = penny_fate(to_integer(seats), heap_.budget());
    return {found.ends, heap_.integer(found.steps), heap_.integer(found.period)};
  }

  Word after(const Word& state, const Word& steps) {
    require_natural(steps, "the time");
    const Integer time = to_integer(elapsed(state)) + to_integer(steps);
    return at_time(state, heap_.integer(penny_least_time(to_integer(state.items()[0]), time, heap_.budget())));
  }

  Word of_process(const Word& state, ProcessAttribute attribute, const Word& argument) {
    if (attribute == ProcessAttribute::after) return after(state, argument);
    const PennyFate<Word> whole = fate(state.items()[0]);
    if (attribute == ProcessAttribute::ends) return Word::boolean(whole.ends);
    Word left = subtract(whole.steps, elapsed(state), heap_);
    const auto require_ends = [&](bool wanted) {
      if (whole.ends != wanted) refuse_fate(state, attribute, whole.ends);
    };
    switch (attribute) {
      case ProcessAttribute::stopped: return Word::boolean(whole.ends && left.is_zero());
      case ProcessAttribute::steps: require_ends(true); return left;
      case ProcessAttribute::final: require_ends(true); return at_time(state, whole.steps);
      case ProcessAttribute::preperiod: require_ends(false); return left.is_negative() ? Word() : left;
      case ProcessAttribute::period: require_ends(false); return whole.period;
      case ProcessAttribute::ends:
      case ProcessAttribute::after: break;
    }
    ASSAY_UNREACHABLE();
  }

  Word of_circle(const Word& state, PenniesAttribute attribute, const Word& argument) {
    const Integer n = to_integer(state.items()[0]);
    const Integer t = to_integer(elapsed(state));
    Budget& budget = heap_.budget();
    switch (attribute) {
      case PenniesAttribute::players: return heap_.integer(penny_players(n, t, budget));
      case PenniesAttribute::seats: return to_list(penny_seats(n, t, budget), heap_);
      case PenniesAttribute::coins: return to_list(penny_coins(n, t, budget), heap_);
      case PenniesAttribute::coins_of: return heap_.integer(penny_coins_of(n, t, to_integer(argument), budget));
      case PenniesAttribute::turn: return heap_.integer(penny_turn(n, t, budget));
      case PenniesAttribute::passes: return Word::small(penny_passes(n, t, budget));
      case PenniesAttribute::winner: return heap_.integer(penny_winner(n, budget));
    }
    ASSAY_UNREACHABLE();
  }

  Heap& heap_;
  PathLog& paths_;
  bool is_noted_ = false;
};

std::int64_t penny_steps_in_lane(std::span<const std::int64_t> seats, std::int64_t /*question*/) {
  return penny_fate(seats[0]).steps;
}
std::int64_t penny_period_in_lane(std::span<const std::int64_t> seats, std::int64_t /*question*/) {
  return penny_fate(seats[0]).period;
}

std::int64_t most_seats(std::span<const ir::Range> seats, std::int64_t /*question*/) { return seats[0].greatest; }

/// Each halving takes fewer steps than there are seats.
std::int64_t most_penny_steps(std::span<const ir::Range> seats, std::int64_t /*question*/) {
  return seats[0].greatest * static_cast<std::int64_t>(std::bit_width<std::uint64_t>(seats[0].greatest));
}

/// Only a game at its start has a form, whose one number is the seats.
class PenniesAdapter final : public batch::SystemAdapter {
 public:
  ir::Data construct(ir::Lowering& code, const ir::Data& parameters) const override {
    return {ir::Datum::word(required(code, parameters[0].value, {1, max_word_pennies / 2}))};
  }

  ir::Datum attribute(ir::Lowering& code, const ir::Datum& state, Attribute attribute) const override {
    const std::optional<ProcessAttribute> common = attribute_as<ProcessAttribute>(attribute);
    if (!common) refuse_attribute();
    const ir::Id seats = state.items[0].value;
    const auto steps = [&] { return ir::Datum::word(code.look_up(steps_, {seats})); };
    const auto period = [&] { return ir::Datum::word(code.look_up(period_, {seats})); };
    const auto ends = [&] { return code.is(period().value, 0); };
    switch (*common) {
      case ProcessAttribute::stopped: return ir::Datum::word(code.is(seats, 1));
      case ProcessAttribute::ends: return ir::Datum::word(ends());
      case ProcessAttribute::steps: code.guard(ends()); return steps();
      case ProcessAttribute::preperiod: code.guard(code.negation(ends())); return steps();
      case ProcessAttribute::period: code.guard(code.negation(ends())); return period();
      case ProcessAttribute::final:
      case ProcessAttribute::after: break;
    }
    refuse_attribute();
  }

 private:
  batch::FormulaKernel<penny_steps_in_lane> steps_{pennies_path, most_penny_steps};
  batch::FormulaKernel<penny_period_in_lane> period_{pennies_path, most_seats};
};

}  // namespace

SystemModel make_pennies_model(Machine& machine) {
  return {std::make_unique<PenniesEvaluator>(machine), std::make_shared<PenniesAdapter>()};
}

}  // namespace assay::model
