#include <assay/core/assert.hpp>
#include <assay/proof/kernel/digits/shapes.hpp>
#include <assay/proof/kernel/methods/arithmetic.hpp>
#include <assay/proof/kernel/methods/closure.hpp>
#include <assay/proof/kernel/methods/grundy_table.hpp>
#include <assay/proof/kernel/methods/guess.hpp>
#include <assay/proof/kernel/methods/induction.hpp>
#include <assay/proof/kernel/methods/invariant.hpp>
#include <assay/proof/kernel/methods/list_recurrence.hpp>
#include <assay/proof/kernel/methods/matching.hpp>
#include <assay/proof/kernel/methods/outcome_recurrence.hpp>
#include <assay/proof/kernel/methods/periodicity.hpp>
#include <assay/proof/kernel/methods/products.hpp>
#include <assay/proof/kernel/methods/recurrence.hpp>
#include <assay/proof/kernel/methods/remainders.hpp>
#include <assay/proof/kernel/methods/termination.hpp>
#include <assay/proof/kernel/translation/games.hpp>
#include <assay/proof/search/processes/proposals.hpp>
#include <assay/proof/search/proposals.hpp>
#include <assay/proof/search/tuning.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

namespace assay::proof {
namespace {

/// One coordinate may count up to another.
void add_distances(std::vector<Measure>& measures, std::size_t coordinates) {
  if (coordinates > tuning::most_permuted_coordinates) return;
  for (std::size_t goal = 0; goal < coordinates; ++goal) {
    for (std::size_t counter = 0; counter < coordinates; ++counter) {
      if (goal != counter) measures.push_back({fmt::format("past x{}-x{}", goal, counter)});
    }
  }
}

std::vector<Measure> measures_for(std::size_t coordinates) {
  std::vector<Measure> measures = {{"total"}};
  Measure order;
  for (std::size_t i = 0; i < std::min(coordinates, tuning::most_single_coordinates); ++i)
    order.push_back(fmt::format("x{}", i));
  if (coordinates > 1) {
    for (const std::string& word : order) measures.push_back({word, "total"});
    measures.push_back(order);
    measures.emplace_back(order.rbegin(), order.rend());
    measures.push_back({"largest", "total"});
    for (const std::string& word : order) {
      measures.push_back({"total", word});
      measures.push_back({"total", "total-" + word});
    }
  }
  add_distances(measures, coordinates);
  measures.push_back({std::string(tuning::ceiling) + "-total"});
  return measures;
}

std::vector<std::size_t> depths_for(Term formula, std::size_t least, const SearchLimits& limits) {
  const auto unfolds = [](Term application) { return static_cast<bool>(application->symbol->unfolding); };
  if (std::ranges::none_of(applications_in(formula), unfolds)) return {least};
  if (limits.depth) return {*limits.depth};
  std::vector<std::size_t> depths(tuning::depths.begin(), tuning::depths.end());
  std::erase_if(depths, [&](std::size_t depth) { return depth < least; });
  return depths;
}

bool propose_arithmetic(Derivation& derivation, Step step, const SearchLimits& limits, const Attempt& attempt) {
  step.choices = {lemmas_by_instances};
  for (const std::size_t depth : depths_for(derivation.part().statement.formula, 0, limits)) {
    if (derivation.steps_by_name() && depth > tuning::deepest_by_name && !limits.depth) break;
    step.depth = depth;
    if (attempt(step, {{}})) return true;
  }
  step.choices = {lemmas_quantified};
  step.depth = 0;
  const auto cannot_be_matched = [](const Statement& lemma) {
    return !lemma.variables.empty() && triggers_of(lemma).empty();
  };
  return std::ranges::any_of(derivation.known(), cannot_be_matched) && attempt(step, {{}});
}

bool propose_induction(Derivation& derivation, Step step, const SearchLimits& limits, const Attempt& attempt) {
  const ClaimPart& part = derivation.part();
  if (part.measure.empty() && triggers_of(part.statement).empty()) return false;
  // Each measure costs a whole attempt here, so only the likeliest are tried.
  const std::size_t coordinates = coordinates_of(part).size();
  std::vector<Measure> measures = measures_for(coordinates);
  measures.resize(std::min(measures.size(), coordinates > 1 ? coordinates + 1 : 2));
  add_distances(measures, coordinates);
  const auto at_some_depth = [&](const std::vector<Measure>& candidates) {
    return std::ranges::any_of(depths_for(part.statement.formula, 1, limits), [&](std::size_t depth) {
      step.depth = depth;
      return attempt(step, candidates);
    });
  };
  return (!part.measure.empty() && at_some_depth({{"hint"}})) || at_some_depth(measures);
}

bool propose_list_recurrence(Derivation& derivation, Step step, const Attempt& attempt) {
  const std::size_t coordinates =
      list_formulas(derivation)[step.subject - attributes_in_claim(derivation).size()].rules->parameter_types.size() +
      1;
  std::vector<Measure> measures = measures_for(coordinates);
  measures.insert(measures.begin() + 1, {Measure{"from the right"}, Measure{"from the left"}, Measure{"above one"}});
  // Depths and options, by the size of their goals.
  constexpr std::array<std::pair<std::size_t, OptionsTried>, 5> ways = {
      {{0, few_options}, {1, few_options}, {0, many_options}, {1, many_options}, {2, many_options}}};
  for (const auto& [depth, options] : ways) {
    for (const PositionSet positions : {all_positions, of_claim}) {
      step.depth = depth;
      step.choices = {positions, options};
      if (attempt(step, measures)) return true;
    }
  }
  return false;
}

bool propose_outcome_recurrence(Derivation& derivation, Step step, Term attribute, const Attempt& attempt) {
  for (step.depth = 0; step.depth < tuning::depths_of_a_pair && has_outcome_formula(derivation, attribute);
       ++step.depth) {
    for (const PositionSet positions : {of_claim, all_positions}) {
      step.choices = {positions};
      if (attempt(step, measures_for(attribute->operands.size()))) return true;
    }
  }
  return false;
}

bool propose_recurrence(Derivation& derivation, Step step, const SearchLimits& limits, const Attempt& attempt) {
  if (step.subject >= attributes_in_claim(derivation).size()) return propose_list_recurrence(derivation, step, attempt);
  const Term application = attributes_in_claim(derivation)[step.subject];
  if (comes_in_pairs(derivation.translator(), application))
    return propose_outcome_recurrence(derivation, step, application, attempt);
  const std::optional<Guess> guess = guess_for(derivation, application);
  if (!guess) return false;
  std::vector<std::size_t> depths = depths_for(guess->formula, 0, limits);
  depths.resize(std::min<std::size_t>(depths.size(), tuning::depths_of_a_recurrence));
  for (const PositionSet positions : {of_claim, of_claim_and_lemmas, all_positions, all_up_to_order}) {
    if (positions == of_claim_and_lemmas && derivation.known().empty()) continue;
    step.choices = {positions};
    for (const std::size_t depth : depths) {
      step.depth = depth;
      if (attempt(step, measures_for(application->operands.size()))) return true;
    }
  }
  return false;
}

/// The shortest period, with its gain, that holds in the later half of the table.
std::optional<Period> period_in(const GrundyTable& table) {
  const std::size_t size = table.size();
  for (std::size_t length = 1; 2 * length < size; ++length) {
    const std::size_t last = table.value(0, size - 1);
    const std::size_t gain = last - std::min(last, table.value(0, size - 1 - length));
    const std::size_t start = table.start_of(length, gain);
    if (2 * (start + length) <= size) return Period{start, length, size - length, gain};
  }
  return std::nullopt;
}

/// Options may repeat less often than values do.
std::size_t period_of_rules(const std::vector<Goal>& goals) {
  std::size_t period = 1;
  for (const Goal& goal : goals) {
    for (const Term term : subterms_of(goal.formula)) {
      if (term->kind != Kind::remainder && term->kind != Kind::quotient) continue;
      const Integer& modulus = term->operands[1]->number;
      if (modulus > 0 && modulus * period <= tuning::longest_period_of_rules)
        period = std::lcm(period, static_cast<std::size_t>(*modulus.to_int64()));
    }
  }
  return period;
}

bool propose_periodicity(Derivation& derivation, Step step, const SearchLimits& limits, const Attempt& attempt) {
  const HeapFamily family(derivation.translator(), games_of_one_heap(derivation)[step.subject]);
  const std::vector<Goal> shifts = shift_goals(family, {0, 1, 0});
  const Script rules = script_for(shifts[1].formula);
  if (rules.nonlinear || rules.has_functions) return false;
  GrundyTable table(family, limits.work);
  std::size_t tries = 0;
  for (std::size_t size = tuning::first_table_size; tries < tuning::most_periods_tried && table.extend_to(size);
       size += size / (size < tuning::long_table_size ? 2 : 8)) {
    const std::optional<Period> period = period_in(table);
    if (!period) continue;
    ++tries;
    for (const std::size_t times :
         std::set<std::size_t>{1, std::lcm(period->length, period_of_rules(shifts)) / period->length}) {
      const std::size_t length = times * period->length;
      if (2 * (period->start + length) > size) continue;
      step.choices = {period->start, length, size - length};
      if (period->gain > 0) {
        // The early values must have settled too, and the largest amounts that are barred must be out of the way.
        step.choices[0] = std::max(period->start, size / 3);
        step.choices.push_back(times * period->gain);
      }
      if (attempt(step, {{}})) return true;
    }
  }
  if (step.choices.empty() && table.size() > 0)
    throw MissingInput(fmt::format("a period in the values of the first {} heaps", grouped(table.size())));
  return false;
}

bool propose_invariant(Derivation& derivation, Step step, const SearchLimits& limits, const Attempt& attempt) {
  if (said_to_be_endless(derivation, questions_of_ending(derivation)[step.subject]).is_false()) return false;
  for (const std::size_t depth : depths_for(derivation.part().statement.formula, 1, limits)) {
    step.depth = depth;
    if (attempt(step, {{}})) return true;
    if (derivation.steps_by_name()) return false;  // only the lemmas' steps are known
  }
  return false;
}

bool propose_termination(Derivation& derivation, Step step, const Attempt& attempt) {
  const Term question = open_questions(derivation)[step.subject];
  const bool is_of_play = derivation.translator().meaning_of(question).role == Meaning::Role::game_has_value;
  for (const Region region :
       is_of_play ? std::vector{over_naturals, over_naturals_but_constants, over_positives}
                  : std::vector{over_integers, over_naturals, over_positives, over_naturals_but_constants}) {
    step.choices = {region};
    if (attempt(step, measures_for(question->operands.size()))) return true;
  }
  return false;
}

/// Whether a move changes a parameter that is a constant only in the cases of the finite binders.
bool moves_between_cases(Derivation& by_cases, Derivation& as_ranges) {
  const Symbolics& cases = by_cases.part().values;
  const Symbolics& ranges = as_ranges.part().values;
  Translator& translator = as_ranges.translator();
  Terms bounded;
  for (std::size_t i = 0; i < std::min(cases.size(), ranges.size()); ++i) {
    if (ranges[i].form == Symbolic::Form::scalar && cases[i].term.is_number())
      bounded.insert(bounded.end(), ranges[i].term->variables.begin(), ranges[i].term->variables.end());
  }
  for (const Term question : as_ranges.subjects(as_ranges.part().statement.formula, Meaning::Role::game_has_value)) {
    const Shape* shape = translator.meaning_of(question).shape;
    for (const Entry& option : options_of(translator, shape->filled(as_ranges.store(), question->operands)[0])) {
      const Lifted lifted = translator.shapes().lift(option.value.variants[0]);
      for (std::size_t i = 0; lifted.shape == shape && i < lifted.arguments.size(); ++i) {
        const Term before = question->operands[i];
        const auto is_bounded = [&](Term variable) { return std::ranges::count(bounded, variable) > 0; };
        if (before != lifted.arguments[i] && !before.is_number() && std::ranges::all_of(before->variables, is_bounded))
          return true;
      }
    }
  }
  return false;
}

/// Where it applies, an attempt is first made on reduced goals: those are quick to decide either way.
Attempt reducing_first(Derivation& derivation, const Attempt& attempt) {
  const Term claim = derivation.part().statement.formula;
  // A power of two as a modulus is for automata.
  if (!has_variable_modulus(claim) || digits::numeration_for(claim)) return attempt;
  return [attempt](const Step& step, const std::vector<Measure>& measures) {
    Step reduced = step;
    reduced.reduction = Reduction::remainders;
    return attempt(reduced, measures) || attempt(step, measures);
  };
}

/// Where a claim has lists of unknown length, an attempt that fails is made again with the laws of folds.
Attempt with_fold_laws(Derivation& derivation, const Attempt& attempt) {
  const auto is_of_list = [&](Term application) {
    const Meaning& meaning = derivation.translator().meaning_of(application);
    return meaning.role == Meaning::Role::fold || meaning.role == Meaning::Role::sorted_place;
  };
  if (std::ranges::none_of(applications_in(derivation.part().statement.formula), is_of_list)) return attempt;
  return [attempt](const Step& step, const std::vector<Measure>& measures) {
    Step reduced = step;
    reduced.reduction = Reduction::folds;
    const bool applies = (step.method == Method::arithmetic || step.method == Method::induction) && step.depth <= 1;
    return attempt(step, measures) || (applies && attempt(reduced, measures));
  };
}

bool unfolds_to_products(Term application) {
  try {
    return application->symbol->unfolding && has_products(application->symbol->unfolding(application));
  } catch (const Inexpressible&) {
    return false;
  }
}

/// Where a quantifier hides calls, or a game's moves have products, an attempt is first made without quantifiers.
Attempt with_own_instances(Derivation& derivation, const Attempt& attempt) {
  const Term claim = derivation.part().statement.formula;
  const auto needs_them = [&](Term application) {
    const Meaning::Role role = derivation.translator().meaning_of(application).role;
    const auto is_bound = [&](Term variable) { return !claim->mentions(variable); };
    return (role == Meaning::Role::call_value && std::ranges::any_of(application->variables, is_bound)) ||
           (role == Meaning::Role::game_has_value && unfolds_to_products(application));
  };
  if (std::ranges::none_of(applications_in(claim), needs_them)) return attempt;
  return [attempt](const Step& step, const std::vector<Measure>& measures) {
    Step reduced = step;
    reduced.reduction = Reduction::quantifiers;
    const bool unfolds_once =
        (step.method == Method::arithmetic || step.method == Method::induction) && step.depth == 1;
    return (unfolds_once && attempt(reduced, measures)) || attempt(step, measures);
  };
}

}  // namespace

std::vector<Finite> ways_to_take_binders(Reference& reference, const Claim& claim) {
  try {
    Derivation by_cases(reference, claim, {}, Finite::by_cases, 0);
    Derivation as_ranges(reference, claim, {}, Finite::as_ranges, 0);
    if (moves_between_cases(by_cases, as_ranges)) return {Finite::as_ranges, Finite::by_cases};
  } catch (const Inexpressible&) {
    // The search will meet this again, and say so.
  }
  return {Finite::by_cases, Finite::as_ranges};
}

std::size_t count_subjects(Derivation& derivation, Method method) {
  switch (method) {
    case Method::arithmetic:
    case Method::composition:
    case Method::induction: return 1;
    case Method::closure:
    case Method::descent: return puzzle_questions(derivation, method).size();
    case Method::recurrence: return attributes_in_claim(derivation).size() + list_formulas(derivation).size();
    case Method::periodicity: return games_of_one_heap(derivation).size();
    case Method::invariant: return questions_of_ending(derivation).size();
    case Method::termination: return open_questions(derivation).size();
  }
  ASSAY_UNREACHABLE();
}

bool propose(Derivation& derivation, const Step& step, const SearchLimits& limits, const Attempt& plain) {
  const Attempt attempt = with_own_instances(derivation, with_fold_laws(derivation, reducing_first(derivation, plain)));
  switch (step.method) {
    case Method::arithmetic: return propose_arithmetic(derivation, step, limits, attempt);
    case Method::induction: return propose_induction(derivation, step, limits, attempt);
    case Method::recurrence: return propose_recurrence(derivation, step, limits, attempt);
    case Method::periodicity: return propose_periodicity(derivation, step, limits, attempt);
    case Method::invariant: return propose_invariant(derivation, step, limits, attempt);
    case Method::termination: return propose_termination(derivation, step, attempt);
    case Method::composition: return propose_composition(derivation, step, limits, attempt);
    case Method::closure:
    case Method::descent: return propose_for_puzzle(derivation, step, attempt);
  }
  ASSAY_UNREACHABLE();
}

bool widens_the_claim(const Step& step) {
  return step.method == Method::recurrence && !step.choices.empty() && step.choices[0] >= all_positions;
}

}  // namespace assay::proof
