#include <assay/core/assert.hpp>
#include <assay/core/stack.hpp>
#include <assay/proof/kernel/digits/closure.hpp>
#include <assay/proof/kernel/digits/encoder.hpp>
#include <assay/proof/kernel/digits/tuning.hpp>
#include <assay/proof/kernel/terms/rewrite.hpp>

#include <algorithm>

namespace assay::proof::digits {

Encoder::Encoder(Term goal, Encoding& encoding)
    : goal_(goal),
      encoding_(encoding),
      relations_(encoding.relations),
      places_(place_variables(goal, relations_.numeration())) {
  for (const Term application : applications_in(goal)) {
    if (function(application) == Digital::none) continue;
    for (const Symbol::Law* law : {&application->symbol->facts, &application->symbol->unfolding}) {
      if (!*law) continue;
      const Term stated = (*law)(application);
      laws_.insert(stated);
      if (stated->kind == Kind::conjunction) laws_.insert(stated->operands.begin(), stated->operands.end());
    }
  }
}

const Valued& Encoder::variable(Term term) {
  const auto [entry, is_new] = variables_.try_emplace(term);
  if (is_new) entry->second.form = Linear::of(relations_.new_track());
  if (is_new && !term->least) entry->second.form = entry->second.form.minus(Linear::of(relations_.new_track()));
  return entry->second;
}

Id Encoder::formula(Term term, bool strengthen) {
  if (const auto known = formulas_.find({term, strengthen}); known != formulas_.end()) return known->second;
  const Id id = with_stack_room([&] { return connective(term, strengthen); });
  return formulas_[{term, strengthen}] = id;
}

Id Encoder::exact(Term term) {
  if (formula(term, true) != formula(term, false)) throw Unencodable();
  return formula(term, true);
}

Id Encoder::connective(Term term, bool strengthen) {
  const Terms& operands = term->operands;
  if (term->kind == Kind::truth) return relations_.truth(term.is_true());
  if (laws_.contains(term)) return relations_.truth(true);
  if (term->kind == Kind::negation) return relations_.negation(formula(operands[0], !strengthen));
  if (term->kind == Kind::conjunction) return conjunction(term, strengthen);
  if (term->kind == Kind::equivalence) {
    const Id both = relations_.all({formula(operands[0], strengthen), formula(operands[1], strengthen)});
    return relations_.any({both, relations_.negation(relations_.any(
                                     {formula(operands[0], !strengthen), formula(operands[1], !strengthen)}))});
  }
  if (term->kind == Kind::for_all) {
    Tracks tracks;
    for (const auto& [track, factor] : variable(operands[0]).form.factors) tracks.push_back(track);
    const Id in_range =
        is_place(operands[0]) ? relations_.of_digits(Relation::Kind::unit, tracks) : relations_.truth(true);
    return relations_.negation(
        relations_.exists(tracks, relations_.all({in_range, relations_.negation(formula(operands[1], strengthen))})));
  }
  if (const Term lifted = with_a_choice_lifted(term); lifted.is_set()) return formula(lifted, strengthen);
  const auto [entry, is_new] = atoms_.try_emplace(term);
  try {
    if (is_new) entry->second = atom(term);
  } catch (const Unencodable&) {
    encoding_.is_exact = false;
  }
  return entry->second.value_or(relations_.truth(!strengthen));
}

Id Encoder::conjunction(Term term, bool strengthen) {
  std::vector<Id> parts;
  std::vector<std::pair<Term, Terms>> by_subject;
  for (const Term part : term->operands) {
    const Term subject = subject_of(part);
    if (!subject.is_set() || subject->kind != Kind::application) {
      parts.push_back(formula(part, strengthen));
      continue;
    }
    const auto found = std::ranges::find(by_subject, subject, &std::pair<Term, Terms>::first);
    (found != by_subject.end() ? *found : by_subject.emplace_back(subject, Terms())).second.push_back(part);
  }
  for (const auto& [subject, conditions] : by_subject) {
    try {
      parts.push_back(of_state(subject, conditions));
    } catch (const Unencodable&) {
      encoding_.is_exact = false;
      parts.push_back(relations_.truth(!strengthen));
    }
  }
  return relations_.all(parts);
}

Id Encoder::atom(Term term) {
  if (term->kind == Kind::application) return is_zero(valued(term));
  ASSAY_ASSERT(term->kind == Kind::is_zero || term->kind == Kind::is_natural);
  const bool is_equation = term->kind == Kind::is_zero;
  const Term compared = term->operands[0];
  // A square is never negative, which is why `isqrt(5 * k^2)` has a value. The normal form may state the opposite.
  if (!is_equation && root_of_part(compared, 1)) return relations_.truth(true);
  if (!is_equation && root_of_part(-compared - 1, 1)) return relations_.truth(false);
  if (const Term subject = subject_of(term); subject.is_set() && subject->kind == Kind::application)
    return of_state(subject, {term});
  if (has_places(compared)) return compare_places(compared, is_equation);
  const auto [terms, constant] = combination_of(compared);
  if (terms.size() != 1 || function(terms[0].first) != Digital::popcount) {
    const std::size_t cases = count_extremes(compared);
    if (cases == 1 || cases > tuning::most_cases_of_extremes)
      return is_equation ? is_zero(valued(compared)) : is_natural(valued(compared));
    const Id at_least = is_natural_by_cases({terms, constant});
    return is_equation ? relations_.all({at_least, is_natural_by_cases(Combination().plus({terms, constant}, -1))})
                       : at_least;
  }
  if (constant.abs() > tuning::longest_shift) throw Unencodable();
  // Past the constant, the sign stays.
  std::vector<bool> counts;
  for (Integer ones = 0; ones <= constant.abs() + 1; ++ones) {
    const Integer value = ones * terms[0].second + constant;
    counts.push_back(is_equation ? value == 0 : value >= 0);
  }
  return has_ones(argument(terms[0].first->operands[0]), counts, counts.size() - 1);
}

Id Encoder::is_natural_by_cases(Combination sum) {
  const auto found = std::ranges::find_if(sum.terms, is_extreme, &std::pair<Term, Integer>::first);
  if (found == sum.terms.end()) return is_natural(valued(sum));
  const auto [extreme, factor] = *found;
  sum.terms.erase(found);
  std::vector<Id> cases;
  cases.reserve(2);
  for (const Term operand : extreme->operands)
    cases.push_back(is_natural_by_cases(sum.plus(combination_of(operand), factor)));
  return (extreme->kind == Kind::maximum) == (factor > 0) ? relations_.any(cases) : relations_.all(cases);
}

Term Encoder::subject_of(Term term) {
  const Digital digital = function(term);
  if (digital == Digital::binary_state || digital == Digital::zeckendorf_state) return term;
  if (term->kind == Kind::variable || term->kind == Kind::application || term->kind == Kind::for_all) return {};
  if (const auto known = subjects_.find(term); known != subjects_.end()) return known->second;
  Term subject = term;
  for (const Term operand : term->operands) {
    const Term own = subject_of(operand);
    if (own.is_set() && own->kind != Kind::application) continue;
    if (!own.is_set() || (subject != term && subject != own)) return subjects_[term] = {};
    subject = own;
  }
  return subjects_[term] = subject;
}

Id Encoder::of_state(Term application, const Terms& conditions) {
  std::vector<bool> states;
  while (states.size() < application->symbol->transitions.size()) {
    Store scratch;
    Rewriter there(scratch, {application}, {scratch.number(states.size())});
    const auto holds = [&](Term condition) {
      if (there(condition)->kind != Kind::truth) throw Unencodable();
      return there(condition).is_true();
    };
    states.push_back(std::ranges::all_of(conditions, holds));
  }
  return in_state(application, states);
}

Id Encoder::in_state(Term application, const std::vector<bool>& states) {
  // A copy of the start goes first, and stays where it is on the leading zeros that the language does not read.
  Table table = {application->symbol->transitions, states};
  table.next.insert(table.next.begin(), application->symbol->transitions[0]);
  table.accepts.insert(table.accepts.begin(), states[0]);
  for (std::vector<std::size_t>& row : table.next) {
    for (std::size_t& target : row) ++target;
  }
  table.next[0][0] = 0;
  std::vector<Valued> numbers;
  Tracks tracks;
  tracks.reserve(application->operands.size());
  for (const Term operand : application->operands) tracks.push_back(numbers.emplace_back(argument(operand)).track());
  return given(numbers, relations_.accepted(table, tracks));
}

std::vector<Integer> Encoding::model_at(const std::map<Track, Digits>& tracks) const {
  std::vector<Integer> model;
  for (const auto& [value, is_place] : variables) {
    Integer& number = model.emplace_back();
    for (const auto& [track, factor] : value.factors) {
      const Digits digits = tracks.contains(track) ? tracks.at(track) : Digits();
      number += is_place ? Integer(std::ranges::find(digits, 1) - digits.begin())
                         : number_with(digits, relations.numeration()) * factor;
    }
  }
  return model;
}

std::unique_ptr<Encoding> encode(Term goal) {
  std::unique_ptr<Encoding> encoding = std::make_unique<Encoding>(numeration_for(goal).value_or(Numeration::binary));
  Relations& relations = encoding->relations;
  try {
    Encoder encoder(goal, *encoding);
    std::vector<Id> failure;
    for (const Term variable : goal->variables) {
      const Valued& value = encoder.variable(variable);
      encoding->variables.push_back({value.form, encoder.is_place(variable)});
      if (encoder.is_place(variable)) failure.push_back(relations.of_digits(Relation::Kind::unit, {value.track()}));
    }
    failure.push_back(relations.negation(encoder.formula(goal, true)));
    encoding->goal = relations.negation(relations.all(failure));
    encoding->closed_goal = for_all_numbers(relations, encoding->goal);
  } catch (const Unencodable&) {
    return nullptr;
  } catch (const Inexpressible&) {
    return nullptr;
  }
  return encoding->unknowns <= tuning::most_unknown_values ? std::move(encoding) : nullptr;
}

}  // namespace assay::proof::digits
