#include <assay/model/batch/batch.hpp>
#include <assay/model/batch/totals.hpp>
#include <assay/model/batch/tuning.hpp>
#include <assay/model/exact/compiler.hpp>
#include <assay/model/ir/tuning.hpp>
#include <assay/model/values/conversion.hpp>

#include <algorithm>

namespace assay::model::batch {
namespace {

Integer integer_of(Wide number) {
  return Integer(static_cast<std::int64_t>(number >> 64)) * (Integer(1) << 64) + static_cast<std::uint64_t>(number);
}

/// A word-sized number, a truth value, or a short list of them.
bool is_small_data(const Word& word) {
  if (word.is_small()) return true;
  return word.cell().kind == Cell::Kind::list && word.items().size() <= ir::longest_list_in_lanes &&
         std::ranges::all_of(word.items(), &Word::is_small);
}

Integer add_up(const Batch& batch, const Batch::Replay& exact_term, Budget& budget) {
  // The number of terms is an estimate, so only what is far too long is refused before it starts.
  budget.require_work(saturated(batch.work() / 2));
  if (batch.table_work() > table_work_allowed(budget.limits())) budget.require_work(saturated(batch.table_work()));
  Wide in_lanes = 0;
  Integer dropped;
  batch.run({}, budget, exact_term, [&](const Block& block) {
    in_lanes += block.sum();
    for (std::size_t lane = block.next_dropped(0); lane < block.cases(); lane = block.next_dropped(lane + 1)) {
      budget.charge(work_of_dropped_term);
      const std::optional<Value> term = exact_term(block.variables(lane), budget);
      if (term) dropped += term->is_boolean() ? Integer(term->boolean() ? 1 : 0) : term->integer();
    }
    return true;
  });
  return integer_of(in_lanes) + dropped;
}

}  // namespace

std::optional<Word> Total::run(Word* frame) const {
  if (!exact_path().may_batch) return std::nullopt;
  Machine& machine = compiler_.machine();
  Budget& budget = machine.heap.budget();
  budget.charge(work_of_preparing);
  Task task = {Goal::terms, comprehension_.binders.get(), &comprehension_.operands[0]};
  for (const std::size_t slot : exact_path().free_slots) {
    if (!is_small_data(frame[slot])) {
      engine_.paths->refused("batches", &comprehension_.span,
                             "it reads a variable that holds a big number, a long list or an instance");
      return std::nullopt;
    }
    task.known[slot] = to_value(frame[slot], Type::Kind::integer, machine.heap);
  }
  const std::optional<Batch> batch =
      Batch::prepare(task, engine_, budget.limits(), machine.observer ? least_observed_terms : least_terms / 2);
  if (!batch) return std::nullopt;
  const auto exact = [&](const List& variables, Budget& payer) { return exact_term(variables, frame, payer); };
  return machine.heap.integer(add_up(*batch, exact, budget));
}

const Total::ExactPath& Total::exact_path() const {
  if (exact_path_) return *exact_path_;
  if (!may_run_in_batches(dependencies_of(comprehension_), comprehension_.span, *engine_.paths))
    return exact_path_.emplace(ExactPath{});
  const std::set<std::size_t> free = free_slots(comprehension_);
  const std::optional<Expr>& where = comprehension_.binders->where;
  return exact_path_.emplace(ExactPath{true,
                                       {free.begin(), free.end()},
                                       where ? std::optional(compiler_.compile(*where)) : std::nullopt,
                                       compiler_.compile(comprehension_.operands[0])});
}

std::optional<Value> Total::exact_term(const List& variables, Word* frame, Budget& budget) const {
  Machine& machine = compiler_.machine();
  const BudgetScope scope(machine.heap, budget);
  for (std::size_t i = 0; i < variables.size(); ++i) {
    frame[comprehension_.binders->variables[i].slot] = to_word(variables[i], machine.program, machine.heap);
  }
  const Expr& element = comprehension_.operands[0];
  budget.charge(fixed_work(element));
  if (exact_path_->where && !(*exact_path_->where)(frame).truth()) return std::nullopt;
  return to_value(exact_path_->element(frame), element.type.kind, machine.heap);
}

}  // namespace assay::model::batch
