#include <assay/core/errors.hpp>
#include <assay/properties/cases/batches.hpp>
#include <assay/properties/tuning.hpp>

#include <algorithm>

namespace assay {
namespace {

/// The cases of a batch that were dropped or met the conditions.
class WaitingRows {
 public:
  /// Returns whether there is room for more.
  bool add(const model::batch::Block& block) {
    for (std::size_t lane = 0; lane < block.cases(); ++lane) {
      const model::batch::Outputs<std::int64_t> outputs = block.outputs(lane);
      if (outputs.dropped == 0 && outputs.met == 0) continue;
      block.read_key(lane, key_);
      rows_.push_back(
          {&block.space(), keys_.size(), key_.size(), outputs.met != 0 ? std::optional(outputs.value) : std::nullopt});
      keys_.insert(keys_.end(), key_.begin(), key_.end());
    }
    return rows_.size() <= tuning::most_waiting_rows;
  }

  bool give_in_order(const Type& type, const ClaimBatches::RowTaker& take) {
    std::ranges::stable_sort(rows_, [&](const Row& left, const Row& right) {
      return std::ranges::lexicographical_compare(key_of(left), key_of(right));
    });
    return std::ranges::all_of(rows_, [&](const Row& row) {
      const List variables = row.space->variables(key_of(row).subspan(1));
      if (!row.value) return take(variables, std::nullopt);
      return take(variables, type.is_boolean() ? Value(*row.value != 0) : Value(*row.value));
    });
  }

 private:
  struct Row {
    const model::batch::Space* space = nullptr;
    std::size_t key_begin = 0;
    std::size_t key_length = 0;
    std::optional<std::int64_t> value;
  };

  std::span<const std::int64_t> key_of(const Row& row) const {
    return std::span(keys_).subspan(row.key_begin, row.key_length);
  }

  std::vector<Row> rows_;
  std::vector<std::int64_t> keys_;
  model::batch::CaseKey key_;
};

}  // namespace

ClaimBatches::ClaimBatches(const Claim& claim, Engine& engine, const Limits& limits, model::batch::Goal goal)
    : claim_(claim), engine_(engine), limits_(limits), task_{goal, &claim.binders, &claim.body} {
  task_.sizes = {0, -1};
  if (goal == model::batch::Goal::recurrence) {
    task_.formula = model::batch::as_formula_claim(claim);
    if (!task_.formula) return;
  }
  access_ = model::batch::access_to(engine);
  if (access_ && !model::batch::may_run_in_batches(dependencies_of(claim), claim.body.span, *access_->paths))
    access_.reset();
}

const model::batch::Batch* ClaimBatches::of_sizes(const Integer& first, const Integer& last) {
  if (!access_ || last > model::batch::max_input) return nullptr;
  const model::batch::Range sizes = {*first.to_int64(), *last.to_int64()};
  if (sizes != task_.sizes) {
    task_.sizes = sizes;
    latest_ = model::batch::Batch::prepare(task_, *access_, limits_, tuning::least_batched_cases);
  }
  return latest_ ? &*latest_ : nullptr;
}

std::optional<bool> ClaimBatches::take_rows(const Integer& first, const Integer& last, const RowTaker& take,
                                            const std::function<void(std::uint64_t)>& spend) {
  const model::batch::Batch* const batch = of_sizes(first, last);
  if (batch == nullptr || batch->work() + batch->table_work() > tuning::most_work_before_a_row) return std::nullopt;
  if (!claim_.binders.where && batch->cases() > tuning::most_waiting_rows) return std::nullopt;
  WaitingRows rows;
  Budget budget(limits_);
  try {
    if (!batch->run({}, budget, replay(), [&](const model::batch::Block& block) { return rows.add(block); }))
      return std::nullopt;
  } catch (const LimitReached&) {
    return std::nullopt;
  }
  spend(budget.spent());
  return rows.give_in_order(claim_.body.type, take);
}

model::batch::Batch::Replay ClaimBatches::replay() const {
  return [this](const List& variables, Budget& budget) -> std::optional<Value> {
    List frame = frame_of(claim_, variables);
    if (claim_.binders.where && !engine_.evaluate(*claim_.binders.where, frame, budget).boolean()) return std::nullopt;
    if (!task_.formula) return engine_.evaluate(claim_.body, frame, budget);
    for (const Expr* let : task_.formula->lets) frame[let->slot] = engine_.evaluate(let->operands[0], frame, budget);
    return engine_.evaluate(*task_.formula->formula, frame, budget);
  };
}

}  // namespace assay
