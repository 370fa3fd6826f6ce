// Cuts a task's cases into pieces that each have one plan: by the input that gives a case its size, by the values of an
// input that a list's length depends on, and by slab where that lets a table stream.
#pragma once

#include <assay/model/batch/plan.hpp>
#include <assay/model/batch/recurrence.hpp>
#include <assay/model/batch/space.hpp>

namespace assay::model::batch {

enum class Goal {
  /// The values of a comprehension, repeats included.
  terms,
  /// The values of a table.
  rows,
  /// A case that is false is dropped.
  claim,
  /// A case is dropped where the formula does not fit the recurrence. Its value is the formula's.
  recurrence,
};

/// An integer or a truth value for each case of some binders.
struct Task {
  Goal goal = Goal::terms;
  const Binders* binders = nullptr;
  const Expr* body = nullptr;
  /// For Goal::recurrence.
  std::optional<FormulaClaim> formula;
  /// The variables from outside the binders, by slot.
  std::map<std::size_t, Value> known;
  Range sizes = {0, 0};
};

struct Piece {
  std::shared_ptr<const Space> space;
  Box box;
  Plan plan;
  /// An estimate.
  double cases = 0;
};

/// Nothing if there are fewer than about `least_cases`. Throws Unsupported, and `place` is then where.
std::optional<std::vector<Piece>> cut_into_pieces(const Task& task, const SystemAdapters& systems, const Limits& limits,
                                                  double least_cases, const Span*& place);

}  // namespace assay::model::batch
