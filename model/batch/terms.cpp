// Hash-consing with the intervals of ir/ranges.cpp and a few algebraic identities, applied as each term is made, so
// there is no later pass. Known orders between terms, from sorted binders, remove most of a sorting network. A term
// costs one look-up in a map.
#include <assay/model/batch/terms.hpp>
#include <assay/model/batch/tuning.hpp>
#include <assay/model/ir/ranges.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace assay::model::batch {
namespace {

bool commutes(Operation operation) {
  constexpr std::array commuting = {Operation::add,     Operation::multiply, Operation::minimum, Operation::maximum,
                                    Operation::bit_and, Operation::bit_or,   Operation::bit_xor, Operation::equal};
  return std::find(commuting.begin(), commuting.end(), operation) != commuting.end();
}

}  // namespace

std::optional<int> exponent_of_two(const Range& range) {
  if (!range.is_single() || range.least <= 0 || !std::has_single_bit<std::uint64_t>(range.least)) return std::nullopt;
  return std::countr_zero<std::uint64_t>(range.least);
}

TermId Terms::input(std::size_t index, const Range& range) {
  return intern({Operation::parameter, {}, static_cast<std::int64_t>(index)}, range);
}

TermId Terms::intern(Term term, const Range& range) {
  if (range.is_single()) term = {Operation::constant, {}, range.least};
  const auto [entry, is_new] = numbers_.try_emplace(term, terms_.size());
  if (!is_new) return entry->second;
  if (terms_.size() == most_terms) throw Unsupported("the unrolled expression is too long");
  terms_.push_back(std::move(term));
  ranges_.push_back(range);
  return entry->second;
}

TermId Terms::make(Operation operation, std::vector<TermId> operands) {
  const Range first = ranges_[operands.front()];
  const Range second = ranges_[operands.back()];
  const Range range = ir::infer(operation, first, second).range;
  if (range.is_single()) return constant(range.least);
  // One spelling for each term: a constant comes last, and else the older operand first.
  if (commutes(operation) && !second.is_single() && (first.is_single() || operands[1] < operands[0])) {
    std::swap(operands[0], operands[1]);
  }
  if (operands.size() == 2) {
    if (const std::optional<TermId> simpler = simplified(operation, operands[0], operands[1])) return *simpler;
  }
  return intern({operation, std::move(operands)}, range);
}

TermId Terms::select(TermId condition, TermId yes, TermId no) {
  if (is(condition, 1) || yes == no) return yes;
  if (is(condition, 0)) return no;
  if (is_truth(yes) && is_truth(no)) {
    if (is(no, 0)) return both(condition, yes);
    if (is(yes, 1)) return either(condition, no);
    if (is(no, 1)) return either(opposite(condition), yes);
    if (is(yes, 0)) return both(opposite(condition), no);
  }
  if (const std::optional<TermId> denied = denied_by(condition)) return select(*denied, no, yes);
  return intern({Operation::select, {condition, yes, no}}, ir::joined(ranges_[yes], ranges_[no]));
}

TermId Terms::look_up(const ir::Kernel& kernel, std::vector<TermId> operands, std::int64_t question) {
  std::vector<Range> given(operands.size());
  std::ranges::transform(operands, given.begin(), [&](TermId operand) { return ranges_[operand]; });
  return intern({Operation::look_up, std::move(operands), question, &kernel}, kernel.range(given, question));
}

bool Terms::may_overflow(Operation operation, const std::vector<TermId>& operands) const {
  return ir::infer(operation, ranges_[operands.front()], ranges_[operands.back()]).may_overflow;
}

std::optional<TermId> Terms::denied_by(TermId term) const {
  const Term& made = terms_[term];
  const bool denies = made.operation == Operation::bit_xor && is_truth(made.operands[0]) && is(made.operands[1], 1);
  return denies ? std::optional(made.operands[0]) : std::nullopt;
}

std::optional<TermId> Terms::simplified(Operation operation, TermId a, TermId b) {
  const auto if_so = [](bool condition, TermId term) { return condition ? std::optional(term) : std::nullopt; };
  if (operation == Operation::add || operation == Operation::subtract) return if_so(is(b, 0), a);
  if (operation == Operation::multiply || operation == Operation::divide) return if_so(is(b, 1), a);
  if (operation == Operation::bit_xor) return is(b, 1) ? denied_by(a) : if_so(is(b, 0), a);
  if (operation == Operation::bit_or) return if_so(is(b, 0) || a == b, a);
  if (operation == Operation::bit_and) return if_so((is(b, 1) && is_truth(a)) || a == b, a);
  if (operation == Operation::minimum) return is_at_most(a, b) ? a : if_so(is_at_most(b, a), b);
  if (operation == Operation::maximum) return is_at_most(a, b) ? b : if_so(is_at_most(b, a), a);
  if (operation == Operation::less) return if_so(is_at_most(b, a), constant(0));
  if (operation == Operation::equal && a == b) return constant(1);
  if (operation == Operation::equal && is_truth(a)) return is(b, 0) ? opposite(a) : if_so(is(b, 1), a);
  if (operation == Operation::modulo && exponent_of_two(ranges_[b])) {
    return make(Operation::bit_and, {a, constant(ranges_[b].least - 1)});
  }
  return std::nullopt;
}

bool Terms::is_at_most(TermId low, TermId high) const {
  return low == high || ranges_[low].greatest <= ranges_[high].least || ordered_.contains({low, high});
}

void Terms::assume_order(TermId low, TermId high) {
  std::vector<TermId> below = {low};
  for (const auto& [lesser, greater] : ordered_) {
    if (greater == low) below.push_back(lesser);
  }
  for (const TermId lesser : below) ordered_.emplace(lesser, high);
}

std::int64_t Terms::constant_of(TermId term) const {
  if (ranges_[term].is_single()) return ranges_[term].least;
  // Only a constant has a range of one point, so an operand that is none leads down to an input.
  while (terms_[term].operation != Operation::parameter) {
    const std::vector<TermId>& operands = terms_[term].operands;
    const auto varying =
        std::find_if(operands.begin(), operands.end(), [&](TermId id) { return !range(id).is_single(); });
    if (varying == operands.end()) throw Unsupported("a length or a count depends on an attribute");
    term = *varying;
  }
  throw NeedsConstant(terms_[term].number, ranges_[term]);
}

void Terms::evaluate(TermId last, std::span<const std::int64_t> inputs, std::vector<std::int64_t>& values) const {
  values.resize(terms_.size());
  for (TermId id = 0; id <= last; ++id) {
    const Term& term = terms_[id];
    const auto operand = [&](std::size_t i) { return i < term.operands.size() ? values[term.operands[i]] : 0; };
    if (term.operation == Operation::constant) {
      values[id] = term.number;
    } else if (term.operation == Operation::parameter) {
      // An input that is not yet set must not take a later term out of its operation's domain.
      values[id] = std::clamp(inputs[term.number], ranges_[id].least, ranges_[id].greatest);
    } else if (term.operation == Operation::select) {
      values[id] = operand(operand(0) != 0 ? 1 : 2);
    } else {
      values[id] = ir::saturated_word(ir::exact_result(term.operation, operand(0), operand(1)));
    }
  }
}

}  // namespace assay::model::batch
