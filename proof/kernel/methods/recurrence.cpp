// A formula for a game's outcome, Grundy value or remoteness is right on a set of positions if moves never leave the
// set, some measure falls with every move, and the formula obeys the game's recurrence.
#include <assay/proof/kernel/methods/guess.hpp>
#include <assay/proof/kernel/methods/matching.hpp>
#include <assay/proof/kernel/methods/measures.hpp>
#include <assay/proof/kernel/methods/method.hpp>
#include <assay/proof/kernel/methods/premises.hpp>
#include <assay/proof/kernel/translation/games.hpp>
#include <assay/proof/kernel/translation/lists.hpp>
#include <assay/proof/kernel/translation/subjects.hpp>

#include <algorithm>
#include <memory>

namespace assay::proof {
namespace {

constexpr std::int64_t most_tabled_positions = 200;

/// The one choice: the set of positions.
enum Extent : std::size_t {
  of_claim,
  of_claim_and_lemmas,  // moves may also lead to what is known already
  all_positions,
  all_up_to_order,  // the formula is read at the sorted parameters
};

/// The positions `arguments` for which `domain` holds, with a formula; all in terms of `variables`.
struct Chart {
  Terms variables;
  Terms arguments;
  Term domain;
  Term formula;

  /// The variables at which the chart should have this position.
  Terms locate(const Terms& position) const { return matched(variables, arguments, position, variables); }
  Term value_at(const Terms& position) const { return substitute(formula, variables, locate(position)); }

  Term has(const Terms& position) const {
    Store& store = domain.store();
    const Terms place = locate(position);
    Rewriter there(store, variables, place);
    Terms reached;
    for (const Term argument : arguments) reached.push_back(there(argument));
    return in_range(store, variables, place) && there(domain) && all_equal(store, reached, position);
  }
};

Terms attributes_in_claim(Derivation& derivation) {
  Terms attributes = derivation.subjects(derivation.part().body, Meaning::Role::game_attribute);
  std::erase_if(attributes,
                [&](Term attribute) { return !derivation.translator().meaning_of(attribute).shape->fixed; });
  return attributes;
}

class Recurrence : public std::enable_shared_from_this<Recurrence> {
 public:
  Recurrence(Derivation& derivation, const Step& step)
      : derivation_(derivation),
        translator_(derivation.translator()),
        store_(derivation.store()),
        step_(step),
        extent_(named_by_step(step.choices, 0)) {
    const Term application = named_by_step(attributes_in_claim(derivation), step.subject);
    const std::optional<Guess> guess = guess_for(derivation, application);
    if (!guess) throw Inexpressible("a formula for this attribute");
    shape_ = translator_.meaning_of(application).shape;
    attribute_ = guess->attribute;
    claimed_ = {derivation.part().statement.variables, application->operands, derivation.part().domain, guess->formula};
    chart_ = extent_ < all_positions ? claimed_ : widened();
    position_ = shape_->filled(store_, chart_.arguments)[0];
    chart_.domain = chart_.domain && is_position(store_, position_.variants[0].parts);
  }

  Derived derive() {
    const Variant& subject = position_.variants[0];
    const Term needs = translator_.needs_of([&] { options_ = options_of(translator_, position_); });
    const Term fits = fits_options(attribute_, subject.misere, chart_.formula, options_,
                                   [&](const Variant& option) { return value_of(option); });
    Derived derived;
    derived.goals = {goal("every move has a value and stays among the positions of the formula",
                          needs && of_each_component(&Recurrence::is_covered)),
                     goal("the formula fits the values of the options", fits),
                     goal("every move lowers the measure", of_each_component(&Recurrence::is_smaller))};
    derived.goals.back().uses_measure = true;
    if (extent_ < all_positions) {
      derived.goals.front().of_option = [self = shared_from_this()](const Symbolic& option) {
        return self->of_components(&Recurrence::is_covered, option);
      };
      derived.goals.back().of_option = [self = shared_from_this()](const Symbolic& option) {
        return self->of_components(&Recurrence::is_smaller, option);
      };
    }
    const Term has_value = game_has_value(translator_, subject);
    const Term is_right = has_value && equal(game_value(translator_, subject, attribute_), chart_.formula);
    derived.fact = Statement{chart_.variables, is_right || !chart_.domain};
    return derived;
  }

 private:
  /// All positions that share the claim's constant parameters.
  Chart widened() {
    Chart chart{.domain = store_.truth(true)};
    for (const Term argument : claimed_.arguments) {
      if (!argument.is_number()) chart.variables.push_back(store_.natural("x"));
      chart.arguments.push_back(argument.is_number() ? argument : chart.variables.back());
    }
    Rewriter sort(store_, chart.variables,
                  extent_ == all_up_to_order ? sorted_terms(chart.variables) : chart.variables);
    Terms read_at;
    for (const Term argument : chart.arguments) read_at.push_back(sort(argument));
    chart.formula = claimed_.value_at(read_at);
    if (chart.variables.size() == 1) table_the_start(chart);
    return chart;
  }

  /// Where a claim about one heap starts late, the reference supplies the formula for the smaller ones.
  void table_the_start(Chart& chart) {
    for (std::int64_t heap = 0; heap < most_tabled_positions; ++heap) {
      Rewriter at_heap(store_, chart.variables, {store_.number(heap)});
      Terms position;
      for (const Term argument : chart.arguments) position.push_back(at_heap(argument));
      if (!claimed_.has(position).is_false()) return;
      const std::optional<Term> value =
          known_attribute(translator_, shape_->filled(store_, position)[0].variants[0], attribute_);
      if (value) chart.formula = choose(is_zero(chart.variables[0] - Integer(heap)), *value, chart.formula);
    }
  }

  /// Whether an option counts as the sum of its components.
  bool adds_up(const Variant& option) const {
    return attribute_ == Attribute::grundy && !option.misere && position_.variants[0].parts.size() == 1 &&
           option.parts.size() != 1;
  }

  /// Whether the induction hypothesis is what tells the value of an option.
  Term is_inductive(const Lifted& option) const {
    if (option.shape != shape_) return store_.truth(false);
    return extent_ == of_claim_and_lemmas ? chart_.has(option.arguments) : store_.truth(true);
  }

  Term value_of(const Variant& option) {
    if (adds_up(option)) return grundy_of_sum(translator_, option, [&](const Variant& part) { return value_of(part); });
    const Lifted lifted = translator_.shapes().lift(option);
    const Term otherwise = game_value(translator_, option, attribute_);
    return lifted.shape == shape_ ? choose(is_inductive(lifted), chart_.value_at(lifted.arguments), otherwise)
                                  : otherwise;
  }

  Term is_covered(const Variant& option) {
    const Lifted lifted = translator_.shapes().lift(option);
    const Term otherwise = game_has_value(translator_, option);
    return lifted.shape == shape_ ? choose(is_inductive(lifted), chart_.has(lifted.arguments), otherwise) : otherwise;
  }

  Term is_smaller(const Variant& option) {
    const Lifted lifted = translator_.shapes().lift(option);
    if (lifted.shape != shape_) return store_.truth(true);
    const Terms before = measure_at(store_, step_.measure, chart_.arguments);
    return implies(is_inductive(lifted), falls(store_, before, measure_at(store_, step_.measure, lifted.arguments)));
  }

  Term of_components(Term (Recurrence::*holds)(const Variant&), const Symbolic& target) {
    const Variant& option = target.variants[0];
    if (!adds_up(option)) return (this->*holds)(option);
    Terms components;
    for (const Part& part : option.parts) components.push_back((this->*holds)({option.guard, {part}}));
    return conjunction(store_, components);
  }

  Term of_each_component(Term (Recurrence::*holds)(const Variant&)) {
    return for_every(store_, options_, [&](const Symbolic& option) { return of_components(holds, option); });
  }

  /// The claim's variables at a position.
  Symbolics case_at(const Terms& position) {
    Rewriter there(store_, claimed_.variables, claimed_.locate(position));
    return rewritten(fixed_list(derivation_.part().values), there).items;
  }

  Goal goal(std::string title, Term holds) {
    Goal goal{std::move(title),
              with_premises(derivation_, implies(chart_.domain, holds), step_.depth),
              {{"", position_}},
              {case_at(chart_.arguments)}};
    // Where the formula does not fit, it may just as well be wrong at an option.
    for (const Entry& option : options_) {
      const Lifted lifted = translator_.shapes().lift(option.value.variants[0]);
      if (lifted.shape == shape_ && goal.suspects.size() < 16) goal.suspects.push_back(case_at(lifted.arguments));
    }
    return goal;
  }

  Derivation& derivation_;
  Translator& translator_;
  Store& store_;
  Step step_;
  std::size_t extent_;
  const Shape* shape_ = nullptr;
  Attribute attribute_ = Attribute::losing;
  Chart claimed_;
  Chart chart_;
  Symbolic position_;
  Entries options_;
};

bool propose_recurrence(Derivation& derivation, Step step, const Latitude& latitude, const Attempt& attempt) {
  const Term application = attributes_in_claim(derivation)[step.subject];
  const std::optional<Guess> guess = guess_for(derivation, application);
  if (!guess) return false;
  std::vector<std::size_t> depths = depths_for(guess->formula, 0, latitude);
  depths.resize(std::min<std::size_t>(depths.size(), 3));
  for (const Extent extent : {of_claim, of_claim_and_lemmas, all_positions, all_up_to_order}) {
    if (extent == of_claim_and_lemmas && derivation.known().empty()) continue;
    step.choices = {extent};
    for (const std::size_t depth : depths) {
      step.depth = depth;
      if (attempt(step, measures_for(application->operands.size()))) return true;
    }
  }
  return false;
}

}  // namespace

bool widens_the_claim(const Step& step) {
  return step.method == recurrence_method.name && !step.choices.empty() && step.choices[0] >= all_positions;
}

const Method recurrence_method = {
    "recurrence", "induction on moves", [](Derivation& derivation) { return attributes_in_claim(derivation).size(); },
    propose_recurrence,
    [](Derivation& derivation, const Step& step) { return std::make_shared<Recurrence>(derivation, step)->derive(); }};

}  // namespace assay::proof
