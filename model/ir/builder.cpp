#include <assay/model/ir/builder.hpp>
#include <assay/model/ir/inequalities.hpp>
#include <assay/model/ir/operations.hpp>
#include <assay/model/ir/ranges.hpp>

#include <utility>

namespace assay::model::ir {

Procedure Builder::finish() {
  procedure_.body = std::move(open_);
  return std::move(procedure_);
}

Id Builder::define(Instruction instruction) {
  procedure_.instructions.push_back(std::move(instruction));
  return static_cast<Id>(procedure_.instructions.size() - 1);
}

Id Builder::emit(Instruction instruction) {
  if (in_lanes()) require_vector_form(instruction);
  return open_.emplace_back(define(std::move(instruction)));
}

void Builder::require_vector_form(const Instruction& instruction) const {
  const Code code = instruction.code;
  if (code == Code::count) {
    for (const Id end : instruction.operands) fixed(end);
    throw Refusal{"a loop is too long to unroll"};
  }
  if (code == Code::loop || code == Code::service || code == Code::field || code == Code::load) {
    throw Refusal{"this function has no vector form"};
  }
}

Id Builder::constant(std::int64_t number) {
  const auto [entry, is_new] = constants_.try_emplace(number);
  if (is_new) entry->second = define({Code::constant, {}, number, {number, number}});
  return entry->second;
}

std::optional<std::int64_t> Builder::known(Id value) const {
  return procedure_[value].code == Code::constant ? std::optional(procedure_[value].number) : std::nullopt;
}

std::int64_t Builder::fixed(Id value) const {
  if (const std::optional<std::int64_t> number = known(value)) return *number;
  while (procedure_[value].code != Code::parameter) {
    const std::vector<Id>& operands = procedure_[value].operands;
    const auto varying = std::ranges::find_if(operands, [&](Id operand) { return !known(operand); });
    if (varying == operands.end()) throw Refusal{"a length or a count depends on a condition or an attribute"};
    value = *varying;
  }
  throw VaryingParameter{static_cast<std::size_t>(procedure_[value].number)};
}

bool Builder::is_surely_at_most(Id left, Id right) const {
  // A lane goes on after an overflow, so there the proof would not hold.
  return !in_lanes() && proves_at_most(procedure_, {&left, 1}, 0, {&right, 1});
}

Id Builder::parameter(Range range) {
  return emit({Code::parameter, {}, static_cast<std::int64_t>(procedure_.parameters++), range});
}

Variable Builder::variable(Id initial) {
  const Variable made = variable();
  set(made, initial);
  return made;
}

Id Builder::field(std::size_t offset, Range range) {
  return emit({Code::field, {}, static_cast<std::int64_t>(offset / 8), range});
}

void Builder::set_field(std::size_t offset, Id value) {
  emit({Code::set_field, {value}, static_cast<std::int64_t>(offset / 8)});
}

Id Builder::load(Id address, Id index, Range range, Memory memory, int bytes) {
  if (bytes < 8) range = {0, (std::int64_t{1} << 8 * bytes) - 1};
  return emit({Code::load, {address, index}, bytes, range, memory});
}

void Builder::store(Id address, Id index, Id value, Memory memory, int bytes) {
  emit({Code::store, {address, index, value}, bytes, {}, memory});
}

Id Builder::apply(Code code, Id operand) {
  const std::optional<std::int64_t> number = known(operand);
  return number ? constant(saturated_word(exact_result(code, *number, *number))) : emit({code, {operand}});
}

Id Builder::apply(Code code, Id left, Id right) {
  const std::optional<std::int64_t> first = known(left);
  const std::optional<std::int64_t> second = known(right);
  if (first && second) {
    const Inferred result = infer(code, {*first, *first}, {*second, *second});
    if (!result.may_overflow && result.range.is_single()) return constant(result.range.least);
  }
  const bool adds = code == Code::add || code == Code::wrapping_add;
  const bool multiplies = code == Code::multiply || code == Code::wrapping_multiply;
  if (((adds || code == Code::subtract) && second == 0) || (multiplies && second == 1)) return left;
  if ((adds && first == 0) || (multiplies && first == 1)) return right;
  return emit({code, {left, right}});
}

Id Builder::select(Id truth, Id if_so, Id if_not) {
  if (const std::optional<std::int64_t> decided = known(truth)) return *decided != 0 ? if_so : if_not;
  return if_so == if_not ? if_so : emit({Code::select, {truth, if_so, if_not}});
}

Id Builder::offset(Id address, Id words) {
  return apply(Code::wrapping_add, address, apply(Code::wrapping_multiply, words, constant(8)));
}

Id Builder::call(std::size_t procedure, std::vector<Id> arguments, Range range) {
  ++calls_;
  return emit({Code::call, std::move(arguments), static_cast<std::int64_t>(procedure), range});
}

Id Builder::service(Service service, std::vector<Id> arguments, Range range) {
  return emit({Code::service, std::move(arguments), static_cast<std::int64_t>(service), range});
}

void Builder::guard(Id truth) {
  if (known(truth) != 1) emit({Code::guard, {truth}});
}

Region Builder::detached(const Emit& body, Region start) {
  Region outer = std::exchange(open_, std::move(start));
  if (body) body();
  return std::exchange(open_, std::move(outer));
}

void Builder::attach_branch(Id truth, Region if_so, Region if_not) {
  emit({.code = Code::branch, .operands = {truth}, .body = std::move(if_so), .otherwise = std::move(if_not)});
}

void Builder::branch(Id truth, const Emit& if_so, const Emit& if_not) {
  if (const std::optional<std::int64_t> decided = known(truth)) return attach(detached(*decided != 0 ? if_so : if_not));
  Region first = detached(if_so);
  attach_branch(truth, std::move(first), detached(if_not));
}

void Builder::rarely(Id truth, const Emit& if_so) {
  branch(truth, if_so);
  if (!known(truth)) procedure_[open_.back()].is_rare = true;
}

void Builder::leave_if(Id truth, Id label) {
  branch(truth, [&] { leave(label); });
}

void Builder::nest(Instruction instruction, const EmitIn& body) {
  const Id label = emit(std::move(instruction));
  Region inner = detached([&] { body(label); });
  procedure_[label].body = std::move(inner);
}

void Builder::count(Id first, Id last, const EmitIn& body, bool pays_as_it_goes) {
  nest({.code = Code::count, .operands = {first, last}, .pays_as_it_goes = pays_as_it_goes}, body);
}

void Builder::attempt(const Emit& body, const Emit& on_failure) {
  Region first = detached(body);
  emit({.code = Code::attempt, .body = std::move(first), .otherwise = detached(on_failure)});
}

}  // namespace assay::model::ir
