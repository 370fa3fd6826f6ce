// A formula as SMT-LIB text that asks for a case where it fails.
#pragma once

#include <assay/proof/kernel/terms/term.hpp>

namespace assay::proof {

struct Script {
  bool quantified = false;
  bool has_functions = false;
  bool nonlinear = false;
  /// The declarations and assertions.
  std::string body;
  /// Those of the free variables.
  std::vector<std::string> variables;

  /// "NAME = TERM" for each label.
  std::vector<std::string> legend;

  /// The whole question, from `set-logic` to `check-sat`. `unsat` means that the formula is valid.
  std::string text() const;
};

using Labels = std::vector<std::pair<std::string, Term>>;

/// `script.variables` are the names of `formula->variables`, in order. Labels of terms that are not linear are left
/// out.
Script script_for(Term formula, const Labels& labels = {});

}  // namespace assay::proof
