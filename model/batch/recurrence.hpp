// A formula for a game needs no table. If each move lowers some of a position's sorted numbers, the positions up to a
// size are closed under moves and play ends; so a formula that satisfies the game's recurrence at all of them is the
// true value. Where it does not, the position is only a suspect, for an engine to decide. A position costs the formula
// once for each option, but needs no other position's value, so the cases split freely over machines.
#pragma once

#include <assay/model/batch/inputs.hpp>

namespace assay::model::batch {

/// A claim without `where` that reads `POSITION.attribute == FORMULA`, either way round, or the same with `iff`.
struct FormulaClaim {
  /// The `let`s around the comparison, outermost first.
  std::vector<const Expr*> lets;
  const Expr* attribute = nullptr;
  const Expr* formula = nullptr;
};

/// Nothing if the claim is not written so.
std::optional<FormulaClaim> as_formula_claim(const Claim& claim);

/// Whether the unbounded inputs form a chain from 0 up, and no other bound depends on them. The inputs must be those of
/// all sizes up to some bound: in a narrower box other bounds may look the same.
bool is_closed_under_moves(const std::vector<Input>& inputs, const Terms& terms);

struct RecurrenceTerms {
  TermId formula = 0;
  /// Whether it is what its values at the options make it.
  TermId fits = 0;
};

/// Throws Unsupported unless the unbounded variables are the piles of the position.
RecurrenceTerms lower_recurrence(const FormulaClaim& claim, const Binders& binders, const std::vector<Input>& inputs,
                                 const Slots& slots, IfConverter& converter);

}  // namespace assay::model::batch
