#include <assay/proof/kernel/terms/rewrite.hpp>
#include <assay/proof/kernel/terms/split.hpp>

#include <algorithm>
#include <numeric>

namespace assay::proof {
namespace {

constexpr std::size_t countless = 1'000'000'000;
constexpr std::size_t greatest_modulus = 1000;

}  // namespace

std::size_t count_cases(Term formula, Split split) {
  std::size_t cases = 1;
  for (const Term variable : formula->variables) {
    if (variable->least) cases = std::min(countless, cases * std::min(countless, split.threshold + split.modulus));
  }
  return cases;
}

std::vector<Split> promising_splits(Term formula) {
  std::size_t threshold = 0;
  std::size_t modulus = 1;
  for (const Term term : subterms_of(formula)) {
    if (term->kind == Kind::minimum || term->kind == Kind::maximum) threshold = 1;
    const bool divides = term->kind == Kind::quotient || term->kind == Kind::remainder;
    if (!divides || !term->operands[1].is_number()) continue;
    const Integer& divisor = term->operands[1]->number;
    if (divisor < 2 || divisor > greatest_modulus) continue;
    const std::size_t common = std::lcm(modulus, static_cast<std::size_t>(*divisor.to_int64()));
    if (common <= greatest_modulus) modulus = common;
  }
  std::vector<Split> splits;
  if (modulus % 2 == 0 && modulus > 2) splits.push_back({threshold, 2});
  if (threshold + modulus > 1) splits.push_back({threshold, modulus});
  return splits;
}

SplitCase::SplitCase(Term formula, Split split, std::size_t index, const Labels& labels) {
  for (const Term variable : formula->variables) {
    Term image = variable_like(store_, variable);
    if (variable->least) {
      const std::size_t choice = index % (split.threshold + split.modulus);
      index /= split.threshold + split.modulus;
      image = image * Integer(choice < split.threshold ? 0 : split.modulus) + Integer(choice);
    }
    images_.push_back(image);
  }
  Rewriter rewriter(store_, formula->variables, images_);
  formula_ = rewriter(formula);
  Labels own;
  for (const auto& [name, term] : labels) own.emplace_back(name, rewriter(term));
  script_ = script_for(formula_, own);
}

std::vector<Integer> SplitCase::values_in(const std::vector<Integer>& model) const {
  std::vector<Integer> values;
  for (const Term image : images_) {
    Integer value = image->number;
    for (std::size_t i = 0; i < model.size(); ++i) {
      if (image->mentions(formula_->variables[i]))
        value += model[i] * (image->kind == Kind::sum ? image->coefficients[0] : 1);
    }
    values.push_back(value);
  }
  return values;
}

}  // namespace assay::proof
