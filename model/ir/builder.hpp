// Writes one procedure. Operations on constants are worked out at once, which is what lets the lowering unroll.
#pragma once

#include <assay/core/errors.hpp>
#include <assay/model/ir/code.hpp>

#include <functional>
#include <map>
#include <optional>

namespace assay::model::ir {

/// Thrown for what has no intermediate form. The reason is a string literal, and the place may be null.
struct Refusal {
  const char* reason = "";
  const Span* place = nullptr;
};

/// Thrown where code for lanes needs a value to be the same in all, and it depends on this parameter.
struct VaryingParameter {
  std::size_t index = 0;
};

enum class Layout {
  rolled,
  /// Short loops are written out.
  unrolled,
  /// All loops and calls are, and no list is in memory: many cases will run it side by side.
  in_lanes,
};

struct Variable {
  std::int64_t index = 0;
};

class Builder {
 public:
  using Emit = std::function<void()>;
  /// Takes the label of the block or loop that it fills; that of a count is also its value.
  using EmitIn = std::function<void(Id)>;

  explicit Builder(Layout chosen) : layout(chosen) {}

  bool in_lanes() const { return layout == Layout::in_lanes; }
  const Procedure& procedure() const { return procedure_; }
  Procedure finish();

  Id constant(std::int64_t number);
  std::optional<std::int64_t> known(Id value) const;
  /// The same, or else it throws VaryingParameter or Refusal. Only for lanes.
  std::int64_t fixed(Id value) const;
  /// Whether that follows from how the two are defined.
  bool is_surely_at_most(Id left, Id right) const;
  Id parameter(Range range = {});

  Variable variable() { return {static_cast<std::int64_t>(procedure_.variables++)}; }
  Variable variable(Id initial);
  Id get(Variable variable) { return emit({Code::get, {}, variable.index}); }
  void set(Variable variable, Id value) { emit({Code::set, {value}, variable.index}); }

  /// Each takes an offset into the Workspace, in bytes.
  Id field(std::size_t offset, Range range = {});
  void set_field(std::size_t offset, Id value);
  Id load(Id address, Id index, Range range = {}, Memory memory = Memory::lists, int bytes = 8);
  void store(Id address, Id index, Id value, Memory memory = Memory::lists, int bytes = 8);
  void move(Id to, Id from, Id words) { emit({Code::move, {to, from, words}}); }

  Id apply(Code code, Id operand);
  Id apply(Code code, Id left, Id right);
  Id add(Id left, Id right) { return apply(Code::add, left, right); }
  Id subtract(Id left, Id right) { return apply(Code::subtract, left, right); }
  Id multiply(Id left, Id right) { return apply(Code::multiply, left, right); }
  Id plus(Id left, std::int64_t right) { return add(left, constant(right)); }
  Id equal(Id left, Id right) { return apply(Code::equal, left, right); }
  Id is(Id left, std::int64_t right) { return equal(left, constant(right)); }
  Id less(Id left, Id right) { return apply(Code::less, left, right); }
  Id at_most(Id left, Id right) { return negation(less(right, left)); }
  Id at_least(Id left, std::int64_t right) { return at_most(constant(right), left); }
  Id negation(Id truth) { return is(truth, 0); }
  Id both(Id left, Id right) { return apply(Code::bit_and, left, right); }
  Id select(Id truth, Id if_so, Id if_not);
  /// The address so many words further on.
  Id offset(Id address, Id words);

  Id look_up(const Kernel& kernel, std::vector<Id> operands, std::int64_t question = 0) {
    return emit({.code = Code::look_up, .operands = std::move(operands), .number = question, .kernel = &kernel});
  }
  Id call(std::size_t procedure, std::vector<Id> arguments, Range range = {});
  Id service(Service service, std::vector<Id> arguments, Range range = {});
  /// The calls of procedures written so far.
  std::size_t calls() const { return calls_; }

  void guard(Id truth);
  void branch(Id truth, const Emit& if_so, const Emit& if_not = nullptr);
  void rarely(Id truth, const Emit& if_so);
  void block(const EmitIn& body) { nest({Code::block}, body); }
  void loop(const EmitIn& body) { nest({Code::loop}, body); }
  void retry(const EmitIn& body) { nest({.code = Code::loop, .is_rare = true}, body); }
  void count(Id first, Id last, const EmitIn& body, bool pays_as_it_goes = false);
  /// A count that is nearly always left early.
  void count_at_most(Id first, Id last, const EmitIn& body) {
    nest({.code = Code::count, .operands = {first, last}, .is_rare = true, .pays_as_it_goes = true}, body);
  }
  void attempt(const Emit& body, const Emit& on_failure);
  void leave(Id label) { emit({Code::leave, {}, label}); }
  void leave_if(Id truth, Id label);
  void give(Id value) { emit({Code::give, {value}}); }

  /// Writes code that stands nowhere yet, after what `start` holds.
  Region detached(const Emit& body, Region start = {});
  void attach(const Region& region) { open_.insert(open_.end(), region.begin(), region.end()); }
  void attach_branch(Id truth, Region if_so, Region if_not);

  const Layout layout;

 private:
  void require_vector_form(const Instruction& instruction) const;
  Id define(Instruction instruction);
  Id emit(Instruction instruction);
  void nest(Instruction instruction, const EmitIn& body);

  Procedure procedure_;
  Region open_;
  std::map<std::int64_t, Id> constants_;
  std::size_t calls_ = 0;
};

}  // namespace assay::model::ir
