// The moves of games of every kind, and of puzzles.
#pragma once

#include <assay/model/ir/lowering.hpp>

namespace assay::model::ir {

/// Takes some components of a position, whose parameters may be negative.
using TakeSummands = std::function<void(const Data& components)>;

/// Gives the components of a position, in one group or in several.
void for_summands(Lowering& code, const Expr& position, const TakeSummands& take);

/// As `left_mover` and `right_mover`.
std::int64_t movers_of(Mover mover);
/// Runs `take` on each option that `player` has, a group of components at a time, and then `finish`. A move to a
/// position with a negative parameter is none, and gets `abandon` in place of `finish`.
void for_options(Lowering& code, const Datum& instance, Mover player, const TakeSummands& take,
                 const Builder::Emit& finish, const Builder::Emit& abandon);
Id has_a_move(Lowering& code, const Datum& position);

/// Whether it is sure to have just one component.
bool is_one_component(const Expr& position, Unit& unit);
/// The same for every position that these rules can reach.
bool never_splits(const Rules& rules, Unit& unit);

/// Whether an integer, or each of a list of them, is a constant plus a multiple of the variable in `slot`.
bool is_linear_in(const Expr& expr, std::size_t slot);

/// Of such an expression: whether the multiple depends on no variable either.
bool has_constant_step(const Expr& expr, std::size_t slot);

/// Whether, from a position whose parameters add up to a narrow natural number, every move has a value and no line of
/// play is endless. Then the moves after a winning one need not be looked at.
bool may_cut_off(const Rules& rules, Unit& unit);

}  // namespace assay::model::ir
