// Walking terms, and building them anew with some parts replaced.
#pragma once

#include <assay/proof/kernel/terms/term.hpp>

#include <map>

namespace assay::proof {

/// Replaces terms all at once and simplifies. A term in a variable from 0 up was simplified for such values, so the
/// result means the same only where that variable's replacement is not negative.
class Rewriter {
 public:
  /// Results go to `target`. If that is another store, variables that are not replaced get twins there.
  explicit Rewriter(Store& target) : target_(target) {}
  Rewriter(Store& target, const Terms& from, const Terms& to);

  /// `from` must mention no variable that is bound in the terms to be rewritten.
  void replace(Term from, Term to) { replacements_[from] = to; }
  /// Each application, with its arguments already rewritten, becomes what `adjust` makes of it.
  void adjust_applications(std::function<Term(Term)> adjust) { adjust_ = std::move(adjust); }
  /// From now on a conjunction is left at its first false operand.
  void be_lazy() { is_lazy_ = true; }
  Term operator()(Term term);

 private:
  Term rebuilt(Term term);
  Term rebuilt_quantifier(Term term);

  Store& target_;
  std::map<Term, Term> replacements_;
  std::function<Term(Term)> adjust_;
  std::map<Term, Term> done_;
  bool is_lazy_ = false;
};

Term substitute(Term term, const Terms& from, const Terms& to);

/// A new variable with the same name and range.
Term variable_like(Store& store, Term variable);

/// Each once, operands before the term that holds them.
Terms subterms_of(Term term);
Terms applications_in(Term term);

/// An equally valid goal, whose outer universal quantifiers have become free variables.
Term opened(Term goal);

}  // namespace assay::proof
