#include <assay/core/assert.hpp>
#include <assay/proof/kernel/digits/shapes.hpp>
#include <assay/proof/kernel/digits/tuning.hpp>
#include <assay/proof/kernel/terms/rewrite.hpp>

#include <algorithm>
#include <utility>

namespace assay::proof::digits {
namespace {

bool is_two(Term term) { return term.is_number() && term->number == 2; }

/// The terms that a sum, a minimum or the branches of a choice are made of.
void add_leaves(Term term, std::set<Term>& seen, Terms& leaves) {
  if (!seen.insert(term).second) return;
  const Kind kind = term->kind;
  if (kind != Kind::sum && kind != Kind::minimum && kind != Kind::maximum && kind != Kind::choice)
    return leaves.push_back(term);
  for (std::size_t i = kind == Kind::choice ? 1 : 0; i < term->operands.size(); ++i)
    add_leaves(term->operands[i], seen, leaves);
}

Terms leaves_of(Term term) {
  std::set<Term> seen;
  Terms leaves;
  add_leaves(term, seen, leaves);
  return leaves;
}

bool takes_a_place(Digital function, std::size_t argument) {
  if (function == Digital::fibonacci) return true;
  return argument == 1 &&
         (function == Digital::power || function == Digital::binary_digit || function == Digital::zeckendorf_digit);
}

/// By pairs of factors, in which an unset term stands for 1.
using Quadratic = std::map<std::pair<Term, Term>, Integer>;

void add_monomial(Quadratic& polynomial, Term left, Term right, const Integer& factor) {
  const std::pair<Term, Term> key = std::minmax(left, right);
  polynomial[key] += factor;
  if (polynomial[key] == 0) polynomial.erase(key);
}

}  // namespace

Combination combination_of(Term term) {
  if (term->kind != Kind::sum && !term.is_number()) return {{{term, 1}}, 0};
  Combination combination = {{}, term->number};
  for (std::size_t i = 0; i < term->operands.size(); ++i)
    combination.terms.emplace_back(term->operands[i], term->coefficients[i]);
  return combination;
}

Combination Combination::plus(const Combination& other, const Integer& weight) const {
  Combination sum = *this;
  sum.constant += other.constant * weight;
  for (const auto& [term, factor] : other.terms) {
    const auto found = std::ranges::find(sum.terms, term, &std::pair<Term, Integer>::first);
    (found != sum.terms.end() ? *found : sum.terms.emplace_back(term, 0)).second += factor * weight;
  }
  std::erase_if(sum.terms, [](const std::pair<Term, Integer>& entry) { return entry.second == 0; });
  return sum;
}

bool is_extreme(Term term) { return term->kind == Kind::minimum || term->kind == Kind::maximum; }

std::size_t count_extremes(Term term, std::size_t depth) {
  constexpr std::size_t too_many = tuning::most_cases_of_extremes + 1;
  if (!is_extreme(term) && term->kind != Kind::sum) return 1;
  if (depth >= too_many) return too_many;
  std::size_t cases = is_extreme(term) ? 0 : 1;
  for (std::size_t i = 0; i < term->operands.size() && cases < too_many; ++i) {
    const std::size_t own = count_extremes(term->operands[i], depth + 1);
    cases = is_extreme(term) ? cases + own : cases * own;
  }
  return std::min(cases, too_many);
}

std::optional<Combination> root_of_part(Term term, int radicand) {
  const Combination given = combination_of(term);
  Quadratic rest;
  add_monomial(rest, {}, {}, given.constant);
  std::vector<std::pair<Term, Integer>> root;
  for (const auto& [monomial, factor] : given.terms) {
    const Terms factors = monomial->kind == Kind::product ? monomial->operands : Terms{monomial, {}};
    if (factors.size() != 2) return std::nullopt;
    add_monomial(rest, factors[0], factors[1], factor);
    if (factors[0] == factors[1]) root.emplace_back(factors[0], (factor.abs() / radicand).sqrt());
  }
  if (root.empty()) return std::nullopt;
  root.emplace_back(Term(), (given.constant.abs() / radicand).sqrt());
  // That was a guess. Each sign is the one of the product with the first term, and the square must leave nothing.
  for (auto& [other, factor] : root) {
    const auto found = rest.find(std::minmax(root[0].first, other));
    if (found != rest.end() && found->second < 0) factor = -factor;
  }
  for (const auto& [left, one] : root) {
    for (const auto& [right, other] : root) add_monomial(rest, left, right, one * other * -radicand);
  }
  if (!rest.empty()) return std::nullopt;
  return Combination{{root.begin(), root.end() - 1}, root.back().second};
}

std::optional<Numeration> numeration_of(Term term) {
  if (term->kind != Kind::application) return std::nullopt;
  switch (term->symbol->digital) {
    case Digital::none: return std::nullopt;
    case Digital::valuation: return is_two(term->operands[1]) ? std::optional(Numeration::binary) : std::nullopt;
    case Digital::power: return is_two(term->operands[0]) ? std::optional(Numeration::binary) : std::nullopt;
    case Digital::isqrt:
      for (const Numeration numeration : numerations_of_roots) {
        if (root_of_part(term->operands[0], radicand_of(numeration))) return numeration;
      }
      return std::nullopt;
    case Digital::bit_and:
    case Digital::popcount:
    case Digital::bit_length:
    case Digital::binary_digit:
    case Digital::binary_state: return Numeration::binary;
    case Digital::fibonacci:
    case Digital::zeckendorf_length:
    case Digital::zeckendorf_digit:
    case Digital::zeckendorf_state: return Numeration::zeckendorf;
  }
  ASSAY_UNREACHABLE();
}

Digital function_of(Term term, Numeration numeration) {
  return numeration_of(term) == numeration ? term->symbol->digital : Digital::none;
}

std::optional<Numeration> numeration_for(Term formula) {
  std::optional<Numeration> numeration;
  for (const Term application : applications_in(formula)) numeration = std::max(numeration, numeration_of(application));
  return numeration;
}

bool gives_a_place(Digital function) {
  return function == Digital::bit_length || function == Digital::valuation || function == Digital::zeckendorf_length;
}

std::set<Term> place_variables(Term formula, Numeration numeration) {
  std::set<Term> places;
  std::set<Term> numbers;
  std::vector<Terms> comparisons;
  const auto is_natural_variable = [](Term term) { return term->kind == Kind::variable && term->least; };
  for (const Term term : subterms_of(formula)) {
    if (term->kind == Kind::is_zero || term->kind == Kind::is_natural)
      comparisons.push_back(leaves_of(term->operands[0]));
    const Digital function = function_of(term, numeration);
    for (std::size_t i = 0; function != Digital::none && i < term->operands.size(); ++i) {
      for (const Term leaf : leaves_of(term->operands[i])) {
        if (is_natural_variable(leaf)) (takes_a_place(function, i) ? places : numbers).insert(leaf);
      }
    }
  }
  const auto is_place = [&](Term leaf) {
    return places.contains(leaf) || gives_a_place(function_of(leaf, numeration));
  };
  const auto may_be_place = [&](Term leaf) {
    return is_place(leaf) || leaf.is_number() || (is_natural_variable(leaf) && !numbers.contains(leaf));
  };
  for (std::size_t before = SIZE_MAX; std::exchange(before, places.size()) != places.size();) {
    for (const Terms& leaves : comparisons) {
      if (std::ranges::none_of(leaves, is_place) || !std::ranges::all_of(leaves, may_be_place)) continue;
      std::ranges::copy_if(leaves, std::inserter(places, places.end()), is_natural_variable);
    }
  }
  return places;
}

}  // namespace assay::proof::digits
