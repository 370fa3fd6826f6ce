// The batch evaluator: runs an expression over whole rows of cases on vectors. It is only ever an optimization. What it
// cannot plan, and each case that overflows, has no value or fails, is left to the exact path; and the exact path
// replays samples of the rest.
#pragma once

#include <assay/language/dependencies.hpp>
#include <assay/language/engine.hpp>
#include <assay/model/batch/block.hpp>
#include <assay/model/batch/pieces.hpp>
#include <assay/model/values/path_log.hpp>

namespace assay::model::batch {

/// What a batch takes from an engine of the model. It is for the thread that uses that engine.
struct EngineAccess {
  SystemAdapters systems;
  std::shared_ptr<PathLog> paths;
};

/// Nothing if it is not an engine of the model.
std::optional<EngineAccess> access_to(const Engine& engine);

/// Whether the expression at `place` reaches nothing that is plainly for the exact path: users' rules, outside solvers,
/// data. If it does, the log says so.
bool may_run_in_batches(const Dependencies& reached, const Span& place, PathLog& paths);

class Batch {
 public:
  /// The exact value of one case, or nothing if it does not meet the condition.
  using Replay = std::function<std::optional<Value>(const List& variables, Budget& budget)>;
  /// Returns whether to go on.
  using Visitor = std::function<bool(const Block& block)>;

  /// Nothing if the task is for the exact path, or has fewer than about `least_cases`. The answer depends on the
  /// arguments alone, never on the processor or on what is cached.
  static std::optional<Batch> prepare(const Task& task, const EngineAccess& engine, const Limits& limits,
                                      double least_cases);

  // Estimates. The work is what `run` charges.
  double cases() const;
  double work() const;
  /// What it takes to fill the tables from nothing; `run` does not charge it.
  double table_work() const;

  /// Returns whether it ran to the end. Throws Inconsistency if a replay differs.
  bool run(const Stripe& stripe, Budget& budget, const Replay& replay, const Visitor& visit) const;

 private:
  Batch(std::vector<Piece> pieces, const Task& task, EngineAccess engine)
      : pieces_(std::move(pieces)),
        binders_(task.binders),
        place_(&task.body->span),
        by_recurrence_(task.goal == Goal::recurrence),
        engine_(std::move(engine)) {}

  void note_paths(const Plan& plan) const;

  std::vector<Piece> pieces_;
  const Binders* binders_;
  const Span* place_;
  bool by_recurrence_;
  EngineAccess engine_;
};

}  // namespace assay::model::batch
