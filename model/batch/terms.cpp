// Hash-consing with interval analysis and a few algebraic identities, applied as each term is made, so there is no
// later pass. Known orders between terms, from sorted binders, remove most of a sorting network. A term costs one look-
// up in a map.
#include <assay/core/assert.hpp>
#include <assay/model/batch/terms.hpp>
#include <assay/model/batch/tuning.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace assay::model::batch {
namespace {

bool commutes(Operation operation) {
  constexpr std::array commuting = {Operation::add,     Operation::multiply, Operation::min,     Operation::max,
                                    Operation::bit_and, Operation::bit_or,   Operation::bit_xor, Operation::equal};
  return std::find(commuting.begin(), commuting.end(), operation) != commuting.end();
}

bool is_truth(const Range& range) { return range.least >= 0 && range.greatest <= 1; }

}  // namespace

TermId Terms::input(std::size_t index, const Range& range) {
  return intern({Operation::input, {}, static_cast<std::int64_t>(index)}, range);
}

TermId Terms::intern(Term term, const Range& range) {
  if (range.is_point()) term = {Operation::constant, {}, range.least};
  const auto [entry, is_new] = numbers_.try_emplace(term, terms_.size());
  if (!is_new) return entry->second;
  if (terms_.size() == most_terms) throw Unsupported("the unrolled expression is too long");
  terms_.push_back(std::move(term));
  ranges_.push_back(range);
  return entry->second;
}

TermId Terms::make(Operation operation, std::vector<TermId> operands) {
  std::array<Range, 3> ranges;
  for (std::size_t i = 0; i < operands.size(); ++i) ranges[i] = ranges_[operands[i]];
  const Range range = range_of(operation, {ranges.data(), operands.size()});
  if (range.is_point()) return constant(range.least);
  if (operation == Operation::select) {
    if (is(operands[0], 1) || operands[1] == operands[2]) return operands[1];
    if (is(operands[0], 0)) return operands[2];
  }
  // One spelling for each term: a constant comes last, and else the older operand first.
  if (commutes(operation) && !ranges[1].is_point() && (ranges[0].is_point() || operands[1] < operands[0])) {
    std::swap(operands[0], operands[1]);
  }
  if (operands.size() == 2) {
    if (const std::optional<TermId> simpler = simplified(operation, operands[0], operands[1])) return *simpler;
  }
  return intern({operation, std::move(operands)}, range);
}

std::optional<TermId> Terms::simplified(Operation operation, TermId a, TermId b) {
  const auto if_so = [](bool condition, TermId term) { return condition ? std::optional(term) : std::nullopt; };
  switch (operation) {
    case Operation::add:
    case Operation::subtract:
    case Operation::shift_right:
    case Operation::bit_xor: return if_so(is(b, 0), a);
    case Operation::bit_or: return if_so(is(b, 0) || a == b, a);
    case Operation::bit_and: return if_so((is(b, 1) && is_truth(ranges_[a])) || a == b, a);
    case Operation::multiply: return if_so(is(b, 1), a);
    case Operation::min: return is_at_most(a, b) ? a : if_so(is_at_most(b, a), b);
    case Operation::max: return is_at_most(a, b) ? b : if_so(is_at_most(b, a), a);
    case Operation::less: return if_so(is_at_most(b, a), constant(0));
    case Operation::equal: return a == b ? constant(1) : if_so(is(b, 1) && is_truth(ranges_[a]), a);
    case Operation::floor_divide:
    case Operation::modulo: return simplified_division(operation, a, b);
    // clang-format off
    case Operation::constant: case Operation::input: case Operation::select: case Operation::popcount:
    case Operation::saturated: case Operation::bit_length: case Operation::isqrt: case Operation::gcd:
    case Operation::power: case Operation::valuation:
    // clang-format on
    case Operation::kernel: return std::nullopt;
  }
  ASSAY_UNREACHABLE();
}

std::optional<TermId> Terms::simplified_division(Operation operation, TermId dividend, TermId divisor) {
  const Range range = ranges_[divisor];
  if (!range.is_point() || range.least <= 0 || !std::has_single_bit<std::uint64_t>(range.least)) return std::nullopt;
  if (operation == Operation::modulo) return make(Operation::bit_and, {dividend, constant(range.least - 1)});
  // The lanes hold the dividend, so this shift is shorter than they are; a longer one leaves only the sign too.
  const std::int64_t magnitude = std::max(-ranges_[dividend].least, ranges_[dividend].greatest);
  const int shift =
      std::min<int>(std::countr_zero<std::uint64_t>(range.least), std::bit_width<std::uint64_t>(magnitude));
  return make(Operation::shift_right, {dividend, constant(shift)});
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

TermId Terms::least_missing(const std::vector<TermId>& values) {
  TermId missing = constant(0);
  TermId unbroken = constant(1);
  for (std::int64_t candidate = 0; candidate < std::ssize(values); ++candidate) {
    TermId present = constant(0);
    for (const TermId value : values) present = either(present, equal(value, constant(candidate)));
    unbroken = both(unbroken, present);
    missing = add(missing, unbroken);
  }
  return missing;
}

std::vector<TermId> Terms::sorted(std::vector<TermId> values) {
  for (std::size_t end = 1; end < values.size(); ++end) {
    for (std::size_t i = end; i > 0; --i) {
      const TermId lesser = min(values[i - 1], values[i]);
      values[i] = max(values[i - 1], values[i]);
      values[i - 1] = lesser;
    }
  }
  for (std::size_t high = 1; high < values.size(); ++high) {
    for (std::size_t low = 0; low < high; ++low) ordered_.emplace(values[low], values[high]);
  }
  return values;
}

std::int64_t Terms::constant_of(TermId term) const {
  if (ranges_[term].is_point()) return ranges_[term].least;
  // Only a constant has a range of one point, so an operand that is none leads down to an input.
  while (terms_[term].operation != Operation::input) {
    const std::vector<TermId>& operands = terms_[term].operands;
    const auto varying =
        std::find_if(operands.begin(), operands.end(), [&](TermId id) { return !range(id).is_point(); });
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
    } else if (term.operation == Operation::input) {
      // An input that is not yet set must not take a later term out of its operation's domain.
      values[id] = std::clamp(inputs[term.number], ranges_[id].least, ranges_[id].greatest);
    } else {
      values[id] = apply(term.operation, operand(0), operand(1), operand(2));
    }
  }
}

}  // namespace assay::model::batch
