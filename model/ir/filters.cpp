// A loop such as `for p in 2..n when is_prime(p)` meets the same values again for each `n`. If a range starts at a
// constant, and its condition starts with a dear test of the variable alone, the values that pass are kept in a store
// by their index. A later loop then costs a look-up for each of those, and tests only what lies beyond the last.
#include <assay/language/dependencies.hpp>
#include <assay/model/ir/stores.hpp>
#include <assay/model/ir/tuning.hpp>

#include <utility>

namespace assay::model::ir {
namespace {

/// Null unless a condition starts with a test that is worth keeping.
const Expr* kept_test(const Expr* condition, std::size_t slot) {
  while (condition != nullptr && condition->op == Op::logical_and) condition = condition->operands.data();
  if (condition == nullptr || free_slots(*condition) != std::set{slot}) return nullptr;
  bool is_dear = false;
  for_each_node(*condition,
                [&](const Expr& node) { is_dear = is_dear || node.op == Op::builtin || node.op == Op::call; });
  return is_dear ? condition : nullptr;
}

}  // namespace

void Lowering::for_passing(const Expr* filter, std::size_t variable_slot, Id first, Id last,
                           const std::function<void(Id)>& body, bool may_leave) {
  const Expr* const test = kept_test(filter, variable_slot);
  if (test == nullptr || !known(first) || in_lanes() || unrolls(first, last)) {
    return for_range(first, last, body, may_leave);
  }
  // A call that is written out may start the same loop at another constant.
  const StoreAccess store(*this, {test, Stored::passing, 1, 0, {static_cast<std::size_t>(procedure()[first].number)}});
  const Variable untried = variable(first);
  block([&](Id done) {
    const auto visit = [&](Id index) {
      const Data key = {Datum::word(index)};
      const auto search = [&] {
        const Variable found = variable();
        block([&](Id passed) {
          const auto try_value = [&](Id value) {
            slot(variable_slot) = Datum::word(value);
            set(found, value);
            leave_if(word(*test), passed);
          };
          count(get(untried), last, try_value, true);
          leave(done);
        });
        branch(less(index, constant(most_passing_values)), [&] { store.remember(key, get(found), constant(0)); });
        return get(found);
      };
      const Id value = store.recall(key, constant(0), search);
      leave_if(less(last, value), done);
      set(untried, plus(value, 1));
      const Expr* const outer = std::exchange(passed_, test);
      body(apply(Code::maximum, value, first));
      passed_ = outer;
    };
    count_at_most(constant(0), constant(greatest_word), visit);
  });
}

}  // namespace assay::model::ir
