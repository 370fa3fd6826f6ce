#include <assay/core/errors.hpp>
#include <assay/core/text.hpp>
#include <assay/discovery/holdout.hpp>
#include <assay/discovery/judge.hpp>
#include <assay/discovery/selection.hpp>
#include <assay/discovery/tuning.hpp>
#include <assay/proof/kernel/digits/relations.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace assay::discovery {
namespace {

std::vector<std::string> remarks_on(const ClaimResult& result, bool cut_short) {
  const Coverage first = result.exhaustive.value_or(Coverage());
  const RandomCoverage random = result.random.value_or(RandomCoverage());
  std::string reach =
      first.bound ? fmt::format("in every case up to {} ({} cases)", grouped(*first.bound), grouped(first.cases))
                  : fmt::format("in {} {} cases", first.complete ? "all" : "the first", grouped(first.cases));
  if (random.cases > 0) reach += fmt::format(" and in {} random ones", grouped(random.cases));
  if (random.bits > 0) reach += ", " + reach_text(random);
  std::vector<std::string> remarks{"Not proved. Checked " + reach + "."};
  if (cut_short) remarks.emplace_back("The time ran out; `assay check` may get further.");
  return remarks;
}

bool names_stray_cases(const Formula& formula, const Coverage& reach) {
  const std::optional<Number> outlier = outlying_constant(formula);
  return outlier && !reach.complete &&
         reach.bound.value_or(reach.cases) < Integer(*outlier) * tuning::reach_beyond_outlying_constant;
}

/// Whether the prover's automata know the multiples of this number's square root.
bool has_numeration(const Integer& radicand) {
  return std::ranges::any_of(proof::digits::numerations_of_roots, [&](proof::digits::Numeration numeration) {
    const Integer known = proof::digits::radicand_of(numeration);
    const Integer factor = (radicand / known).sqrt();
    return factor * factor * known == radicand;
  });
}

List variables_of(const Counterexample& counterexample) {
  List variables;
  for (const NamedValue& variable : counterexample.values) variables.push_back(variable.value);
  return variables;
}

}  // namespace

Judgement Judge::judge(const Hypothesis& hypothesis, bool has_rival) {
  const Formula* radical = first_part(hypothesis.formula, Formula::Kind::root);
  // A theorem's effort is wasted on these.
  const bool is_seldom_proved = (radical != nullptr && !has_numeration(radical->number)) ||
                                first_part(hypothesis.formula, Formula::Kind::recursion) != nullptr;
  // Where moves leave the domain, the prover first spends much of its effort on a way that leads nowhere.
  const bool is_quicker_as_claim = radical != nullptr && !dataset_.is_box();
  const double share = has_rival ? 1 : tuning::proof_share;
  Judgement judgement;
  const auto is_open = [&] { return judgement.fault.empty() && judgement.file.empty(); };
  if (is_seldom_proved || is_quicker_as_claim) judgement = judge_by_proof(hypothesis, "claim", share);
  if (is_open() && !is_seldom_proved) judgement = judge_by_proof(hypothesis, "theorem", share);
  return is_open() && !has_rival ? judge_by_tests(hypothesis) : judgement;
}

Judgement Judge::judge_briefly(const Hypothesis& hypothesis) {
  return judge_by_proof(hypothesis, "claim", tuning::brief_proof_share);
}

Judgement Judge::proved(const Hypothesis& hypothesis, ClaimResult result) const {
  result.kind = "theorem";
  return {.result = std::move(result), .file = writer_.file(hypothesis.formula, hypothesis.projections, "theorem", {})};
}

Judgement Judge::wrong_at(const List& variables) const {
  return {.fault = "but wrong at " + dataset_.case_text(variables), .counterexample = variables};
}

ClaimResult Judge::check_file(const Hypothesis& hypothesis, std::string_view keyword,
                              const CheckOptions& options) const {
  Budget(dataset_.limits(1)).poll();
  ClaimResult result;
  try {
    const std::string text = writer_.file(hypothesis.formula, hypothesis.projections, keyword, {});
    result = check(std::array{load_text(text, "<discovered>")}, options).claims.front();
  } catch (const InputError& error) {
    // As when the user's names hide a function of lists that the formula needs.
    return {.message = error.diagnostics().front().message};
  }
  if (result.verdict != Verdict::disagreement) return result;
  const std::string place = result.counterexample ? " at " + text_of(result.counterexample->values) : "";
  throw Inconsistency(fmt::format("{}{}, with the formula {}", result.message, place,
                                  writer_.formula_text(hypothesis.formula, hypothesis.projections)));
}

Judgement Judge::judge_by_proof(const Hypothesis& hypothesis, std::string_view keyword, double share) {
  if (hypothesis.tested == 0 && hypothesis.formula != screened_) {
    if (const std::optional<List> miss = early_miss(hypothesis.formula, dataset_)) return wrong_at(*miss);
    screened_ = hypothesis.formula;
  }
  if (!options_.proof) return {};
  CheckOptions brief = options_;
  // A finite domain may be proved by running it all.
  if (!dataset_.is_finite()) {
    const Integer size = dataset_.size_of_first(tuning::rows_checked_before_proof);
    brief.bound = std::min(options_.bound.value_or(size), size);
  }
  brief.random = std::min(options_.random, tuning::random_cases_before_proof);
  const Clock::time_point now = Clock::now();
  brief.deadline = now + std::chrono::duration_cast<Clock::duration>((*options_.deadline - now) * share);
  const ClaimResult result = check_file(hypothesis, keyword, brief);
  if (result.counterexample) return wrong_at(variables_of(*result.counterexample));
  return result.verdict == Verdict::proved ? proved(hypothesis, result) : Judgement();
}

Judgement Judge::judge_by_tests(const Hypothesis& hypothesis) {
  if (hypothesis.tested == 0 && !has_enough_support(hypothesis.formula, dataset_.table())) {
    return {.fault = "but it has no proof, and is too long for so few cases to support"};
  }
  CheckOptions only_tests = options_;
  only_tests.proof = false;
  const ClaimResult result = check_file(hypothesis, "claim", only_tests);
  if (result.counterexample) return wrong_at(variables_of(*result.counterexample));
  if (result.verdict == Verdict::proved) return proved(hypothesis, result);
  if (result.verdict != Verdict::checked) {
    Budget(dataset_.limits(1)).poll();
    return {.fault = "but it could not be checked: " + result.message};
  }
  const Coverage reach = result.exhaustive.value_or(Coverage());
  if (names_stray_cases(hypothesis.formula, reach)) return {.fault = "but it only names stray cases, and has no proof"};
  if (!reach.complete) {
    if (options_.progress) options_.progress({"", "holdout", dataset_.table().size()});
    const Holdout holdout =
        hold_out(hypothesis.formula, dataset_, std::max<Integer>(reach.cases, hypothesis.tested), hypothesis.fitted);
    if (holdout.miss) return wrong_at(*holdout.miss);
    if (!holdout.lack.empty()) return {.fault = "but it has no proof, and " + holdout.lack};
  }
  const bool cut_short = interrupt_requested(options_.cancel) || Clock::now() >= *options_.deadline;
  return {.result = result,
          .file = writer_.file(hypothesis.formula, hypothesis.projections, "claim", remarks_on(result, cut_short))};
}

}  // namespace assay::discovery
