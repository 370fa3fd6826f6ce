// From expressions to terms: calls are inlined, lists and loops of fixed length unrolled. What has no such form throws
// Unsupported. Each step that may have no value, or overflow, adds its condition to `failure`.
#pragma once

#include <assay/core/value.hpp>
#include <assay/language/tree.hpp>
#include <assay/model/batch/terms.hpp>
#include <assay/model/batch/tuning.hpp>

#include <functional>

namespace assay::model::batch {

class SystemAdapter;

/// In the order of System.
using SystemAdapters = std::vector<std::shared_ptr<const SystemAdapter>>;

/// A value whose shape is the same in every lane.
struct Form {
  enum class Kind { scalar, list, instance };

  Kind kind = Kind::scalar;
  /// An integer or a truth value.
  TermId term = 0;
  /// A list's elements, or an instance's numbers.
  std::vector<Form> items;
  /// Of an instance: its system, and a parameter that is the same in every lane.
  const SystemAdapter* system = nullptr;
  std::size_t variant = 0;
  bool misere = false;

  static Form list(const std::vector<TermId>& elements);
  /// The terms of its items.
  std::vector<TermId> terms() const;
};

using Slots = std::map<std::size_t, Form>;

class Lowering {
 public:
  /// `place` follows the innermost expression under way, and an exception leaves it there.
  Lowering(Terms& target, const SystemAdapters& systems, const Span*& place)
      : terms(target), systems_(systems), place_(place), guard_(target.constant(1)), failure_(target.constant(0)) {}

  Form lower(const Expr& expr, Slots& slots);
  TermId scalar(const Expr& expr, Slots& slots) { return lower(expr, slots).term; }
  /// For an expression that the exact path evaluates only where `condition` holds.
  Form lower_where(TermId condition, const Expr& expr, Slots& slots);
  Form constant(const Value& value);
  /// For a refusal that is about no expression.
  void move_to(const Span& place) { place_ = &place; }

  /// True in the lanes whose results mean nothing.
  TermId failure() const { return failure_; }
  void fail_where(TermId condition) { failure_ = terms.either(failure_, terms.both(guard_, condition)); }
  /// Fails outside the range, and gives a term that is inside it in every lane.
  TermId require(TermId term, std::int64_t least, std::int64_t greatest = saturation);
  /// Fails where the operation overflows.
  TermId checked(Operation operation, TermId a, TermId b);

  Form select(TermId condition, const Form& yes, const Form& no);
  TermId equal(const Form& left, const Form& right);
  Form element_at(const Form& list, TermId index);
  /// Of a length or a count: throws Unsupported if it is negative or too large to unroll.
  std::size_t small_count(TermId term) const;

  /// Calls `visit` with the element of each case of a comprehension, and with whether the case meets its condition.
  void unroll(const Expr& comprehension, Slots& slots, const std::function<void(Form element, TermId met)>& visit);

  Terms& terms;

 private:
  Form lower_node(const Expr& expr, Slots& slots);
  Form lower_conditional(const Expr& expr, Slots& slots);
  Form lower_call(const Expr& expr, Slots& slots);
  Form lower_system(const Expr& expr, Slots& slots);
  TermId lower_logic(const Expr& expr, Slots& slots);
  TermId lower_comparison(const Expr& expr, Slots& slots);
  TermId lower_link(Link link, const Form& left, const Form& right);
  TermId lower_arithmetic(Op op, TermId a, TermId b);
  std::vector<Form> values_of(const Binder& binder, Slots& slots);

  const SystemAdapters& systems_;
  const Span*& place_;
  /// True in the lanes where the exact path comes to the current expression.
  TermId guard_;
  TermId failure_;
  std::size_t nodes_ = 0;
  std::size_t nesting_ = 0;
  std::size_t calls_ = 0;
};

/// `list`, `comprehension`, `index`, `slice`, `range` and `join`.
Form lower_list(const Expr& expr, Slots& slots, Lowering& lowering);
Form lower_builtin(const Expr& expr, Slots& slots, Lowering& lowering);

/// Each choice of `count` indices below `size`, in lexicographic order.
std::vector<std::vector<std::size_t>> index_subsets(std::size_t size, std::size_t count);

}  // namespace assay::model::batch
