#include <assay/core/text.hpp>
#include <assay/properties/cases/referee.hpp>
#include <assay/properties/systems/laws.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace assay {
namespace {

class Laws {
 public:
  Laws(const Question& question, Engine& model, Engine& reference, Budget& budget)
      : question_(question), model_(model), reference_(reference), budget_(budget) {}

  void check(const Value& answer) {
    const Value& subject = question_.subject;
    if (subject.is_position()) return check_game(subject, answer);
    switch (question_.attribute) {
      case Attribute::after: return check_after(subject, *question_.argument, answer);
      case Attribute::ends: return answer.boolean() ? check_end(subject) : check_cycle(subject);
      case Attribute::steps:
      case Attribute::final:
      case Attribute::winner:
      case Attribute::loser: return check_end(subject);
      case Attribute::preperiod:
      case Attribute::period: return check_cycle(subject);
      default: return check_step(subject, after(subject, 1));
    }
  }

 private:
  Value ask(const Value& subject, Attribute attribute, std::optional<Integer> argument = std::nullopt) {
    return model_.answer({subject, attribute, std::move(argument)}, budget_);
  }
  Integer number(const Value& subject, Attribute attribute) { return ask(subject, attribute).integer(); }
  Value after(const Value& state, const Integer& steps) { return ask(state, Attribute::after, steps); }
  bool stopped(const Value& state) { return ask(state, Attribute::stopped).boolean(); }

  void require(bool holds, std::string_view law) const {
    if (holds) return;
    throw Difference(fmt::format("the model's {} breaks the law that {}", abridged(question_.str()), law),
                     question_.str());
  }

  static bool is_of(const Value& state, System system) {
    return state.state().instance.rules == static_cast<std::size_t>(system);
  }

  void check_step(const Value& state, const Value& next) {
    if (!is_of(state, System::pennies)) {
      require(next == reference_.answer({state, Attribute::after, 1}, budget_),
              "each state is one step from the one before");
      require(stopped(state) == reference_.answer({state, Attribute::stopped}, budget_).boolean(),
              "it stops as the rules say");
      return;
    }
    // Such a state is too long to write down, so the pass is checked at the two seats that it touches.
    const Integer players = number(state, Attribute::players);
    require(stopped(state) == (players == 1), "the game stops when one player remains");
    if (players == 1) return require(next == state, "a stopped state stays");
    const Integer payer = number(state, Attribute::turn);
    const Integer payee = number(next, Attribute::turn);
    const Integer passed = number(state, Attribute::passes);
    const auto coins = [&](const Value& when, const Integer& seat) {
      return ask(when, Attribute::coins_of, seat).integer();
    };
    const Integer left = coins(next, payer);
    require(passed >= 1 && passed <= 2 && number(next, Attribute::passes) == 3 - passed, "passes of 1 and 2 alternate");
    require(left >= 0 && left == coins(state, payer) - passed, "the payer loses what is passed");
    require(coins(state, payee) > 0 && coins(next, payee) == coins(state, payee) + passed,
            "the next player gains what is passed");
    require(payee == payer + 1 || coins(state, payer + 1) == 0, "no occupied seat is passed over");
    require(number(next, Attribute::players) == players - (left == 0 ? 1 : 0), "who has nothing left leaves");
  }

  void check_after(const Value& start, const Integer& steps, const Value& reached) {
    if (steps == 0) require(reached == start, "no step changes nothing");
    if (steps > 0) check_step(after(start, steps - 1), reached);
    check_step(reached, after(start, steps + 1));
  }

  void check_end(const Value& start) {
    const Integer steps = number(start, Attribute::steps);
    const Value end = ask(start, Attribute::final);
    require(steps >= 0 && ask(start, Attribute::ends).boolean(), "what has a last step ends");
    require(after(start, steps) == end && stopped(end), "it has stopped after its steps");
    check_after(start, steps, end);
    if (steps > 0) {
      require(!stopped(after(start, steps - 1)), "it has not stopped a step earlier");
      require(number(after(start, 1), Attribute::steps) == steps - 1, "the next state has one step fewer");
    }
    if (is_of(start, System::pennies)) {
      const Value all = ask(end, Attribute::coins_of, number(start, Attribute::winner));
      require(all == start.state().instance.parameters[0], "the winner has all the coins");
    } else if (is_of(start, System::tokens)) {
      require(ask(start, Attribute::loser) == reference_.answer({end, Attribute::loser}, budget_),
              "the loser is broke at the end");
    }
  }

  void check_cycle(const Value& start) {
    const Integer preperiod = number(start, Attribute::preperiod);
    const Integer period = number(start, Attribute::period);
    require(preperiod >= 0 && period >= 1 && !ask(start, Attribute::ends).boolean(), "what has a cycle does not end");
    const Value entry = after(start, preperiod);
    require(after(start, preperiod + period) == entry && !stopped(entry), "the state repeats after the period");
    require(preperiod == 0 || after(start, preperiod - 1) != after(start, preperiod - 1 + period),
            "the preperiod is least");
    for (const int prime : {2, 3, 5, 7}) {
      require(period % prime != 0 || after(start, preperiod + period / prime) != entry, "the period is least");
    }
    check_after(start, preperiod + period, entry);
  }

  void check_game(const Value& position, const Value& answer) {
    const Attribute attribute = question_.attribute;
    if (attribute == Attribute::terminal || attribute == Attribute::options || attribute == Attribute::gm_move) {
      return require(answer == reference_.answer(question_, budget_), "moves are as the rules say");
    }
    const bool is_outcome = attribute == Attribute::losing || attribute == Attribute::winning;
    const Value options = reference_.answer({position, Attribute::options}, budget_);
    List values;
    for (const Value& option : options.list())
      values.push_back(ask(option, is_outcome ? Attribute::losing : attribute));
    std::ranges::sort(values);
    const bool misere_end = values.empty() && position.position().misere;
    if (is_outcome) {
      const bool winning = misere_end || (!values.empty() && values.back().boolean());
      return require(answer.boolean() == (winning == (attribute == Attribute::winning)),
                     "a position is winning if an option is losing");
    }
    Integer expected = misere_end ? 1 : 0;
    if (attribute == Attribute::grundy) {
      for (const Value& value : values) expected += value.integer() == expected ? 1 : 0;
    } else if (!values.empty()) {
      const auto even = std::ranges::find_if(values, [](const Value& value) { return !value.integer().is_odd(); });
      expected = (even != values.end() ? *even : values.back()).integer() + 1;
    }
    require(answer.integer() == expected, "a position's value fits those of its options");
  }

  const Question& question_;
  Engine& model_;
  Engine& reference_;
  Budget& budget_;
};

}  // namespace

void check_laws(const Question& question, const Value& answer, Engine& model, Engine& reference, Budget& budget) {
  try {
    Laws(question, model, reference, budget).check(answer);
  } catch (const ExternFailure&) {
    throw;
  } catch (const NoValue& error) {
    // A user's rules may well have no value one step further; the built-in ones always have.
    const Value& subject = question.subject;
    const auto is_built_in = [](const Instance& instance) { return instance.rules < system_signatures().size(); };
    if (subject.is_state() ? !is_built_in(subject.state().instance)
                           : !std::ranges::all_of(subject.position().components, is_built_in))
      return;
    throw Difference(
        fmt::format("the model gives {}, but no value next to it: {}", abridged(question.str()), error.what()),
        question.str());
  }
}

}  // namespace assay
