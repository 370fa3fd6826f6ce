// What an expression takes from other declarations: a `def`, an outside solver, a published table.
#include <assay/core/stack.hpp>
#include <assay/model/exact/compiler.hpp>
#include <assay/model/exact/tuning.hpp>
#include <assay/model/values/conversion.hpp>

#include <algorithm>
#include <bit>

namespace assay::model {
namespace {

class Callee {
 public:
  Callee(const Function& function, Role role, Compiler& compiler)
      : function_(function), role_(role), machine_(compiler.machine()), compiled_(compiler.function(function, role)) {}

  Word call(Word* frame) const {
    const CallScope call(machine_);
    return with_stack_room([&] {
      if (!compiled_.body) [[unlikely]] {
        compiled_.body = machine_.compiler->compile(function_.body, role_);
        compiled_.work = call_work + fixed_work(function_.body) + function_.slots / 8;
        compiled_.stack_bytes = stack_bytes(function_.body);
      }
      machine_.heap.charge(compiled_.work);
      if (compiled_.stack_bytes == 0) return (*compiled_.body)(frame);
      const Heap::Hold stack(machine_.heap, compiled_.stack_bytes);
      return (*compiled_.body)(frame);
    });
  }

  /// A constant is worked out on a budget of its own, so a case is charged the same whether or not it is the first.
  Word constant() const {
    Budget& budget = machine_.heap.budget();
    if (compiled_.constant && compiled_.constant_work <= budget.limits().work) return *compiled_.constant;
    if (compiled_.constant) budget.require_work(compiled_.constant_work);
    if (compiled_.under_way) throw LimitReached("`" + function_.name + "` needs its own value: past every depth limit");
    Budget own(budget.limits());
    try {
      const BudgetScope scope(machine_.heap, own);
      const Override under_way(compiled_.under_way, true);
      const Override<std::uint64_t> depth(machine_.depth, 0);
      compiled_.constant = call(Frame(function_.slots).slots());
    } catch (const std::runtime_error&) {
      budget.charge(std::min(own.spent(), budget.limits().work - budget.spent()));
      throw;
    }
    compiled_.constant_work = own.spent();
    return *compiled_.constant;
  }

 private:
  const Function& function_;
  Role role_;
  Machine& machine_;
  CompiledFunction& compiled_;
};

Word table_entry(const DataTable& table, const Word& index, Heap& heap) {
  heap.charge(2 * std::bit_width(table.indices.size()));
  const Integer wanted = to_integer(index);
  const auto found = std::ranges::lower_bound(table.indices, wanted);
  if (found == table.indices.end() || *found != wanted) {
    throw NoValue("the table `" + table.name + "` has no entry at index " + shown(index));
  }
  const Integer& value = table.values[found - table.indices.begin()];
  heap.charge(value.words() / 4);
  return heap.integer(value);
}

}  // namespace

Code compile_call(const Expr& expr, Role role, Compiler& compiler) {
  if (expr.operands.empty()) {
    return compiler.node(
        [callee = Callee(*expr.function, Role::value, compiler)](Word* /*frame*/) { return callee.constant(); });
  }
  return compiler.node([callee = Callee(*expr.function, role, compiler), slots = expr.function->slots,
                        arguments = compiler.compile_all(expr.operands)](Word* frame) {
    Frame inner(slots);
    Word* const parameters = inner.slots();
    for (std::size_t i = 0; i < arguments.size(); ++i) parameters[i] = arguments[i](frame);
    return callee.call(parameters);
  });
}

Code compile_extern_call(const Expr& expr, Compiler& compiler) {
  return compiler.node(
      [operands = compiler.compile_all(expr.operands), &expr, &machine = compiler.machine()](Word* frame) {
        List arguments;
        for (const Code& operand : operands) {
          arguments.push_back(to_value(operand(frame), Type::Kind::integer, machine.heap));
        }
        return located(expr.span, [&] {
          if (machine.solvers == nullptr || !machine.solvers->binds(*expr.external)) {
            throw ExternFailure("no solver is bound to `" + expr.external->name + "`; bind one with --solver");
          }
          return machine.heap.integer(machine.solvers->call(*expr.external, arguments, machine.heap.budget()));
        });
      });
}

Code compile_table_access(const Expr& expr, Compiler& compiler) {
  Heap& heap = compiler.machine().heap;
  if (expr.op == Op::table_entry) {
    return compiler.node([operand = compiler.compile(expr.operands[0]), &expr, &heap](Word* frame) {
      const Word index = operand(frame);
      return located(expr.span, [&] { return table_entry(*expr.table, index, heap); });
    });
  }
  // Like a constant, the list is made once and is never charged: the size of its file bounds it.
  return compiler.node([&indices = expr.table->indices, &heap, kept = Word()](Word* /*frame*/) mutable {
    if (kept.is_small()) {
      Word list = heap.list(indices.size());
      for (const Integer& index : indices) heap.append(list, heap.integer(index));
      kept = list;
    }
    return kept;
  });
}

}  // namespace assay::model
