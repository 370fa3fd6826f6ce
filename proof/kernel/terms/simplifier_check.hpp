// The simplifier's steps as a question for a decider. Where the simplifier alone has turned an obligation into `true`,
// nothing of it is left to ask; the decider is asked instead whether each step on the way was an identity.
//
// The obligation as first written would be the plainer question, but it never exists: the translation depends on what
// has been simplified so far. Steps are also far easier. Each is stated with variables for the subterms that the
// simplifier did not look into, so it is small and has no quantifier or symbol, and most steps come out the same.
#pragma once

#include <assay/proof/kernel/terms/split.hpp>

namespace assay::proof {

class SimplifierCheck {
 public:
  explicit SimplifierCheck(const SimplifierLog& log) { state(log); }
  /// The steps that lead from a formula to one of its cases.
  SimplifierCheck(Term formula, Split split, std::size_t index);

  /// Valid if every step is right. These are verbatim: to rewrite one is to ask the simplifier again.
  Term formula() const { return formula_; }
  const Terms& steps() const { return steps_; }

 private:
  void state(const SimplifierLog& log);

  Store store_;
  Terms steps_;
  Term formula_;
};

}  // namespace assay::proof
