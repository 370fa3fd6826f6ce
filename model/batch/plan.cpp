#include <assay/core/assert.hpp>
#include <assay/model/batch/plan.hpp>
#include <assay/model/batch/tuning.hpp>

#include <algorithm>

namespace assay::model::batch {
namespace {

constexpr TermId unused = 0;
constexpr TermId to_the_end = std::numeric_limits<TermId>::max();

/// Units of work for one lane.
double scalar_work(Operation operation, std::size_t operands) {
  if (operation == Operation::gcd || operation == Operation::power) return 8;
  constexpr std::array dividing = {Operation::divide, Operation::modulo, Operation::square_root};
  return std::ranges::count(dividing, operation) > 0 ? 3 : static_cast<double>(operands);
}

/// For each term the last one that reads it.
std::vector<TermId> last_uses(const Terms& terms, const std::vector<TermId>& wanted) {
  std::vector<TermId> last_use(terms.size(), unused);
  for (const TermId id : wanted) last_use[id] = to_the_end;
  for (TermId id = terms.size(); id-- > 0;) {
    if (last_use[id] == unused) continue;
    if (terms[id].operation == Operation::constant) last_use[id] = to_the_end;
    for (const TermId operand : terms[id].operands) last_use[operand] = std::max(last_use[operand], id);
  }
  return last_use;
}

std::size_t lane_bytes_for(const Range& range) {
  if (range.is_within({-INT16_MAX, INT16_MAX})) return 2;
  return range.is_within({-INT32_MAX, INT32_MAX}) ? 4 : 8;
}

}  // namespace

Plan::Plan(const Terms& terms, const std::vector<Input>& inputs, const Outputs<TermId>& results,
           const TablePolicy& policy) {
  std::vector<TermId> wanted = {results.dropped, results.met, results.value};
  for (const Input& input : inputs) wanted.push_back(input.term);
  const std::vector<TermId> last_use = last_uses(terms, wanted);
  for (TermId id = 0; id < terms.size(); ++id) {
    if (last_use[id] != unused) lane_bytes = std::max(lane_bytes, lane_bytes_for(terms.range(id)));
  }
  loops = choose_vector_loops(lane_bytes);
  work_per_case = vector_byte_work * lane_bytes * 2 * wanted.size();

  std::vector<std::size_t> column_of(terms.size());
  std::set<std::size_t> free_columns;
  for (TermId id = 0; id < terms.size(); ++id) {
    if (last_use[id] == unused) continue;
    const Term& term = terms[id];
    // Constants and inputs are written before the steps run, so their columns are theirs alone.
    const bool is_step = !term.operands.empty();
    column_of[id] = is_step && !free_columns.empty() ? free_columns.extract(free_columns.begin()).value() : columns++;
    if (term.operation == Operation::constant) constant_columns.emplace_back(column_of[id], term.number);
    if (!is_step) continue;
    Step& step = steps.emplace_back(Step{nullptr, term.operation, column_of[id], {}, term.number});
    for (const TermId operand : term.operands) {
      step.operands.push_back(column_of[operand]);
      if (last_use[operand] == id) free_columns.insert(column_of[operand]);
    }
    choose_loop(step, terms, id, policy);
  }
  for (const Input& input : inputs) input_columns.push_back(column_of[input.term]);
  output_columns = {column_of[results.dropped], column_of[results.met], column_of[results.value]};
}

void Plan::choose_loop(Step& step, const Terms& terms, TermId id, const TablePolicy& policy) {
  const Operation operation = step.operation;
  if (operation == Operation::look_up) return choose_kernel(step, terms, terms[id], policy);
  const std::vector<TermId>& operands = terms[id].operands;
  const bool may_saturate = operation != Operation::select && terms.may_overflow(operation, operands);
  const bool shifts = operation == Operation::divide && exponent_of_two(terms.range(operands[1]));
  step.loop = may_saturate ? nullptr : shifts ? loops.halve : loops.step(operation);
  if (step.loop == nullptr) {
    step.loop = choose_scalar_loop(lane_bytes);
    work_per_case += scalar_work(operation, step.operands.size());
  } else {
    const bool divides = (operation == Operation::divide && !shifts) || operation == Operation::modulo;
    work_per_case += vector_byte_work * lane_bytes * (divides ? 12 : 1);
  }
}

void Plan::choose_kernel(Step& step, const Terms& terms, const Term& term, const TablePolicy& policy) {
  KernelPlan chosen = static_cast<const Kernel*>(term.kernel)->plan(terms, term, lane_bytes, policy);
  for (std::size_t i = 0; i < chosen.leading_zeros; ++i) {
    constant_columns.emplace_back(columns, 0);
    step.operands.insert(step.operands.begin(), columns++);
  }
  ASSAY_ASSERT(step.operands.size() <= most_system_operands);
  step.loop = chosen.loop;
  step.window = tables.size();
  if (chosen.table) tables.push_back(std::move(*chosen.table));
  work_per_case += chosen.work_per_case;
  methods.push_back(chosen.method);
}

}  // namespace assay::model::batch
