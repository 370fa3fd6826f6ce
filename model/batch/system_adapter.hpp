// What a built-in system gives the batch evaluator: the lowering of its instances and their attributes, and kernels
// that answer its look-ups for a column of cases.
#pragma once

#include <assay/core/budget.hpp>
#include <assay/model/batch/if_conversion.hpp>
#include <assay/model/batch/steps.hpp>
#include <assay/model/values/cost.hpp>

#include <array>
#include <functional>

namespace assay::model::batch {

/// The most operands of a kernel, such as stacks or piles.
inline constexpr std::size_t most_system_operands = 15;

class Kernel;

/// The slabs of a table that a plan reads. A table is filled slab by slab, from slab 0 on.
struct TableUse {
  /// Tells tables apart: the kernel, and numbers of its own choice.
  std::pair<const Kernel*, std::array<std::int64_t, 3>> identity;
  Range slabs;
  /// What filling all slabs up to the last of these takes.
  Cost whole;
  std::function<std::shared_ptr<const Window>(const Budget& budget)> open;
};

/// What decides between a table and a formula.
struct TablePolicy {
  Limits limits;
  /// About how many cases a table would serve.
  double cases = 0;
};

struct KernelPlan {
  StepLoop loop = nullptr;
  double work_per_case = 0;
  /// For `--stats`.
  const char* method = "";
  /// So many operands that are 0 come before the term's own.
  std::size_t leading_zeros = 0;
  std::optional<TableUse> table;
};

class Kernel : public ir::Kernel {
 public:
  /// Throws Unsupported if a position is out of reach.
  virtual KernelPlan plan(const Terms& terms, const Term& call, std::size_t lane_bytes,
                          const TablePolicy& policy) const = 0;

 protected:
  ~Kernel() = default;
};

/// `formula` takes the operands of one case, and the question.
using Formula = std::int64_t (*)(std::span<const std::int64_t> operands, std::int64_t question);

template <class Lane, Formula formula>
void ask_in_each_lane(const Step& step, const Workspace& workspace, std::size_t lanes) {
  const std::size_t count = step.operands.size();
  std::array<const Lane*, most_system_operands> columns{};
  for (std::size_t i = 0; i < count; ++i) columns[i] = workspace.column<Lane>(step.operands[i]);
  Lane* const result = workspace.column<Lane>(step.result);
  // Gathering the operands would cost as much as a short formula.
  if (count == 1) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const std::int64_t operand = columns[0][lane];
      result[lane] = static_cast<Lane>(formula({&operand, 1}, step.question));
    }
    return;
  }
  std::array<std::int64_t, most_system_operands> operands{};
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    for (std::size_t i = 0; i < count; ++i) operands[i] = columns[i][lane];
    result[lane] = static_cast<Lane>(formula({operands.data(), count}, step.question));
  }
}

/// A closed form, one lane at a time, for a unit of work an operand.
template <Formula formula>
class FormulaKernel final : public Kernel {
 public:
  /// The greatest result. None is negative.
  using Bound = std::int64_t (*)(std::span<const Range> operands, std::int64_t question);

  FormulaKernel(const char* method, Bound greatest) : method_(method), greatest_(greatest) {}

  Range range(std::span<const Range> operands, std::int64_t question) const override {
    return {0, greatest_(operands, question)};
  }

  KernelPlan plan(const Terms& /*terms*/, const Term& call, std::size_t lane_bytes,
                  const TablePolicy& /*policy*/) const override {
    const StepLoop loop = lane_bytes == 2   ? ask_in_each_lane<std::int16_t, formula>
                          : lane_bytes == 4 ? ask_in_each_lane<std::int32_t, formula>
                                            : ask_in_each_lane<std::int64_t, formula>;
    return {loop, static_cast<double>(call.operands.size()), method_};
  }

 private:
  const char* method_;
  Bound greatest_;
};

/// A kernel runs in every lane, so its operands must be made valid also where a guard has failed.
class SystemAdapter : public ir::SystemLowering {
 public:
  virtual ~SystemAdapter() = default;

  /// Only for a game whose first parameter is sorted numbers, and whose moves lower some of them and change nothing
  /// else: see recurrence.hpp. Gives a pair for each move: whether it exists, and the sorted numbers after it.
  virtual ir::Data options(ir::Lowering& /*code*/, const ir::Datum& /*position*/) const {
    throw ir::Refusal{"this system's moves have no vector form"};
  }

 protected:
  /// Fails outside the range, and gives a word that is inside it in every lane.
  static ir::Id required(ir::Lowering& code, ir::Id word, Range range) {
    const ir::Id least = code.constant(range.least);
    const ir::Id greatest = code.constant(range.greatest);
    code.guard(code.both(code.at_most(least, word), code.at_most(word, greatest)));
    return code.within_ends(word, least, greatest);
  }

  /// A list as a tuple, if its elements can be a kernel's operands.
  static ir::Datum operands_from(ir::Lowering& code, const ir::Datum& list) {
    ir::Datum numbers = code.tuple_in_lanes(list);
    if (numbers.items.empty() || numbers.items.size() > most_system_operands)
      throw ir::Refusal{"the list is empty or too long"};
    return numbers;
  }

  [[noreturn]] static void refuse_attribute() { throw ir::Refusal{"this attribute has no vector form"}; }
};

}  // namespace assay::model::batch
