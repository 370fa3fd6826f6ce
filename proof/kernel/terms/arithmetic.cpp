// Integer terms in a normal form: polynomials over the terms that are not arithmetic, each with its bounds. Once a case
// split has fixed parities and ties, this settles most remainders and minima, on which SMT solvers are slow. A sum
// costs a sort of its monomials, and a product their number squared.
#include <assay/proof/kernel/terms/term.hpp>
#include <assay/proof/kernel/tuning.hpp>

#include <algorithm>

namespace assay::proof {
namespace {

using Bound = std::optional<Integer>;

struct Monomial {
  Term term;
  Integer coefficient;
};

struct Polynomial {
  std::vector<Monomial> monomials;
  Integer constant;
};

bool ranks_before(Term left, Term right) {
  const auto key = [](Term term) {
    return std::tuple<Kind, const std::string&, std::uint64_t, std::size_t>(term->kind, term->name, term->rank,
                                                                            term->serial);
  };
  return key(left) < key(right);
}

/// Rounds down; the divisor is positive.
Integer floor_of(const Integer& dividend, const Integer& divisor) {
  return dividend / divisor - ((dividend % divisor).sign() < 0 ? 1 : 0);
}

Integer residue_of(const Integer& dividend, const Integer& divisor) {
  return dividend - divisor * floor_of(dividend, divisor);
}

void add_to(Polynomial& total, Term term, const Integer& weight) {
  if (term->kind != Kind::number && term->kind != Kind::sum) return total.monomials.push_back({term, weight});
  total.constant += term->number * weight;
  for (std::size_t i = 0; i < term->operands.size(); ++i) {
    total.monomials.push_back({term->operands[i], term->coefficients[i] * weight});
  }
}

Polynomial polynomial_of(Term term) {
  Polynomial polynomial;
  add_to(polynomial, term, 1);
  return polynomial;
}

void extend(Bound& total, const Bound& bound, const Integer& weight) {
  total = total && bound ? Bound(*total + *bound * weight) : std::nullopt;
}

Term term_of(Store& store, Polynomial polynomial) {
  std::vector<Monomial>& monomials = polynomial.monomials;
  std::sort(monomials.begin(), monomials.end(),
            [](const Monomial& left, const Monomial& right) { return ranks_before(left.term, right.term); });
  Node sum{.kind = Kind::sum, .number = polynomial.constant};
  sum.least = sum.greatest = polynomial.constant;
  for (std::size_t i = 0; i < monomials.size(); ++i) {
    const auto& [term, coefficient] = monomials[i];
    if (i + 1 < monomials.size() && monomials[i + 1].term == term) {
      monomials[i + 1].coefficient += coefficient;
    } else if (coefficient.sign() != 0) {
      sum.operands.push_back(term);
      sum.coefficients.push_back(coefficient);
      extend(sum.least, coefficient.sign() > 0 ? term->least : term->greatest, coefficient);
      extend(sum.greatest, coefficient.sign() > 0 ? term->greatest : term->least, coefficient);
    }
  }
  if (sum.operands.empty()) return store.number(sum.number);
  if (sum.operands.size() == 1 && sum.coefficients[0] == 1 && sum.number == 0) return sum.operands[0];
  return store.intern(std::move(sum));
}

bool never_negative(Term term) { return term->least && term->least->sign() >= 0; }
bool always_positive(Term term) { return term->least && term->least->sign() > 0; }

Term monomial_product(Term left, Term right) {
  Node product{.kind = Kind::product};
  for (const Term term : {left, right}) {
    const Terms factors = term->kind == Kind::product ? term->operands : Terms{term};
    product.operands.insert(product.operands.end(), factors.begin(), factors.end());
  }
  if (product.operands.size() > tuning::max_degree) throw Inexpressible("a polynomial of so high a degree");
  std::sort(product.operands.begin(), product.operands.end(), ranks_before);
  if (std::all_of(product.operands.begin(), product.operands.end(), never_negative)) product.least = 0;
  return left.store().intern(std::move(product));
}

/// The greatest common divisor of `start` and the coefficients.
Integer common_factor(const Polynomial& polynomial, Integer start) {
  for (const Monomial& monomial : polynomial.monomials) start = start.gcd(monomial.coefficient.abs());
  return start;
}

/// For a factor of every coefficient; the constant is rounded down.
Term divided(Store& store, Polynomial polynomial, const Integer& factor) {
  for (Monomial& monomial : polynomial.monomials) monomial.coefficient /= factor;
  polynomial.constant = floor_of(polynomial.constant, factor);
  return term_of(store, std::move(polynomial));
}

/// The quotient by a positive number, if the bounds leave only one.
Bound fixed_quotient(Term term, const Integer& divisor) {
  if (!term->least || !term->greatest) return std::nullopt;
  const Integer lowest = floor_of(*term->least, divisor);
  return lowest == floor_of(*term->greatest, divisor) ? Bound(lowest) : std::nullopt;
}

/// A comparison of a choice whose branches each settle it is the choice's condition.
Term settled_by_branches(Term term, Term (*compare)(Term)) {
  const Polynomial polynomial = polynomial_of(term);
  if (polynomial.monomials.size() != 1 || polynomial.monomials[0].term->kind != Kind::choice) return {};
  const auto& [choice, coefficient] = polynomial.monomials[0];
  const Term yes = compare(choice->operands[1] * coefficient + polynomial.constant);
  if (yes->kind != Kind::truth) return {};
  const Term no = compare(choice->operands[2] * coefficient + polynomial.constant);
  return no->kind == Kind::truth ? choose(choice->operands[0], yes, no) : Term();
}

/// The minimum or maximum of two terms whose order is open.
Term extremum(Kind kind, Term left, Term right) {
  const bool lower = kind == Kind::minimum;
  const auto combine = [lower](const Bound& one, const Bound& other, bool one_is_enough) -> Bound {
    if (one && other) return lower ? std::min(one, other) : std::max(one, other);
    if (!one_is_enough) return std::nullopt;
    return one ? one : other;
  };
  if (ranks_before(right, left)) std::swap(left, right);
  return left.store().intern({.kind = kind,
                              .operands = {left, right},
                              .least = combine(left->least, right->least, !lower),
                              .greatest = combine(left->greatest, right->greatest, lower)});
}

Term expanded(Term left, Term right) {
  const Polynomial first = polynomial_of(left);
  const Polynomial second = polynomial_of(right);
  if (first.monomials.size() * second.monomials.size() > tuning::max_expansion)
    throw Inexpressible("a polynomial this long");
  Polynomial product;
  add_to(product, right, first.constant);
  for (const Monomial& one : first.monomials) {
    product.monomials.push_back({one.term, one.coefficient * second.constant});
    for (const Monomial& other : second.monomials) {
      product.monomials.push_back({monomial_product(one.term, other.term), one.coefficient * other.coefficient});
    }
  }
  return term_of(left.store(), std::move(product));
}

Term quotient_by_number(Term dividend, const Integer& divisor) {
  Store& store = dividend.store();
  if (divisor.sign() < 0) return -quotient(dividend, -divisor);
  if (divisor.sign() == 0) return store.intern({.kind = Kind::quotient, .operands = {dividend, store.number(0)}});

  const Polynomial all = polynomial_of(dividend);
  Polynomial whole{.constant = all.constant};
  Polynomial rest{.constant = residue_of(all.constant, divisor)};
  for (const Monomial& monomial : all.monomials) {
    (monomial.coefficient % divisor == 0 ? whole : rest).monomials.push_back(monomial);
  }
  const Term outside = divided(store, whole, divisor);
  const Integer factor = common_factor(rest, divisor);
  const Term inside = divided(store, rest, factor);
  const Integer reduced = divisor / factor;
  if (const Bound fixed = fixed_quotient(inside, reduced)) return outside + *fixed;

  Node node{.kind = Kind::quotient, .operands = {inside, store.number(reduced)}};
  if (inside->least) node.least = floor_of(*inside->least, reduced);
  if (inside->greatest) node.greatest = floor_of(*inside->greatest, reduced);
  return outside + store.intern(std::move(node));
}

Term remainder_by_number(Term dividend, const Integer& divisor) {
  Store& store = dividend.store();
  if (divisor.sign() < 0) return remainder(dividend, -divisor);
  if (divisor.sign() == 0) return store.intern({.kind = Kind::remainder, .operands = {dividend, store.number(0)}});

  Polynomial rest = polynomial_of(dividend);
  rest.constant = residue_of(rest.constant, divisor);
  for (Monomial& monomial : rest.monomials) {
    monomial.coefficient = residue_of(monomial.coefficient, divisor);
    if (monomial.coefficient * 2 > divisor) monomial.coefficient -= divisor;
  }
  const Integer factor = common_factor(rest, divisor);
  const Term inside = divided(store, rest, factor);
  const Integer reduced = divisor / factor;
  const Bound fixed = fixed_quotient(inside, reduced);
  const Term residue = fixed ? inside - *fixed * reduced
                             : store.intern({.kind = Kind::remainder,
                                             .operands = {inside, store.number(reduced)},
                                             .least = Integer(0),
                                             .greatest = reduced - 1});
  return residue * factor + rest.constant % factor;
}

Term quotient_by_term(Term dividend, Term divisor) {
  if (never_negative(dividend) && always_positive(divisor - dividend)) return dividend.store().number(0);
  Node node{.kind = Kind::quotient, .operands = {dividend, divisor}};
  if (never_negative(dividend) && always_positive(divisor)) node.least = 0;
  return dividend.store().intern(std::move(node));
}

Term remainder_by_term(Term dividend, Term divisor) {
  if (never_negative(dividend) && always_positive(divisor - dividend)) return dividend;
  Node node{.kind = Kind::remainder, .operands = {dividend, divisor}};
  if (always_positive(divisor)) node.least = 0;
  return dividend.store().intern(std::move(node));
}

Term lesser(Term left, Term right) {
  if (never_negative(right - left)) return left;
  return never_negative(left - right) ? right : extremum(Kind::minimum, left, right);
}

Term greater(Term left, Term right) {
  if (never_negative(right - left)) return right;
  return never_negative(left - right) ? left : extremum(Kind::maximum, left, right);
}

Term equation(Term term) {
  Store& store = term.store();
  if (term.is_number()) return store.truth(term->number == 0);
  if (always_positive(term) || (term->greatest && term->greatest->sign() < 0)) return store.truth(false);
  const Polynomial polynomial = polynomial_of(term);
  if (polynomial.monomials[0].coefficient.sign() < 0) return is_zero(-term);
  const Integer factor = common_factor(polynomial, 0);
  if (polynomial.constant % factor != 0) return store.truth(false);
  if (const Term settled = settled_by_branches(term, is_zero); settled.is_set()) return settled;
  return store.intern({.kind = Kind::is_zero, .operands = {divided(store, polynomial, factor)}});
}

Term inequality(Term term) {
  Store& store = term.store();
  if (never_negative(term)) return store.truth(true);
  if (term->greatest && term->greatest->sign() < 0) return store.truth(false);
  const Polynomial polynomial = polynomial_of(term);
  if (polynomial.monomials[0].coefficient.sign() < 0) return !is_natural(-term - 1);
  if (const Term settled = settled_by_branches(term, is_natural); settled.is_set()) return settled;
  return store.intern(
      {.kind = Kind::is_natural, .operands = {divided(store, polynomial, common_factor(polynomial, 0))}});
}

Term logged_division(Kind kind, Term dividend, const Integer& divisor, Term result) {
  return result.store().has_log() ? logged(kind, {dividend, result.store().number(divisor)}, result) : result;
}

}  // namespace

Term weighted_sum(Store& store, const Terms& terms, const std::vector<Integer>& weights, const Integer& constant) {
  Polynomial total{.constant = constant};
  for (std::size_t i = 0; i < terms.size(); ++i) add_to(total, terms[i], weights[i]);
  const Term result = term_of(store, std::move(total));
  if (store.has_log()) store.log({Kind::sum, terms, result, weights, constant});
  return result;
}

Term sum_of(Store& store, const Terms& terms) {
  return weighted_sum(store, terms, std::vector<Integer>(terms.size(), 1), 0);
}

Term operator+(Term left, Term right) { return weighted_sum(left.store(), {left, right}, {1, 1}, 0); }
Term operator+(Term left, const Integer& right) { return weighted_sum(left.store(), {left}, {1}, right); }
Term operator-(Term left, Term right) { return weighted_sum(left.store(), {left, right}, {1, -1}, 0); }
Term operator-(Term left, const Integer& right) { return left + -right; }
Term operator-(Term term) { return term * Integer(-1); }
Term operator*(Term left, const Integer& right) { return weighted_sum(left.store(), {left}, {right}, 0); }

Term operator*(Term left, Term right) { return logged(Kind::product, {left, right}, expanded(left, right)); }

Term quotient(Term dividend, const Integer& divisor) {
  return logged_division(Kind::quotient, dividend, divisor, quotient_by_number(dividend, divisor));
}

Term remainder(Term dividend, const Integer& divisor) {
  return logged_division(Kind::remainder, dividend, divisor, remainder_by_number(dividend, divisor));
}

Term quotient(Term dividend, Term divisor) {
  if (divisor.is_number()) return quotient(dividend, divisor->number);
  return logged(Kind::quotient, {dividend, divisor}, quotient_by_term(dividend, divisor));
}

Term remainder(Term dividend, Term divisor) {
  if (divisor.is_number()) return remainder(dividend, divisor->number);
  return logged(Kind::remainder, {dividend, divisor}, remainder_by_term(dividend, divisor));
}

Term minimum(Term left, Term right) { return logged(Kind::minimum, {left, right}, lesser(left, right)); }
Term maximum(Term left, Term right) { return logged(Kind::maximum, {left, right}, greater(left, right)); }
Term maximum(Term left, const Integer& right) { return maximum(left, left.store().number(right)); }

Term is_zero(Term term) { return logged(Kind::is_zero, {term}, equation(term)); }
Term is_natural(Term term) { return logged(Kind::is_natural, {term}, inequality(term)); }

}  // namespace assay::proof
