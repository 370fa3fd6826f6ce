// From the typed tree to a module, for each kind of task that the exact evaluator hands over.
//
// An entry takes the top of the arena, the depth that is left, and the address of its inputs: a word for each, or an
// address and a length for a list. All of these throw Refusal.
#pragma once

#include <assay/model/ir/data.hpp>

namespace assay::model::ir {

class Lowering;

/// How a built-in system's instances and attributes are lowered. Both throw Refusal for what has no such form.
class SystemLowering {
 public:
  /// Its parameters in their one form. The code fails outside the system's domain.
  virtual Data construct(Lowering& code, const Data& parameters) const = 0;
  virtual Datum attribute(Lowering& code, const Datum& instance, Attribute attribute) const = 0;

 protected:
  ~SystemLowering() = default;
};

/// What the lowering asks of the engine that will run the code.
class Host {
 public:
  /// Of a `def` without parameters. Nothing if it has none, or it is not at hand.
  virtual std::optional<Value> constant(const Expr& call) = 0;
  /// Whether these rules are not better left to another way.
  virtual bool may_compile(const Rules& rules) = 0;
  /// Of a built-in system. Throws Refusal if that has faster ways of its own.
  virtual const SystemLowering& system(const Rules& rules) = 0;
  /// Each gives an index into the Workspace, the same for the same arguments, or throws Refusal.
  virtual std::size_t store(const StoreKind& kind) = 0;
  /// An entry will ask a store for keys whose coordinates are in these ranges.
  virtual void expect_keys(std::size_t store, std::span<const Range> key) = 0;
  /// A link to this list, which holds only words.
  virtual std::size_t list_link(const void* owner, const Value& list) = 0;
  virtual std::size_t run_link(const Transition& move) = 0;
  /// The link to set when a line gives an option. Nothing if it already has.
  virtual std::optional<std::size_t> applied_link(const Rules& rules, std::size_t move) = 0;

 protected:
  ~Host() = default;
};

/// What code may take for granted of an input.
struct Shape {
  int depth = 0;
  /// Whether all its numbers are `narrow_naturals`.
  bool is_narrow = true;
  /// Of a flat list that is kept in registers.
  std::optional<std::size_t> length;

  bool operator==(const Shape&) const = default;
};

struct Input {
  std::size_t slot = 0;
  Shape shape;
};

/// What `sum`, `count`, `min`, `max`, `any` or `all` gives for no terms. No term of `min` or `max` is that.
std::int64_t empty_total(Builtin builtin);
/// Whether it is one of those, of a comprehension.
bool is_total(const Expr& expr);

/// Of an integer, a truth or a character.
Module lower_expression(const Expr& expr, std::span<const Input> inputs, Host& host);
/// It hands each term that fails to `Service::exact_term`, and gives the total of those after the last of them.
Module lower_total(const Expr& total, std::span<const Input> inputs, Host& host);
/// The inputs are the first and last size, a share's index and their number, and the level at which they are dealt. A
/// case that does not hold goes to `Service::exact_term`, which gives the cases decided so far, or -1 to stop. The
/// result is the address of the last whole size, the cases visited and those decided.
Module lower_sweep(const Claim& claim, std::span<const Input> inputs, Host& host);
/// The inputs are the parameters, and then the argument if there is one. A state is given as the address of its
/// parameters, and a game value as the id of its form.
Module lower_question(const Rules& rules, Attribute attribute, bool misere, std::span<const Input> inputs, Host& host);
/// The inputs are the parameters. It notes the player's options, in the order written, and gives their number.
Module lower_options(const Rules& rules, Mover player, std::span<const Input> inputs, Host& host);

}  // namespace assay::model::ir
