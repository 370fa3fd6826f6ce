#include <assay/core/errors.hpp>
#include <assay/proof/kernel/translation/reference.hpp>
#include <assay/proof/kernel/tuning.hpp>

namespace assay::proof {

Expr operation(Op op, const std::vector<Type>& operand_types, const Type& result) {
  Expr expr{.op = op, .type = result};
  for (const Type& type : operand_types) {
    expr.operands.push_back({.op = Op::variable, .type = type, .slot = expr.operands.size()});
  }
  return expr;
}

Reference::Session::Session(Reference& reference, std::uint64_t work, std::uint64_t depth)
    : reference_(reference),
      engine_(reference.make_engine_(reference.program_)),
      budget_({.work = work,
               .memory = reference.shared_.memory,
               .depth = depth,
               .deadline = reference.shared_.deadline,
               .cancel = reference.shared_.cancel}) {}

Value Reference::Session::evaluate(const Expr& expr, const List& frame) {
  return if_certain(engine_->evaluate(expr, frame, budget_));
}

Value Reference::Session::answer(const Question& question) { return if_certain(engine_->answer(question, budget_)); }

Value Reference::Session::if_certain(Value value) {
  const std::vector<std::string> assumptions = engine_->assumptions();
  if (assumptions.empty()) return value;
  if (reference_.assumption_.empty()) reference_.assumption_ = assumptions.front();
  throw UnprovedAssumption("only a probable-prime test says that " + assumptions.front());
}

const Reference::Result& Reference::evaluate(const Expr& expr, const List& frame, std::uint64_t work) {
  // An expression of the program is known by its address, an operation by what it does.
  Key key{expr.span.source ? &expr : nullptr, expr.op, expr.builtin, expr.attribute, expr.function, frame, work};
  if (const auto known = results_.find(key); known != results_.end()) return known->second;
  Result result;
  Session session(*this, work, tuning::deepest_constant);
  try {
    result.value = session.evaluate(expr, frame);
  } catch (const NoValue&) {
    result.value.reset();
  } catch (const LimitReached&) {
    result.value.reset();
  }
  result.work = session.spent();
  return results_.emplace(std::move(key), std::move(result)).first->second;
}

}  // namespace assay::proof
