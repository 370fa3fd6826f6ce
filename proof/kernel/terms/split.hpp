// Case splits. SMT solvers are slow on many remainders and minima at once, and quick once parities and ties are
// settled. The price is (threshold + modulus) to the power of the number of variables in questions.
#pragma once

#include <assay/proof/kernel/terms/script.hpp>

namespace assay::proof {

/// Each variable from 0 up is one of 0, …, threshold - 1, or threshold + r + modulus * y for a residue r.
struct Split {
  std::size_t threshold = 0;
  std::size_t modulus = 1;

  bool operator==(const Split&) const = default;
};

/// Saturates far above any number of cases that could be run.
std::size_t count_cases(Term formula, Split split);

/// One case of a formula. Together the cases say the same as the formula.
class SplitCase {
 public:
  SplitCase(Term formula, Split split, std::size_t index, const Labels& labels = {}, SimplifierLog* log = nullptr);

  Term formula() const { return formula_; }
  Script script() const { return script_for(formula_, labels_); }
  /// The values of the formula's variables, from values of this case's.
  std::vector<Integer> values_in(const std::vector<Integer>& model) const;

 private:
  /// Its own, so that a thousand cases need no more memory than one.
  Store store_;
  Terms images_;
  Term formula_;
  Labels labels_;
};

}  // namespace assay::proof
