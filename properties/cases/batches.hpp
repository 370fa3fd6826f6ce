// What the checker and `table` share to run a claim's cases on the model's batch evaluator.
#pragma once

#include <assay/model/batch/batch.hpp>
#include <assay/properties/cases/case.hpp>

namespace assay {

class ClaimBatches {
 public:
  ClaimBatches(const Claim& claim, Engine& engine, const Limits& limits, model::batch::Goal goal);

  /// The cases of these sizes; null if they are for the exact path. It lives until the next call.
  const model::batch::Batch* of_sizes(const Integer& first, const Integer& last);

  /// Without a value, the case is for the exact path, `where` included. Returns whether to go on.
  using RowTaker = std::function<bool(const List& variables, const std::optional<Value>& value)>;

  /// Gives the cases of these sizes that may meet the conditions to `take`, in order, and returns whether it got
  /// through them. Nothing if they are for the exact path; then it gave none. `spend` hears of the work.
  std::optional<bool> take_rows(const Integer& first, const Integer& last, const RowTaker& take,
                                const std::function<void(std::uint64_t)>& spend);

  /// What the batch must agree with.
  model::batch::Batch::Replay replay() const;

 private:
  const Claim& claim_;
  Engine& engine_;
  Limits limits_;
  std::optional<model::batch::EngineAccess> access_;
  model::batch::Task task_;
  /// The parts of a layer come one after another, and share it.
  std::optional<model::batch::Batch> latest_;
};

}  // namespace assay
