#include <assay/proof/kernel/methods/exhaustion.hpp>
#include <assay/proof/kernel/methods/method.hpp>
#include <assay/proof/search/failure_log.hpp>
#include <assay/proof/search/search.hpp>

#include <algorithm>
#include <utility>

namespace assay::proof {
namespace {

constexpr Allowance brief_allowance{.per_question = 1'000'000, .in_all = 4'000'000, .cases = 300};
constexpr Allowance thorough_allowance{.per_question = 4'000'000, .in_all = 60'000'000, .cases = 3000};
constexpr std::uint64_t brief_table_work = 10'000'000;
constexpr std::uint64_t thorough_table_work = 40'000'000;
/// Deriving a step is work too.
constexpr std::uint64_t effort_of_an_attempt = 5'000;
constexpr std::uint64_t effort_of_a_term = 40;
constexpr std::size_t most_small_cases = 64;

std::optional<std::size_t> number_after(const Claim& claim, std::string_view word) {
  const auto hint = std::ranges::find(claim.hints, word, &Hint::method);
  if (hint == claim.hints.end()) return std::nullopt;
  return static_cast<std::size_t>(*hint->arguments[0].number.to_int64());
}

Allowance allowance_for(const Claim& claim, bool thorough) {
  Allowance allowance = thorough ? thorough_allowance : brief_allowance;
  allowance.modulus = number_after(claim, "residues");
  const std::size_t effort = number_after(claim, "effort").value_or(1);
  allowance.per_question *= effort;
  allowance.in_all *= effort;
  allowance.cases *= effort;
  return allowance;
}

class Search {
 public:
  Search(Reference& reference, Solver& solver, const Claim& claim, const Lemmas& lemmas, bool thorough)
      : reference_(reference),
        claim_(claim),
        lemmas_(lemmas),
        allowed_{thorough, number_after(claim, "effort").value_or(1)},
        latitude_{number_after(claim, "steps"), (thorough ? thorough_table_work : brief_table_work) * allowed_.effort},
        discharge_(solver, allowance_for(claim, thorough)) {}

  SearchResult run() {
    std::optional<Proof> proof;
    for (const Finite finite : {Finite::by_cases, Finite::as_ranges}) {
      finite_ = finite;
      try {
        if (!proof) proof = prove_all_parts();
      } catch (const Inexpressible& obstacle) {
        failures_.add({.obstacle = obstacle});
      }
      failures_.end_part(false);
    }
    SearchResult outcome = proof ? with_a_case(*proof) : failure(explanation());
    if (!proof) outcome.result.suspects = failures_.suspects();
    outcome.result.attempts = attempts(outcome.proof.has_value());
    return outcome;
  }

 private:
  struct Record {
    const Method* method = nullptr;
    Clock::duration time{};
    bool has_succeeded = false;
    std::string setback = "does not apply";
  };

  SearchResult with_a_case(Proof proof) {
    const std::optional<List> witness = find_case(proof);
    if (!witness && !reference_.assumption().empty()) return failure(explain_assumption(reference_.assumption()));
    if (!witness) {
      return failure(explain_plainly("the claim holds in every case, but no case was found",
                                     "conditions that small values meet, or the least such value as a bound"));
    }
    proof.witness = *witness;
    return {proof, {.proved = true, .method = method_of(proof), .obligations = obligations_}};
  }

  Explanation explanation() {
    if (!reference_.assumption().empty()) return explain_assumption(reference_.assumption());
    const Method* preferred = seems_false_ ? &arithmetic_method : wants_induction() ? &induction_method : nullptr;
    const FailedAttempt* closest = failures_.closest(preferred);
    allowed_.ran_out = discharge_.is_spent();
    if (closest == nullptr) return explain_plainly("the effort ran out", "a `theorem` with a larger `by effort`");
    return explain(reference_, claim_, *closest, allowed_);
  }

  std::vector<ProofAttempt> attempts(bool proved) const {
    std::vector<ProofAttempt> all;
    all.reserve(records_.size());
    for (const Record& record : records_) {
      const FailedAttempt* failed = proved ? nullptr : failures_.closest_of(*record.method);
      all.push_back({std::string(record.method == &termination_method ? record.method->name : record.method->title),
                     failed                  ? failed->outcome()
                     : !record.has_succeeded ? record.setback
                     : proved                ? "proved"
                                             : "closed its own obligations, which was not enough",
                     std::chrono::duration<double>(record.time).count()});
    }
    return all;
  }

  Record& record_of(const Method& method) {
    const auto found = std::ranges::find(records_, &method, &Record::method);
    return found != records_.end() ? *found : records_.emplace_back(Record{&method});
  }

  bool timed(const Method& method, const std::function<bool()>& work) {
    const Clock::time_point start = Clock::now();
    const bool has_succeeded = work();
    Record& record = record_of(method);
    record.time += Clock::now() - start;
    record.has_succeeded = record.has_succeeded || has_succeeded;
    return has_succeeded;
  }

  void note_failure(FailedAttempt failed) {
    record_of(*failed.method).setback = failed.outcome();
    failures_.add(std::move(failed), seems_false_);
  }

  bool wants_induction() const { return std::ranges::count(claim_.hints, "induction", &Hint::method) > 0; }

  std::optional<Proof> prove_all_parts() {
    Translator translator(reference_);
    const std::size_t parts = count_parts(translator, claim_, finite_);
    if (std::exchange(parts_tried_, parts) == parts) return std::nullopt;
    Proof proof{&claim_, finite_};
    obligations_ = 0;
    for (part_ = 0; part_ < parts; ++part_) {
      steps_.clear();
      if (!prove_part()) return std::nullopt;
      proof.parts.push_back(steps_);
      failures_.end_part(true);
    }
    return proof;
  }

  bool prove_part() {
    const auto follows_plainly = [&] {
      return timed(arithmetic_method, [&] { return attempt({.method = "arithmetic", .choices = {0}}, {{}}); });
    };
    if (follows_plainly()) return true;
    for (const Method* method : {&recurrence_method, &periodicity_method, &invariant_method}) {
      if (establish_facts(*method) && follows_plainly()) return true;
    }
    establish_facts(termination_method);
    return propose(wants_induction() ? induction_method : arithmetic_method, 0) ||
           propose(wants_induction() ? arithmetic_method : induction_method, 0);
  }

  /// Says whether there is a new one.
  bool establish_facts(const Method& method) {
    if (is_over()) return false;
    const std::size_t steps_before = steps_.size();
    const std::size_t subjects = method.count_subjects(*replayed());
    for (std::size_t subject = 0; subject < subjects; ++subject) propose(method, subject);
    return steps_.size() > steps_before;
  }

  bool propose(const Method& method, std::size_t subject) {
    if (is_over()) return false;
    return timed(method, [&] {
      const Step first{std::string(method.name), subject};
      try {
        return method.propose(
            *replayed(), first, latitude_,
            [&](const Step& step, const std::vector<Measure>& measures) { return attempt(step, measures); });
      } catch (const Inexpressible& obstacle) {
        note_failure({.method = &method, .step = first, .obstacle = obstacle});
      } catch (const MissingInput& missing) {
        note_failure({.method = &method, .step = first, .missing_input = missing.what()});
      }
      return false;
    });
  }

  /// Each attempt starts afresh, so that its goals are exactly those that a verifier derives from the final plan.
  std::unique_ptr<Derivation> replayed() {
    std::unique_ptr<Derivation> derivation = std::make_unique<Derivation>(reference_, claim_, lemmas_, finite_, part_);
    for (const Step& step : steps_) derivation->take(step);
    return derivation;
  }

  bool attempt(Step step, const std::vector<Measure>& measures) {
    for (const Measure& measure : measures) {
      if (is_over()) return false;
      step.measure = measure;
      allowed_.depth = std::max(allowed_.depth, step.depth);
      const std::shared_ptr<Derivation> derivation = replayed();
      const std::vector<Goal> goals = derivation->take(step).goals;
      discharge_.charge(effort_of_an_attempt + effort_of_a_term * derivation->store().size());
      const Goal* open = close_all(derivation, goals, step);
      if (open == nullptr) return true;
      if (!open->uses_measure) return false;
    }
    return false;
  }

  /// Keeps the step, or gives the first goal that stays open.
  const Goal* close_all(const std::shared_ptr<Derivation>& derivation, const std::vector<Goal>& goals, Step step) {
    const Method& method = method_named(step.method);
    std::size_t cases = 0;
    for (const Goal& goal : goals) {
      const Discharge result = discharge_(goal.formula);
      if (result.outcome != Answer::Outcome::valid) {
        seems_false_ =
            &method == &arithmetic_method && result.outcome == Answer::Outcome::falsified && is_all_known(*derivation);
        note_failure({&method, step, derivation, goals, step.splits.size(), result});
        return &goal;
      }
      step.splits.push_back(result.split);
      cases += count_cases(goal.formula, result.split);
    }
    failures_.forget(method, step.subject);
    steps_.push_back(std::move(step));
    obligations_ += cases;
    return nullptr;
  }

  bool is_over() const { return seems_false_ || discharge_.is_spent(); }

  /// Whether a model of the claim's negation is all but sure to be a counterexample: the claim has no symbol, or only
  /// those of a game whose Grundy values are all known.
  bool is_all_known(Derivation& derivation) const {
    const bool has_table = std::ranges::count(steps_, "periodicity", &Step::method) > 0;
    return std::ranges::all_of(applications_in(derivation.part().statement.formula), [&](Term application) {
      const Meaning& meaning = derivation.translator().meaning_of(application);
      const bool is_of_game =
          meaning.role == Meaning::Role::game_has_value || meaning.role == Meaning::Role::game_attribute;
      return has_table && is_of_game && meaning.attribute != Attribute::remoteness;
    });
  }

  /// A claim without a case is not proved. The reference confirms a small one, or one that the solver finds.
  std::optional<List> find_case(const Proof& proof) {
    for (std::size_t part = 0; part < proof.parts.size(); ++part) {
      Derivation derivation(reference_, claim_, {}, proof.finite, part);
      if (derivation.part().domain.is_false()) continue;
      const Term outside = !derivation.part().domain;
      const auto case_at = [&](const std::vector<Integer>& model) -> std::optional<List> {
        const std::optional<Value> values = value_in(fixed_list(derivation.part().values), outside, model);
        return values && is_case_of(reference_, claim_, values->list()) ? std::optional(values->list()) : std::nullopt;
      };
      for (std::size_t index = 0; index < (outside->variables.empty() ? 1 : most_small_cases); ++index) {
        if (std::optional<List> found = case_at(small_tuple(index, outside->variables.size()))) return found;
      }
      const Discharge result = discharge_(outside);
      if (std::optional<List> found = case_at(result.model)) return found;
    }
    return std::nullopt;
  }

  Reference& reference_;
  const Claim& claim_;
  const Lemmas& lemmas_;
  Allowed allowed_;
  Latitude latitude_;
  Discharger discharge_;
  FailureLog failures_;
  std::vector<Record> records_;
  Finite finite_ = Finite::by_cases;
  bool seems_false_ = false;
  std::size_t parts_tried_ = 0;
  std::size_t part_ = 0;
  std::vector<Step> steps_;
  std::size_t obligations_ = 0;
};

}  // namespace

SearchResult failure(const Explanation& explanation) {
  return {.result = {.notes = explanation.notes, .summary = explanation.summary}};
}

SearchResult search_for_proof(Reference& reference, Solver& solver, const Claim& claim, const Lemmas& lemmas,
                              bool thorough) {
  try {
    SearchResult outcome = Search(reference, solver, claim, lemmas, thorough).run();
    if (outcome.proof) outcome.result.solvers = {solver.version()};
    return outcome;
  } catch (const SolverFault& fault) {
    SearchResult outcome = failure(explain_plainly(fault.what()));
    outcome.was_hindered = true;
    return outcome;
  }
}

std::string method_of(const Proof& proof) {
  if (proof.by_exhaustion()) return "exhaustion";
  for (const Method* method : {&periodicity_method, &recurrence_method, &induction_method, &invariant_method}) {
    for (const std::vector<Step>& steps : proof.parts) {
      if (std::ranges::count(steps, method->name, &Step::method) > 0) return std::string(method->title);
    }
  }
  return proof.claim->lemmas.empty() ? "arithmetic" : "its lemmas";
}

}  // namespace assay::proof
