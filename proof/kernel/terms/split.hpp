// Case splits. Solvers are slow on many remainders and minima at once, and quick once parities and ties are settled.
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

/// The splits that could help with a formula, coarsest first.
std::vector<Split> promising_splits(Term formula);

/// One case of a formula. Together the cases say the same as the formula.
class SplitCase {
 public:
  SplitCase(Term formula, Split split, std::size_t index, const Labels& labels = {});

  Term formula() const { return formula_; }
  const Script& script() const { return script_; }
  /// The values of the formula's variables, from a model of the script.
  std::vector<Integer> values_in(const std::vector<Integer>& model) const;

 private:
  /// Its own, so that a thousand cases need no more memory than one.
  Store store_;
  Terms images_;
  Term formula_;
  Script script_;
};

}  // namespace assay::proof
