#include <assay/core/assert.hpp>
#include <assay/proof/kernel/terms/rewrite.hpp>
#include <assay/proof/kernel/terms/split.hpp>

#include <algorithm>

namespace assay::proof {
namespace {

constexpr std::size_t countless = 1'000'000'000;

}  // namespace

std::size_t count_cases(Term formula, Split split) {
  std::size_t cases = 1;
  for (const Term variable : formula->variables) {
    if (variable->least) cases = std::min(countless, cases * std::min(countless, split.threshold + split.modulus));
  }
  return cases;
}

SplitCase::SplitCase(Term formula, Split split, std::size_t index, const Labels& labels, SimplifierLog* log)
    : store_(log) {
  ASSAY_ASSERT(split.modulus > 0);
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
  if (log) rewriter.be_lazy();  // fewer steps to check
  formula_ = rewriter(formula);
  for (const auto& [name, term] : labels) labels_.emplace_back(name, rewriter(term));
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
