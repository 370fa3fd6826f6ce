// The values of plain games, impartial or partisan.
#pragma once

#include <assay/model/ir/positions.hpp>
#include <assay/model/ir/stores.hpp>

namespace assay::model::ir {

/// Of a position with one component and no negative parameter. Code that is seldom run is kept short.
Id game_value(Lowering& code, const Datum& position, Stored stored, bool is_seldom_run = false);
/// Of such a position of an impartial game.
Id wins_first(Lowering& code, const Datum& position, bool misere);

/// What the passes over the options of one position share.
class Expansion {
 public:
  Expansion(Lowering& lowering, const PositionForm& positions, Stored kind);

  bool is_grundy() const { return stored == Stored::grundy || stored == Stored::misere_grundy; }
  bool is_outcome() const { return stored == Stored::winning || stored == Stored::misere_winning; }
  bool is_winners() const { return stored == Stored::winners || stored == Stored::misere_winners; }
  /// Whether the value of a sum follows from those of its components.
  bool adds_up() const { return stored == Stored::grundy || stored == Stored::form; }
  Id sum(Id left, Id right) const;

  /// Gives `take` the value of the option that a line's target names, if there is one. `look_up` takes a group of
  /// components and the label to leave if there is no such move.
  void option(std::size_t line, const std::function<Id(const Data&, Id)>& look_up,
              const std::function<void(Id)>& take) const;
  void mark_applied(std::size_t line) const;
  /// Runs `body`, which writes a line's loops. Its mark waits in a register until they end.
  void for_line(std::size_t line, const Builder::Emit& body) const;
  /// How much the mover of the line at hand wants an option of this value; never 0.
  Id preference(Id value) const;
  /// The preference of a set of options, from those of two parts.
  Id merged(Id left, Id right) const;
  /// Raises `best`. If that settles the outcome and the other moves may be left out, leaves them.
  void prefer(Id preference) const;
  /// Sets `result` from `best`, or to the mex or the form, and leaves `solved`.
  void conclude(std::optional<Id> of_options) const;

  Lowering& code;
  const PositionForm form;
  const Rules& rules;
  const Stored stored;
  const StoreAccess store;
  const Data parameters;
  /// The preference of all options so far, or 0.
  const Variable best;
  const Variable result;
  const Variable has_applied;
  /// Whether the other moves may be left out after a winning one; nothing if they never may.
  std::optional<Id> cuts_off;
  Id solved = 0;

 private:
  Id best_winners() const;
  /// Leaves the line at hand if it may be cut off, and each of its movers has a winning move.
  void leave_if_won() const;

  /// Of the line at hand.
  mutable std::int64_t movers_ = 0;
  mutable Id end_of_line_ = 0;
};

}  // namespace assay::model::ir
