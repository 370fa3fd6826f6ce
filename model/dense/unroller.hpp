// Evaluates expressions on symbols instead of values: calls are inlined, comprehensions are unrolled, and both sides of
// a condition are taken. What is left is a lane program. Each call throws NotTabulable for what has no such form.
#pragma once

#include <assay/model/dense/symbols.hpp>

namespace assay::model {

class Unroller {
 public:
  using Slots = std::vector<SymbolicValue>;
  using Body = Callback<void>;

  /// A binder's loop that is open: its variable is `first` and the block's counter, in the lanes that are `active`.
  struct OpenLoop {
    std::size_t block = 0;
    Lane variable = 0;
    Lane first = 0;
    Lane last = 0;
    Lane active = 0;
  };

  Unroller(LaneProgram& lanes, Heap& heap, const Span*& place);

  SymbolicValue evaluate(const Expr& expr, Slots& slots);
  /// Runs `body` once for each case, or once in a loop for a range that varies, with the condition on the path.
  void bind(const Binders& binders, Slots& slots, Body body) { bind_from(binders, 0, slots, true, body); }
  /// Runs `body` with `condition` on the path, unless that holds in no lane.
  void assume(Lane condition, Body body);
  /// Runs `body` with the frame of a call.
  void call(const Expr& expr, Slots& slots, Callback<void, Slots&> body);

  /// The lanes that have come this way.
  Lane path() const { return path_; }
  /// Outside all loops its block is 0.
  const OpenLoop& loop() const { return loop_; }
  /// Makes the positions of these lanes point to `cell`.
  void emit_fault(std::size_t block, Lane lanes, Lane cell);

 private:
  struct Failure {
    void operator()(Lane lanes) const;
    Unroller& unroller;
  };

  void descend(Body body);
  SymbolicValue evaluate_here(const Expr& expr, Slots& slots);
  Slots evaluate_all(const std::vector<Expr>& exprs, Slots& slots);
  SymbolicValue constant(const Value& value);
  SymbolicValue conditional(Lane condition, const Expr& then, const Expr& otherwise, Slots& slots);
  Lane logical(const Expr& expr, Slots& slots);
  Lane chain(const Expr& expr, std::size_t link, const SymbolicValue& left, Slots& slots);
  SymbolicValue builtin(const Expr& expr, Slots& slots);
  SymbolicValue comprehension(const Expr& expr, std::optional<std::int64_t> neutral, Slots& slots);

  void bind_from(const Binders& binders, std::size_t index, Slots& slots, bool may_loop, Body body);
  void range(Lane first, Lane last, bool may_loop, Callback<void, Lane> body);
  void lists(const Binder& binder, const Slots& operands, Slots& chosen, bool may_loop, Body body);
  void subsets(std::span<const SymbolicValue> rest, std::int64_t count, Slots& chosen, Body body);

  LaneProgram& lanes_;
  Heap& heap_;
  /// The innermost expression under way. An exception leaves it there.
  const Span*& place_;
  Failure failure_{*this};
  SymbolAlgebra algebra_{lanes_, heap_, failure_};
  Lane path_;
  OpenLoop loop_;
  std::size_t nesting_ = 0;
};

}  // namespace assay::model
