// Quasi-polynomials: one polynomial for all cases, one rounded down, or one for each residue class, as counts and
// lengths of games often are. The coefficients are solved for exactly, since a least-squares fit that is nearly right
// is of no use. It costs an elimination for each modulus, class and degree.
#include <assay/discovery/fitting/branches.hpp>
#include <assay/discovery/fitting/combination.hpp>
#include <assay/discovery/fitting/cover.hpp>
#include <assay/discovery/fitting/forms.hpp>
#include <assay/discovery/tuning.hpp>

#include <algorithm>
#include <map>

namespace assay::discovery {
namespace {

void add_monomials(const Formula& factor, std::size_t index, std::size_t width, Number degree,
                   std::vector<Formula>& monomials) {
  if (degree == 0) return monomials.push_back(factor);
  for (Number exponent = degree; exponent >= 0 && index < width && monomials.size() <= tuning::most_monomials;
       --exponent) {
    const Formula longer = product(factor, power(coordinate(index), constant(exponent)));
    add_monomials(longer, index + 1, width, degree - exponent, monomials);
  }
}

/// Of the lowest degree that fits.
std::optional<Combination> polynomial_through(const Table& table, Budget& budget) {
  std::vector<Formula> monomials;
  for (Number degree = 0; degree <= tuning::highest_degree; ++degree) {
    add_monomials(constant(1), 0, table.width(), degree, monomials);
    if (monomials.size() > tuning::most_monomials) break;
    if (std::optional<Combination> found = linear_combination(table, monomials, budget)) return found;
  }
  return std::nullopt;
}

/// Such as a // 2 + b % 3.
std::optional<Combination> sum_of_rounded_terms(const Table& table, const Effort& effort, Budget& budget) {
  std::vector<Formula> features{constant(1)};
  for (std::size_t i = 0; i < table.width(); ++i) features.push_back(coordinate(i));
  for (const Weights& weights : small_forms(table.width(), table.width() * table.width())) {
    const Formula form = linear_form(weights);
    for (Number divisor = 2; divisor <= (form.length() == 1 ? effort.modulus : 3); ++divisor) {
      for (Number shift = 0; shift + 1 < divisor; ++shift) features.push_back(quotient(form + shift, divisor));
    }
  }
  features.resize(std::min(features.size(), tuning::most_rounded_features));
  return linear_combination(table, features, budget);
}

/// Writes w * x - w * d * (x // d) as w * (x % d), wherever that is shorter.
Formula with_remainders(Formula sum) {
  const Formula original = sum;
  for (std::size_t i = 0; original.is(Formula::Kind::sum) && i < original.operands.size(); ++i) {
    const Formula& term = original.operands[i];
    if (!term.is(Formula::Kind::quotient) || original.numbers[i] % term.number != 0) continue;
    const Formula& dividend = term.operands[0];
    const Formula rewritten = sum - original.numbers[i] * term +
                              original.numbers[i] / term.number * (dividend - remainder(dividend, term.number));
    if (rewritten.length() < sum.length()) sum = rewritten;
  }
  return sum;
}

/// The polynomial, with the constant that makes it right in every row once it is rounded down.
std::optional<Formula> rounded_down(const Combination& polynomial, const Table& table) {
  const Formula varying = polynomial.numerator + -polynomial.numerator.at(std::vector<Number>(table.width())).value();
  Number least = -largest_coordinate;
  Number greatest = largest_coordinate;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const std::optional<Number> value = varying.at(table.point(row));
    if (!value || std::abs(*value) > largest_coordinate || std::abs(table.value(row)) > largest_coordinate) continue;
    const Number shift = polynomial.denominator * table.value(row) - *value;
    least = std::max(least, shift);
    greatest = std::min(greatest, shift + polynomial.denominator - 1);
  }
  if (least > greatest) return std::nullopt;
  return quotient(varying + std::clamp<Number>(0, least, greatest), polynomial.denominator);
}

/// Empty unless every class has one.
std::vector<Combination> polynomials_by_class(const Table& table, Number modulus, Budget& budget) {
  std::map<std::vector<Number>, Rows> classes;
  for (std::uint32_t row = 0; row < table.size(); ++row) {
    std::vector<Number> residues;
    for (const Number entry : table.point(row)) residues.push_back(floor_mod(entry, modulus));
    classes[residues].push_back(row);
    if (classes.size() > tuning::most_classes) return {};
  }
  std::vector<Combination> polynomials;
  for (const auto& [residues, rows] : classes) {
    const std::optional<Combination> polynomial = polynomial_through(table.part(rows), budget);
    if (!polynomial) return {};
    polynomials.push_back(*polynomial);
  }
  return polynomials;
}

std::optional<Formula> quasi_polynomial(const Table& table, const Effort& effort, Budget& budget) {
  for (Number modulus = 1; modulus <= effort.modulus; ++modulus) {
    const std::vector<Combination> polynomials = polynomials_by_class(table, modulus, budget);
    if (polynomials.empty()) continue;
    std::vector<Formula> forms;
    for (const Combination& polynomial : polynomials) {
      if (std::optional<Formula> one = rounded_down(polynomial, table); one && modulus > 1) return one;
      if (std::ranges::count(forms, polynomial.formula()) == 0) forms.push_back(polynomial.formula());
    }
    return branch_between(pieces_of(table, forms), table, residue_quantities(table.width(), modulus, effort), effort,
                          budget);
  }
  return std::nullopt;
}

}  // namespace

std::vector<Formula> fit_polynomial(const Table& table, const Effort& effort, Budget& budget) {
  if (table.is_boolean()) return {};
  std::vector<Formula> found;
  for (const Number margin : {0, 1, 3}) {
    const Table interior = table.interior(margin);
    if (const std::optional<Formula> formula = quasi_polynomial(interior, effort, budget)) found.push_back(*formula);
    if (const std::optional<Combination> sum = sum_of_rounded_terms(interior, effort, budget)) {
      found.push_back(quotient(with_remainders(sum->numerator), sum->denominator));
    }
    if (!found.empty()) break;
  }
  for (Formula& formula : found) formula = with_edge_cases(formula, table, effort, budget);
  return found;
}

}  // namespace assay::discovery
