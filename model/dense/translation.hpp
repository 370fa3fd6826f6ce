// A game's moves as a lane program: from the coordinates of positions to the cells of their options.
#pragma once

#include <assay/model/dense/shape.hpp>

namespace assay::model {

struct TableRules {
  const Rules& rules;
  const Shape& shape;
  /// Whether an option may be a sum, whose value is the nim-sum of its parts'.
  bool takes_sums = false;
  /// For each `move` line, whether it has given an option so far. A table must not be the first to use one, since it
  /// also fills positions that nobody asks for.
  std::vector<bool> applied;
  /// Follows the translation, so that a NotTabulable has a place.
  const Span*& place;
};

struct Translation {
  LaneProgram lanes;
  /// The inputs: each axis, and the index of the position's own cell.
  std::vector<Lane> coordinates;
  Lane own_cell = 0;
};

/// Throws NotTabulable.
Translation translate(const TableRules& rules, const Layout& layout, Heap& heap);

}  // namespace assay::model
