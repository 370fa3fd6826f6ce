#include <assay/core/assert.hpp>
#include <assay/proof/kernel/terms/rewrite.hpp>

#include <numeric>
#include <set>

namespace assay::proof {
namespace {

void collect_subterms(Term term, std::set<Term>& seen, Terms& found) {
  if (!seen.insert(term).second) return;
  for (const Term operand : term->operands) collect_subterms(operand, seen, found);
  found.push_back(term);
}

using OpenedFormulas = std::map<std::pair<Term, bool>, Term>;

Term opened_at(Term formula, bool positive, OpenedFormulas& done) {
  Term& result = done[{formula, positive}];
  if (result.is_set()) return result;
  if (formula->kind == Kind::negation) return result = !opened_at(formula->operands[0], !positive, done);
  if (formula->kind == Kind::conjunction) {
    Terms parts;
    for (const Term part : formula->operands) parts.push_back(opened_at(part, positive, done));
    return result = conjunction(formula.store(), parts);
  }
  if (formula->kind != Kind::for_all || !positive) return result = formula;
  const Term bound = formula->operands[0];
  return result =
             opened_at(substitute(formula->operands[1], {bound}, {variable_like(formula.store(), bound)}), true, done);
}

}  // namespace

Rewriter::Rewriter(Store& target, const Terms& from, const Terms& to) : target_(target) {
  ASSAY_ASSERT(from.size() <= to.size());
  for (std::size_t i = 0; i < from.size(); ++i) replace(from[i], to[i]);
}

Term Rewriter::operator()(Term term) {
  if (const auto replacement = replacements_.find(term); replacement != replacements_.end()) return replacement->second;
  if (const auto known = done_.find(term); known != done_.end()) return known->second;
  const Term result = rebuilt(term);
  return done_[term] = adjust_ && term->kind == Kind::application ? adjust_(result) : result;
}

Term Rewriter::rebuilt(Term term) {
  const bool stays = &term.store() == &target_;
  if (term->kind == Kind::variable) return stays ? term : variable_like(target_, term);
  if (term->kind == Kind::for_all) return rebuilt_quantifier(term);
  Terms parts;
  for (const Term operand : term->operands) {
    parts.push_back((*this)(operand));
    if (is_lazy_ && term->kind == Kind::conjunction && parts.back().is_false()) return parts.back();
  }
  if (stays && parts == term->operands) return term;

  switch (term->kind) {
    case Kind::number: return target_.number(term->number);
    case Kind::truth: return target_.truth(term.is_true());
    case Kind::application: return target_.apply(*term->symbol, parts);
    case Kind::sum: return weighted_sum(target_, parts, term->coefficients, term->number);
    case Kind::quotient: return quotient(parts[0], parts[1]);
    case Kind::remainder: return remainder(parts[0], parts[1]);
    case Kind::minimum: return minimum(parts[0], parts[1]);
    case Kind::maximum: return maximum(parts[0], parts[1]);
    case Kind::choice: return choose(parts[0], parts[1], parts[2]);
    case Kind::is_zero: return is_zero(parts[0]);
    case Kind::is_natural: return is_natural(parts[0]);
    case Kind::negation: return !parts[0];
    case Kind::conjunction: return conjunction(target_, parts);
    case Kind::equivalence: return equal(parts[0], parts[1]);
    case Kind::product: return std::accumulate(parts.begin() + 1, parts.end(), parts[0], std::multiplies<>());
    case Kind::variable:
    case Kind::for_all: break;
  }
  ASSAY_UNREACHABLE();
}

Term Rewriter::rebuilt_quantifier(Term term) {
  const Term bound = term->operands[0];
  const Term renamed = variable_like(target_, bound);
  Rewriter inner(target_);
  inner.replacements_ = replacements_;
  inner.adjust_ = adjust_;
  inner.is_lazy_ = is_lazy_;
  for (const Term variable : term->variables) inner.replace(variable, (*this)(variable));
  inner.replace(bound, renamed);
  const Term body = inner(term->operands[1]);
  return body->mentions(renamed) ? target_.intern({.kind = Kind::for_all, .operands = {renamed, body}}) : body;
}

Term substitute(Term term, const Terms& from, const Terms& to) { return Rewriter(term.store(), from, to)(term); }

Term variable_like(Store& store, Term variable) {
  return variable->least ? store.natural(variable->name) : store.integer(variable->name);
}

Terms subterms_of(Term term) {
  std::set<Term> seen;
  Terms found;
  collect_subterms(term, seen, found);
  return found;
}

Terms applications_in(Term term) {
  Terms found = subterms_of(term);
  std::erase_if(found, [](Term subterm) { return subterm->kind != Kind::application; });
  return found;
}

Term opened(Term goal) {
  OpenedFormulas done;
  return opened_at(goal, true, done);
}

}  // namespace assay::proof
