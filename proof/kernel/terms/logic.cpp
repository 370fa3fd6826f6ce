// Formulas. A disjunction is a negated conjunction, and `exists` a negated `for_all`.
#include <assay/proof/kernel/terms/rewrite.hpp>

#include <algorithm>
#include <set>

namespace assay::proof {
namespace {

Term equivalence(Term left, Term right) {
  if (left == right) return left.store().truth(true);
  if (left->kind == Kind::truth) return left.is_true() ? right : !right;
  if (right->kind == Kind::truth) return right.is_true() ? left : !left;
  return left.store().intern({.kind = Kind::equivalence, .operands = {left, right}});
}

Term selection(Term condition, Term yes, Term no) {
  if (condition.is_true() || yes == no) return yes;
  if (condition.is_false()) return no;
  if (yes->is_boolean()) return implies(condition, yes) && (condition || no);
  if (condition->kind == Kind::negation) return choose(condition->operands[0], no, yes);
  Node choice{.kind = Kind::choice, .operands = {condition, yes, no}};
  if (yes->least && no->least) choice.least = std::min(yes->least, no->least);
  if (yes->greatest && no->greatest) choice.greatest = std::max(yes->greatest, no->greatest);
  return condition.store().intern(std::move(choice));
}

Term opposite(Term formula) {
  if (formula->kind == Kind::truth) return formula.store().truth(formula.is_false());
  if (formula->kind == Kind::negation) return formula->operands[0];
  return formula.store().intern({.kind = Kind::negation, .operands = {formula}});
}

Term flattened(Store& store, const Terms& formulas) {
  Terms parts;
  std::set<Term> seen;
  for (const Term formula : formulas) {
    if (formula.is_false()) return formula;
    for (const Term part : formula->kind == Kind::conjunction ? formula->operands : Terms{formula}) {
      if (!part.is_true() && seen.insert(part).second) parts.push_back(part);
    }
  }
  const auto is_contradicted = [&](Term part) {
    return part->kind == Kind::negation && seen.contains(part->operands[0]);
  };
  if (std::any_of(parts.begin(), parts.end(), is_contradicted)) return store.truth(false);
  if (parts.empty()) return store.truth(true);
  return parts.size() == 1 ? parts[0] : store.intern({.kind = Kind::conjunction, .operands = std::move(parts)});
}

}  // namespace

Term equal(Term left, Term right) {
  return left->is_boolean() ? logged(Kind::equivalence, {left, right}, equivalence(left, right))
                            : is_zero(left - right);
}

Term at_most(Term left, Term right) { return is_natural(right - left); }
Term less(Term left, Term right) { return is_positive(right - left); }
Term is_positive(Term term) { return is_natural(term - 1); }
Term is_even(Term term) { return is_zero(remainder(term, 2)); }

Term choose(Term condition, Term yes, Term no) {
  const Term result = selection(condition, yes, no);
  // A choice between formulas is only a way to write connectives.
  return yes->is_boolean() ? result : logged(Kind::choice, {condition, yes, no}, result);
}

Term indicator(Term condition) { return choose(condition, condition.store().number(1), condition.store().number(0)); }

Term operator!(Term formula) { return logged(Kind::negation, {formula}, opposite(formula)); }

Term conjunction(Store& store, const Terms& formulas) {
  const Term result = flattened(store, formulas);
  if (store.has_log() && formulas.size() > 1) store.log({Kind::conjunction, formulas, result});
  return result;
}

Term disjunction(Store& store, const Terms& formulas) {
  Terms negated;
  for (const Term formula : formulas) negated.push_back(!formula);
  return !conjunction(store, negated);
}

Term operator&&(Term left, Term right) { return conjunction(left.store(), {left, right}); }
Term operator||(Term left, Term right) { return disjunction(left.store(), {left, right}); }
Term implies(Term premise, Term conclusion) { return !premise || conclusion; }

Term all_natural(Store& store, const Terms& terms) {
  Terms signs;
  for (const Term term : terms) signs.push_back(is_natural(term));
  return conjunction(store, signs);
}

Term all_equal(Store& store, const Terms& left, const Terms& right) {
  Terms equations;
  for (std::size_t i = 0; i < left.size(); ++i) equations.push_back(equal(left[i], right.at(i)));
  return conjunction(store, equations);
}

Term for_all(const Terms& variables, Term body) {
  for (auto variable = variables.rbegin(); variable != variables.rend(); ++variable) {
    if (!body->mentions(*variable)) continue;
    // A variable of its own, so that nothing is ever captured.
    const Term bound = variable_like(body.store(), *variable);
    body = substitute(body, {*variable}, {bound});
    if (body->mentions(bound)) body = body.store().intern({.kind = Kind::for_all, .operands = {bound, body}});
  }
  return body;
}

Term exists(const Terms& variables, Term body) { return !for_all(variables, !body); }

}  // namespace assay::proof
