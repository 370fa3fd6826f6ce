#include <assay/proof/backends/discharge.hpp>

namespace assay::proof {
namespace {

/// Writing and reading a question is work too.
constexpr std::uint64_t effort_of_a_byte = 1;
/// A proof that is getting somewhere may take longer than a search that is not.
constexpr std::uint64_t discount_for_progress = 4;
/// A goal that could be split gets only this share of the effort at first.
constexpr std::uint64_t share_of_a_first_try = 8;

Symbolic without_systems(Symbolic value) {
  for (Variant& variant : value.variants) {
    for (Part& part : variant.parts) part.system.reset();
  }
  return value;
}

}  // namespace

Discharge Discharger::operator()(Term formula) {
  const std::string text = SplitCase(formula, {}, 0).script().body;
  if (const auto known = answers_.find(text); known != answers_.end()) return known->second;
  return answers_[text] = by_ladder(formula);
}

Discharge Discharger::by_ladder(Term formula) {
  std::vector<Split> splits = promising_splits(formula);
  if (allowance_.modulus) splits = {{splits.empty() ? 0 : splits[0].threshold, *allowance_.modulus}};
  std::erase_if(splits, [&](Split split) { return count_cases(formula, split) > allowance_.cases; });
  if (!splits.empty()) splits.insert(splits.begin(), Split{});
  for (const Split split : splits) {
    Discharge result =
        by_cases(formula, split, allowance_.per_question / (split == splits.back() ? 1 : share_of_a_first_try));
    if (result.outcome != Answer::Outcome::unknown) return result;
  }
  return by_cases(formula, {}, allowance_.per_question);
}

Discharge Discharger::by_cases(Term formula, Split split, std::uint64_t effort) {
  // The last cases are the most general, so a split that is too coarse fails at once.
  for (std::size_t index = count_cases(formula, split); index-- > 0;) {
    if (is_spent()) return {};
    const SplitCase one(formula, split, index);
    const Answer answer = solver_.ask(one.script(), effort);
    const bool is_progress = answer.outcome == Answer::Outcome::valid;
    charge((answer.effort + effort_of_a_byte * one.script().body.size()) / (is_progress ? discount_for_progress : 1));
    if (answer.outcome == Answer::Outcome::unknown) return {};
    if (answer.outcome == Answer::Outcome::falsified) return {answer.outcome, split, one.values_in(answer.model)};
  }
  return {Answer::Outcome::valid, split};
}

std::vector<Integer> small_tuple(std::size_t index, std::size_t places) {
  std::vector<Integer> tuple(places, 0);
  // The bits of the index are dealt out to the places in turn.
  for (std::size_t bit = 0; places > 0 && index >> bit != 0; ++bit)
    tuple[bit % places] += ((index >> bit) & 1) << (bit / places);
  return tuple;
}

std::optional<Value> value_in(const Symbolic& value, Term formula, const std::vector<Integer>& model) {
  Store& store = formula.store();
  Rewriter evaluate(store);
  evaluate.adjust_applications(
      [&](Term application) { return application->is_boolean() ? store.truth(false) : store.number(0); });
  const auto close = [&](const Symbolic& part, const auto& again) -> void {
    for (const Term variable : part.term.is_set() ? part.term->variables : Terms())
      evaluate.replace(variable, store.number(0));
    for (const Symbolic& item : part.is_fixed() ? part.items : Symbolics()) again(item, again);
    for (const Variant& variant : part.variants) {
      for (const Part& component : variant.parts) again(fixed_list(component.parameters), again);
    }
  };
  close(value, close);
  for (std::size_t i = 0; i < model.size(); ++i) evaluate.replace(formula->variables[i], store.number(model[i]));
  return concrete(rewritten(without_systems(value), evaluate));
}

}  // namespace assay::proof
