#include <assay/core/text.hpp>
#include <assay/language/dependencies.hpp>
#include <assay/language/syntax/hints.hpp>
#include <assay/proof/kernel/methods/outcome_recurrence.hpp>
#include <assay/proof/kernel/methods/recurrence.hpp>
#include <assay/proof/search/confirmation.hpp>
#include <assay/proof/search/explanation.hpp>
#include <assay/proof/search/models.hpp>
#include <assay/proof/search/proposals.hpp>
#include <assay/proof/search/tuning.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace assay::proof {
namespace {

/// Something to say in the summary, and at more length in the notes.
struct Wording {
  std::string brief;
  std::string full;
};

struct Diagnosis {
  Wording lack;
  Wording advice;
};

/// Something that a goal knows only by its laws.
struct Opaque {
  /// In the order in which they are worth a lemma.
  enum class Sort { def, builtin, process, game };
  Sort sort;
  std::string name;

  bool operator==(const Opaque&) const = default;
};

std::string quoted_name(const std::string& name) { return "`" + abridged(name, 40) + "`"; }

/// Nothing for a symbol that the claim's author has never seen.
std::optional<Opaque> opaque_in(Translator& translator, Term application) {
  const Meaning& meaning = translator.meaning_of(application);
  if (meaning.function) return Opaque{Opaque::Sort::def, quoted_name(meaning.function->name)};
  if (meaning.shape && meaning.role != Meaning::Role::fold && meaning.role != Meaning::Role::sorted_place) {
    const std::vector<Component>& parts = meaning.shape->pattern[0].variants[0].components;
    if (parts.empty()) return std::nullopt;
    const std::string name = parts[0].system ? std::string(signature_of(*parts[0].system).name) : parts[0].rules->name;
    return Opaque{meaning.role == Meaning::Role::state ? Opaque::Sort::process : Opaque::Sort::game, quoted_name(name)};
  }
  const std::string& name = application->symbol->name;
  if (!application->symbol->facts) return std::nullopt;
  if (name == "power") return Opaque{Opaque::Sort::builtin, "powers"};
  if (name == "bit_and") return Opaque{Opaque::Sort::builtin, "bit operations"};
  if (std::ranges::count(builtin_signatures(), name, &BuiltinSignature::name) == 0) return std::nullopt;
  return Opaque{Opaque::Sort::builtin, quoted_name(name)};
}

std::vector<Opaque> opaque_in(const FailedAttempt& attempt) {
  std::vector<Opaque> found;
  for (const Term application : applications_in(attempt.goals[attempt.open].formula)) {
    const std::optional<Opaque> opaque = opaque_in(attempt.derivation->translator(), application);
    if (opaque && std::ranges::count(found, *opaque) == 0) found.push_back(*opaque);
  }
  std::ranges::stable_sort(found, {}, &Opaque::sort);
  if (found.size() > tuning::most_named_functions) found.resize(tuning::most_named_functions);
  return found;
}

std::string lemma_for(const Opaque& opaque) {
  switch (opaque.sort) {
    case Opaque::Sort::process: return fmt::format("a lemma on where `.after(k)` leads in {}", opaque.name);
    case Opaque::Sort::game: return fmt::format("a lemma that gives the values of {} by a formula", opaque.name);
    case Opaque::Sort::def:
    case Opaque::Sort::builtin: break;
  }
  return fmt::format("a lemma with the property of {} that a proof on paper would use", opaque.name);
}

Wording more_effort(const SearchRecord& searched) {
  if (!searched.thorough) return {"it as a `theorem`", "it as a `theorem`, which gets fifteen times the effort"};
  if (searched.effort >= std::size_t{max_hint_number}) return {"smaller lemmas", "smaller lemmas, named after `using`"};
  const std::string hint = fmt::format("`by effort {}`", std::min(std::size_t{max_hint_number}, 10 * searched.effort));
  return {hint, hint};
}

Diagnosis lack_of_facts(const FailedAttempt& attempt, const std::vector<Opaque>& opaque, const SearchRecord& searched) {
  std::vector<std::string> names;
  names.reserve(opaque.size());
  for (const Opaque& each : opaque) names.push_back(each.name);
  Diagnosis diagnosis{
      {"facts about " + names[0],
       fmt::format("facts about {}, beyond a few general laws and single steps", joined(names, " and "))},
      {"a lemma with `using`", lemma_for(opaque[0]) + ", named after `using`"}};
  if (attempt.method == Method::induction) {
    if (opaque[0].sort == Opaque::Sort::process) {
      diagnosis.lack.brief = "a measure that falls as " + names[0] + " runs";
      diagnosis.advice.brief = "`by induction on` or a lemma";
    }
    diagnosis.lack.full += ", or a measure by which the cases that it needs are smaller";
    diagnosis.advice.full += "; a stronger claim; `by induction on` terms that fall";
  }
  const auto unfolds = [](Term application) { return static_cast<bool>(application->symbol->unfolding); };
  if (attempt.method != Method::recurrence && searched.depth > 0 &&
      2 * searched.depth <= tuning::deepest_advised_unfolding &&
      std::ranges::any_of(applications_in(attempt.goals[attempt.open].formula), unfolds)) {
    diagnosis.advice.full += fmt::format("; or `by steps {}`, to unfold further", 2 * searched.depth);
  }
  return diagnosis;
}

Diagnosis lack_of_a_decision(const Goal& goal, const SearchRecord& searched) {
  if (script_for(goal.formula).nonlinear) {
    return {{"a way through nonlinear arithmetic",
             "a way through nonlinear arithmetic: the SMT solver gave up on products or quotients of variables"},
            {"a lemma with `using`",
             "a lemma for the nonlinear step, named after `using`; or a small finite range for a factor or divisor, "
             "which is then taken case by case"}};
  }
  Wording advice = more_effort(searched);
  advice.full += "; `by residues M`, if the argument goes by residues modulo M; or a lemma for a part of the claim";
  return {{"effort", "effort: the SMT solver reached its limit"}, advice};
}

Diagnosis lack_of_a_measure() {
  return {
      {"a measure that falls",
       "a measure that falls: it tried the total of the parameters, the largest, each alone, and their differences"},
      {"`by induction on`", "`by induction on` terms that fall with every move or call, and stay at 0 or above"}};
}

Diagnosis lack_on_states(const std::string& what, std::string_view hint, std::string_view element) {
  return {{what, what + ": it tried sums of the puzzle's parameters, and their remainders"},
          {fmt::format("`by {}`", hint), fmt::format("`by {} [{} for s in START.reachable]`", hint, element)}};
}

Diagnosis lack_of_a_length() {
  return {
      {"a way to handle lists of unknown length",
       "a way to handle lists of unknown length: it reaches `….losing iff …` and `….grundy == …` with sums, counts, "
       "extremes or nim-sums of the piles, and such a claim may fail, or have no value, on longer lists than ran"},
      {"a fixed length", "a fixed length, or a small finite range for it, which is then taken case by case"}};
}

bool has_game_on_long_lists(const FailedAttempt& attempt) {
  return std::ranges::any_of(applications_in(attempt.goals[attempt.open].formula), [&](Term application) {
    const Meaning& meaning = attempt.derivation->translator().meaning_of(application);
    return meaning.role == Meaning::Role::game_attribute && !meaning.shape->fixed;
  });
}

Diagnosis lack_of_closure() {
  return {{"the values of positions outside the claim", "the values of the other positions that moves lead to"},
          {"stating them too", "a claim about those positions too, or a lemma about them, named after `using`"}};
}

/// Whether its game is partisan or loopy.
bool is_about_outcomes(const FailedAttempt& attempt) {
  const Terms attributes = attributes_in_claim(*attempt.derivation);
  return attempt.step.subject < attributes.size() &&
         comes_in_pairs(attempt.derivation->translator(), attributes[attempt.step.subject]);
}

/// The goal has no symbol, and is false; yet the reference finds no counterexample.
Diagnosis lack_of_a_true_goal(const FailedAttempt& attempt) {
  if (attempt.method == Method::recurrence) {
    const std::string_view whole = is_about_outcomes(attempt) ? "`.outcome`" : "`.losing`, `.grundy` or `.remoteness`";
    return {
        {"a formula that fits every position",
         "a formula that fits every position: the claim leaves some values open, or fails beyond the cases that ran"},
        {"stating every value, or a larger --bound",
         fmt::format("a formula for every position's {}; or, if the claim is one, a larger --bound", whole)}};
  }
  if (attempt.method == Method::periodicity) {
    return {{"moves that repeat with the heap", "moves that repeat with the heap, as in subtraction and octal games"},
            {"a formula for the values", "a lemma that gives the values by a formula, named after `using`"}};
  }
  return {{"a true obligation", "a true obligation: the claim may fail, or have no value, beyond the cases that ran"},
          {"a larger --bound", "a larger --bound and --work, to look for a counterexample"}};
}

Diagnosis diagnose(const FailedAttempt& attempt, bool has_failing_move, const SearchRecord& searched) {
  const Goal& goal = attempt.goals[attempt.open];
  if (attempt.method == Method::closure) return lack_on_states("an invariant", "invariant", "CONDITION");
  if (attempt.method == Method::descent) return lack_on_states("a measure that falls", "measure", "TERM");
  const std::vector<Opaque> opaque = opaque_in(attempt);
  if (!has_failing_move && has_game_on_long_lists(attempt)) return lack_of_a_length();
  if (!has_failing_move && attempt.discharge.outcome == Answer::Outcome::unknown) {
    // More effort seldom makes up for laws that are missing.
    const bool is_short_of_laws = !opaque.empty() && opaque[0].sort != Opaque::Sort::game;
    return is_short_of_laws ? lack_of_facts(attempt, opaque, searched) : lack_of_a_decision(goal, searched);
  }
  if (goal.uses_measure && attempt.method != Method::induction) return lack_of_a_measure();
  if (has_failing_move || (goal.of_option && opaque.empty())) return lack_of_closure();
  if (!opaque.empty()) return lack_of_facts(attempt, opaque, searched);
  if (applications_in(goal.formula).empty()) return lack_of_a_true_goal(attempt);
  return lack_of_a_length();
}

std::string progress_of(const FailedAttempt& attempt) {
  std::vector<std::string> closed;
  closed.reserve(attempt.open);
  for (std::size_t i = 0; i < attempt.open; ++i) closed.push_back("that " + attempt.goals[i].title);
  const std::string start = closed.empty() ? "it could not show" : "it showed " + joined(closed, " and ") + ", but not";
  return fmt::format("{}{} that {}",
                     widens_the_claim(attempt.step) ? "with the formula extended to all positions, " : "", start,
                     attempt.goals[attempt.open].title);
}

Explanation explanation_of(Method method, const std::string& progress, const Diagnosis& diagnosis) {
  return {fmt::format("no proof: {} lacked {}; try {}", title_of(method), diagnosis.lack.brief, diagnosis.advice.brief),
          {fmt::format("no proof; {} came closest{}", title_of(method), progress.empty() ? "" : ": " + progress),
           "it lacked " + diagnosis.lack.full, "try " + diagnosis.advice.full}};
}

Explanation explain_obstacle(const Claim& claim, const FailedAttempt& attempt) {
  if (!dependencies_of(claim).externs.empty())
    return explain_plainly("a claim about an outside solver is proved only by running every case", "");
  const Inexpressible& obstacle = *attempt.obstacle;
  const std::string who = attempt.method ? std::string(title_of(*attempt.method)) : "the prover";
  const bool is_finite = claim.binders.is_finite();
  const std::string cause = fmt::format("no proof: {} cannot express {}", who, obstacle.what());
  return {cause + (is_finite ? "; try a larger --work" : "; try finite ranges"),
          {cause + (obstacle.span.source ? fmt::format(" ({})", obstacle.span.place()) : "") +
               (attempt.method ? "" : ", so no method could start"),
           fmt::format("try stating it another way (the manual lists what is out of reach); or {}, so that the "
                       "reference runs every case",
                       is_finite ? "a larger --work" : "a finite range for each variable")}};
}

}  // namespace

std::vector<List> FailedAttempt::suspects() const {
  std::vector<List> found;
  if (discharge.outcome != Answer::Outcome::falsified) return found;
  for (const Symbolics& suspect : goals[open].suspects) {
    const std::optional<Value> values = value_in(fixed_list(suspect), goals[open].formula, discharge.model);
    if (values) found.push_back(values->list());
  }
  return found;
}

bool FailedAttempt::is_disproved() const {
  return discharge.outcome == Answer::Outcome::falsified && applications_in(goals[open].formula).empty();
}

std::string FailedAttempt::outcome() const {
  if (obstacle) return fmt::format("cannot express {}", obstacle->what());
  if (!missing_input.empty()) return "did not find " + missing_input;
  return fmt::format("{} that {}", discharge.outcome == Answer::Outcome::unknown ? "gave up showing" : "could not show",
                     goals[open].title);
}

Explanation explain(Reference& reference, const Claim& claim, const FailedAttempt& closest,
                    const SearchRecord& searched) {
  if (closest.obstacle) return explain_obstacle(claim, closest);
  if (!closest.missing_input.empty()) {
    Wording advice = more_effort(searched);
    advice.full = advice.brief + ", which lets the reference go further; or a lemma that gives the values by a formula";
    return explanation_of(*closest.method, "", {{"a period", closest.missing_input}, advice});
  }
  if (const std::optional<std::string> place = find_counterexample(reference, claim, closest.suspects())) {
    const std::string cause = "no proof: the reference finds that it fails";
    return {cause, {place->empty() ? cause : cause + " at " + *place}};
  }
  const Goal& goal = closest.goals[closest.open];
  const std::optional<FailingMove> move = find_failing_move(*closest.derivation, claim, goal);
  Explanation explanation =
      explanation_of(*closest.method, progress_of(closest), diagnose(closest, move.has_value(), searched));
  if (const std::vector<std::size_t>& found = closest.step.choices; closest.method == Method::periodicity) {
    explanation.notes.insert(explanation.notes.begin() + 1,
                             fmt::format("the values have period {}{} from heap {} up to heap {}", grouped(found[1]),
                                         found.size() > 3 ? fmt::format(" and gain {}", grouped(found[3])) : "",
                                         grouped(found[0]), grouped(found[2] + found[1] - 1)));
  }
  if (move) {
    explanation.notes.insert(
        explanation.notes.begin() + 1,
        fmt::format("the claim holds{}, but the move from {} to {} {}",
                    move->claim_case.empty() ? "" : " at " + move->claim_case, abridged(move->from.str()),
                    abridged(move->to.str()),
                    goal.uses_measure ? "does not lower the total of the parameters" : "leaves those positions"));
  }
  if (searched.ran_out && explanation.notes.back().find(more_effort(searched).brief) == std::string::npos)
    explanation.notes.push_back("the effort ran out before all was tried; try " + more_effort(searched).full);
  return explanation;
}

Explanation explain_assumption(const std::string& assumption) {
  return {"no proof: it would rest on a probable-prime test",
          {"no proof: only a probable-prime test says that " + assumption,
           "try a statement that does not need this number to be prime"}};
}

Explanation explain_plainly(const std::string& cause, const std::string& advice) {
  Explanation explanation{"no proof: " + abridged(one_line(cause), 100), {"no proof: " + cause}};
  if (!advice.empty()) explanation.notes.push_back("try " + advice);
  return explanation;
}

}  // namespace assay::proof
