// The one lowering from the tree. It is a partial evaluator: calls are inlined unless they recurse, what is constant is
// worked out, and short loops are unrolled. Each family of expressions has a file of its own.
//
// It may evaluate more than the language says, or in another order, since that can only make a case fail. It must never
// evaluate less, except where it has proved that the rest has a value.
#pragma once

#include <assay/language/recursion.hpp>
#include <assay/model/ir/entries.hpp>

#include <deque>

namespace assay::model::ir {

/// What the procedures of one module share.
class Unit {
 public:
  using Writer = std::function<void(Lowering&)>;

  Unit(Host& engine, Layout chosen) : host(engine), layout(chosen) {}

  /// What a procedure does for a store.
  enum class Task { solve, solve_slowly, look_up };
  /// It is written later, and once.
  std::size_t procedure_for(std::size_t store, Task task, const Writer& writer);
  /// Writes the entry and all that it needs, and analyses them.
  Module build(const Writer& entry);

  /// Whether a call is a procedure's, and not written out. A `def` that names a position runs none of its moves, so
  /// it is written out even if those call it.
  bool recurses(const Function& function);

  Host& host;
  const Layout layout;
  /// The instructions of the procedures that are finished.
  std::size_t instructions = 0;
  /// See PositionForm.
  std::map<const Rules*, std::vector<std::size_t>> spread_lengths;

 private:
  RecursionFinder through_rules_;
  RecursionFinder through_calls_ = RecursionFinder::of_calls();
  std::map<std::pair<std::size_t, Task>, std::size_t> by_store_;
  std::deque<Writer> writers_;
};

/// Thrown if code grows too long.
struct TooLong {};

/// Of a claim's binder: its unbounded numbers go up to `size`, and one of them `must_reach` that if this is 1.
struct Layer {
  Id size = 0;
  Id must_reach = 0;
};

/// Threads share a loop by its cases' numbers. This one has those from `next` to before `end`.
struct Tickets {
  Variable issued;
  Variable next;
  Variable end;
};

inline const Expr* condition_of(const Binders& binders) { return binders.where ? &*binders.where : nullptr; }

struct LoopStyle {
  /// The body makes lists that outlive it, so nothing may be freed or changed in place.
  bool keeps_lists = false;
  bool may_leave = false;
  /// The first binder's cases are held against the work limit before it starts.
  bool is_foreseen = false;
  /// These too are for the first binder alone.
  std::optional<Layer> layer;
  std::optional<Tickets> tickets;
  /// The condition on the cases, if the last binder may skip those that it knows to fail it.
  const Expr* filter = nullptr;
};

/// Its first two parameters are the top of the arena and the depth that is left.
class Lowering : public DataBuilder {
 public:
  explicit Lowering(Unit& shared) : DataBuilder(shared.layout), unit(shared), depth(parameter(naturals)) {}

  // expressions.cpp
  Datum lower(const Expr& expr);
  Id word(const Expr& expr) { return lower(expr).value; }
  Data lower_all(const std::vector<Expr>& exprs);
  /// Leaves a label unless a condition holds. Returns false if it never does.
  bool require(const Expr& condition, Id label);
  Id holds(Link link, const Datum& left, const Datum& right, int list_depth);
  /// The same value, which is known to lie between these, in a form from which the range analysis sees that.
  Id within_ends(Id value, Id least, Id greatest) {
    return apply(Code::minimum, apply(Code::maximum, value, least), greatest);
  }
  /// Gives the address of the words.
  Id write_words(const Data& values, std::span<const Type> types);
  Datum constant_datum(const Value& value, int list_depth, const void* owner);
  Id link(std::size_t index) { return field(link_offset(index)); }
  static std::size_t link_offset(std::size_t index) { return offsetof(Workspace, links) + 8 * index; }
  /// Runs `body` in the frame of some rules or of a `def`.
  void within(std::size_t slots, Data parameters, const Emit& body);
  /// The same for a call that does not recurse.
  void inline_call(const Expr& call, const Emit& body);
  Datum& slot(std::size_t index);

  // binders.cpp
  /// For each value of the binders.
  void bind(std::span<const Binder> binders, LoopStyle style, const Emit& body);
  void if_met(const std::optional<Expr>& condition, const Emit& body);
  void for_cases(const Binders& binders, LoopStyle style, const Emit& body);
  Datum comprehension(const Expr& expr);

  // filters.cpp
  /// As `for_range` for a binder, but it may leave out values that fail `filter`.
  void for_passing(const Expr* filter, std::size_t slot, Id first, Id last, const std::function<void(Id)>& body,
                   bool may_leave);

  // builtins.cpp and totals.cpp
  Datum builtin(const Expr& expr);
  Id total(Builtin builtin, const Expr& list);
  /// The total after one more term.
  Id combine(Builtin builtin, Id total, Id term);
  Id natural(Id number);
  /// Each takes a flat list in registers.
  Datum sorted(Datum tuple);
  Id least_missing(const Datum& tuple);

  // calls.cpp
  Datum call_def(const Expr& expr);

  // attributes.cpp
  Datum attribute(const Expr& expr);
  Datum ask(const Datum& instance, Attribute attribute, std::optional<Id> argument = std::nullopt);
  /// Runs `body`, which writes out the lines of some rules.
  void ask_within(const Rules& rules, const Emit& body);
  /// The instance that an Op::construct names, whatever its signs.
  Datum instance_of(const Expr& construction);
  Id has_negative(const Data& values);

  Unit& unit;
  Id depth;
  /// Each store that this procedure asks, with the key.
  std::vector<std::pair<std::size_t, std::vector<Id>>> keys_asked;

 private:
  Datum lower_node(const Expr& expr);
  Id comparison(const Expr& expr, std::size_t link, const Datum& left);
  Id arithmetic(Op op, Id left, Id right);
  Id power(Id base, Id exponent);
  Datum slice(const Datum& list, Id first, Id last);
  Datum convert(const Expr& expr);

  Data frame_;
  std::vector<const Rules*> asked_;
  /// A condition that holds, in the frame at hand, wherever code is being written.
  const Expr* passed_ = nullptr;
  std::size_t nesting_ = 0;
  std::size_t words_in_lanes_ = 0;
};

/// Unrolled, unless that is too long. Throws Refusal.
Module build_module(Host& host, const Unit::Writer& entry);
/// Puts each into its slot, too.
Data read_inputs(Lowering& code, std::span<const Input> inputs);

/// Lists in a row.
Datum join(DataBuilder& code, const Datum& left, const Datum& right, int depth);

}  // namespace assay::model::ir
