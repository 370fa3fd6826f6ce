// Interval analysis. A value's interval is narrowed by the guards and branches that lead to each use. A variable has
// one interval, for all that it is ever set to; the procedure is walked until none grows, and one that keeps growing is
// widened. That costs a few walks however deeply loops nest, and knows no relation between two values.
#include <assay/core/assert.hpp>
#include <assay/model/ir/operations.hpp>
#include <assay/model/ir/ranges.hpp>
#include <assay/model/ir/tuning.hpp>

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

namespace assay::model::ir {
namespace {

Inferred hull_of(std::initializer_list<Wide> ends) {
  const auto [least, greatest] = std::minmax(ends);
  return {{saturated_word(least), saturated_word(greatest)}, least < least_word || greatest > greatest_word};
}

/// For an operation that is monotone in each operand while the other is fixed.
Inferred at_corners(Code code, Range a, Range b) {
  return hull_of({exact_result(code, a.least, b.least), exact_result(code, a.least, b.greatest),
                  exact_result(code, a.greatest, b.least), exact_result(code, a.greatest, b.greatest)});
}

Wide magnitude_of(Range range) { return std::max(-Wide{range.least}, Wide{range.greatest}); }
Inferred wrapped(const Inferred& exact) { return {exact.may_overflow ? Range() : exact.range}; }
std::int64_t bits_of(std::int64_t natural) { return static_cast<std::int64_t>(std::bit_width<std::uint64_t>(natural)); }

Inferred quotient_range(Range a, Range b) {
  if (b.least == 0 && b.greatest > 0) b.least = 1;
  if (b.least <= 0 && b.greatest >= 0) return hull_of({a.least, a.greatest, -Wide{a.least}, -Wide{a.greatest}, 0, -1});
  return at_corners(Code::divide, a, b);
}

Inferred remainder_range(Range a, Range b) {
  // The processor's remainder overflows where its quotient does.
  const bool may_overflow = a.least == least_word && b.least <= -1 && b.greatest >= -1;
  if (a.is_single() && b.is_single()) return {at_corners(Code::modulo, a, b).range, may_overflow};
  Range range = {b.least < 0 ? b.least + 1 : 0, b.greatest > 0 ? b.greatest - 1 : 0};
  if (a.least >= 0) range.greatest = std::min(range.greatest, a.greatest);
  return {range, may_overflow};
}

Inferred power_range(Range base, Range exponent) {
  if (base.least > 0) return at_corners(Code::power, base, exponent);
  const Wide bound =
      magnitude_of(base) > greatest_word
          ? Wide{1} << 64
          : exact_result(Code::power, saturated_word(std::max<Wide>(magnitude_of(base), 1)), exponent.greatest);
  return hull_of({base.least < 0 ? -bound : 0, bound});
}

Range bitwise_range(Code code, Range a, Range b) {
  if (code == Code::bit_and && (a.least >= 0 || b.least >= 0)) {
    return {0, std::min(a.least >= 0 ? a.greatest : greatest_word, b.least >= 0 ? b.greatest : greatest_word)};
  }
  if (a.least < 0 || b.least < 0) return {};
  return {code == Code::bit_or ? std::max(a.least, b.least) : 0,
          greatest_word >> (63 - bits_of(a.greatest | b.greatest))};
}

Range shifted_range(Range a, Range by) {
  if (a.least < 0 || !by.is_within({0, 63})) return {};
  return wrapped(hull_of({Wide{a.least} << by.least, Wide{a.greatest} << by.greatest})).range;
}

class RangeWalk {
 public:
  explicit RangeWalk(Procedure& procedure)
      : procedure_(procedure), variables_(procedure.variables), current_(procedure.instructions.size()) {
    for (Id id = 0; id < current_.size(); ++id) current_[id] = procedure[id].range;
  }

  void run() {
    for (has_grown_ = true; has_grown_; ++round_) {
      has_grown_ = false;
      walk(procedure_.body);
    }
  }

 private:
  struct Held {
    std::optional<Range> range;
    int growths = 0;
    int last_round = -1;
  };

  /// Returns whether the end of the region may be reached.
  bool walk(const Region& region, std::optional<Id> condition = std::nullopt, bool truth = true) {
    const std::size_t mark = narrowed_.size();
    if (condition) assume(*condition, truth);
    bool reaches_end = true;
    for (const Id id : region) {
      visit(id);
      reaches_end = reaches_end && procedure_[id].code != Code::leave && procedure_[id].code != Code::give;
    }
    for (; narrowed_.size() > mark; narrowed_.pop_back()) current_[narrowed_.back().first] = narrowed_.back().second;
    return reaches_end;
  }

  /// An empty result means that the code is not reached, where any range will do.
  void narrow(Id value, Wide least, Wide greatest) {
    Range& range = current_[value];
    least = std::max<Wide>(least, range.least);
    greatest = std::min<Wide>(greatest, range.greatest);
    if (least > greatest) return;
    narrowed_.emplace_back(value, range);
    range = {static_cast<std::int64_t>(least), static_cast<std::int64_t>(greatest)};
  }

  void assume_order(Id low, Id high, int gap) {
    narrow(low, least_word, Wide{current_[high].greatest} - gap);
    narrow(high, Wide{current_[low].least} + gap, greatest_word);
  }

  void assume_other_than(Id value, Range other) {
    if (!other.is_single()) return;
    if (current_[value].least == other.least) narrow(value, Wide{other.least} + 1, greatest_word);
    if (current_[value].greatest == other.least) narrow(value, least_word, Wide{other.least} - 1);
  }

  void assume(Id condition, bool truth) {
    const Instruction& test = procedure_[condition];
    if (test.operands.size() != 2) return;
    const Id left = test.operands[0];
    const Id right = test.operands[1];
    const auto is_truth = [&](Id value) { return procedure_[value].range.is_within(truths); };
    if (test.code == Code::less) {
      truth ? assume_order(left, right, 1) : assume_order(right, left, 0);
    } else if (test.code == Code::below && truth && current_[right].least >= 0) {
      narrow(left, 0, Wide{current_[right].greatest} - 1);
    } else if (test.code == Code::equal) {
      if (current_[right] == Range{0, 0} && is_truth(left)) assume(left, !truth);
      if (!truth) return assume_other_than(left, current_[right]);
      assume_order(left, right, 0);
      assume_order(right, left, 0);
    } else if (test.code == (truth ? Code::bit_and : Code::bit_or) && is_truth(left) && is_truth(right)) {
      assume(left, truth);
      assume(right, truth);
    }
  }

  void assign(Held& held, Range value) {
    if (held.range && value.is_within(*held.range)) return;
    has_grown_ = true;
    if (std::exchange(held.last_round, round_) != round_) ++held.growths;
    Range grown = joined(held.range.value_or(value), value);
    if (held.range && held.growths > rounds_before_widening) {
      if (grown.least < held.range->least) grown.least = grown.least >= 0 ? 0 : least_word;
      if (grown.greatest > held.range->greatest) grown.greatest = greatest_word;
    }
    held.range = grown;
  }

  void compute(Id id) {
    Instruction& instruction = procedure_[id];
    const Range left = current_[instruction.operands.front()];
    const Range right = current_[instruction.operands.back()];
    const Inferred result = infer(instruction.code, left, right);
    instruction.range = result.range;
    if (instruction.code == Code::multiply && instruction.operands[0] == instruction.operands[1]) {
      instruction.range.least = std::max<std::int64_t>(instruction.range.least, 0);
    }
    // `abs` is the greater of a number and its negative.
    const Instruction& last = procedure_[instruction.operands.back()];
    if (instruction.code == Code::maximum && last.code == Code::subtract &&
        last.operands[1] == instruction.operands[0] && procedure_[last.operands[0]].range == Range{0, 0}) {
      instruction.range = {std::max<std::int64_t>(result.range.least, 0),
                           std::max<std::int64_t>(result.range.greatest, 0)};
    }
    instruction.may_fail = result.may_overflow;
    const Range both = joined(left, right);
    instruction.known = both.is_within(narrow_naturals) ? Operands::narrow
                        : both.is_within(naturals)      ? Operands::natural
                        : right.is_within(naturals)     ? Operands::natural_divisor
                                                        : Operands::any;
  }

  void visit(Id id) {
    Instruction& instruction = procedure_[id];
    const std::vector<Id>& operands = instruction.operands;
    switch (instruction.code) {
      case Code::get: instruction.range = variables_[instruction.number].range.value_or(Range{0, 0}); break;
      case Code::set: assign(variables_[instruction.number], current_[operands[0]]); break;
      case Code::select: instruction.range = joined(current_[operands[1]], current_[operands[2]]); break;
      case Code::look_up: {
        std::vector<Range> given(operands.size());
        std::ranges::transform(operands, given.begin(), [&](Id operand) { return current_[operand]; });
        instruction.range = instruction.kernel->range(given, instruction.number);
        break;
      }
      case Code::guard:
        instruction.may_fail = current_[operands[0]] != Range{1, 1};
        assume(operands[0], true);
        break;
      case Code::branch: {
        const bool after_body = walk(instruction.body, operands[0], true);
        if (walk(instruction.otherwise, operands[0], false) != after_body) assume(operands[0], after_body);
        break;
      }
      case Code::count: {
        const std::int64_t first = current_[operands[0]].least;
        current_[id] = instruction.range = {first, std::max(first, current_[operands[1]].greatest)};
        walk(instruction.body);
        break;
      }
      case Code::block:
      case Code::loop:
      case Code::attempt:
        walk(instruction.body);
        walk(instruction.otherwise);
        break;
      // clang-format off
      case Code::add: case Code::subtract: case Code::multiply: case Code::divide: case Code::modulo:
      case Code::wrapping_add: case Code::wrapping_subtract: case Code::wrapping_multiply: case Code::bit_and:
      case Code::bit_or: case Code::bit_xor: case Code::shift_left: case Code::minimum: case Code::maximum:
      case Code::equal: case Code::less: case Code::below: case Code::popcount: case Code::bit_length:
      case Code::trailing_zeros: case Code::square_root: case Code::gcd: case Code::power:
        compute(id);
        break;
      case Code::constant: case Code::parameter: case Code::field: case Code::set_field: case Code::load:
      case Code::store: case Code::move: case Code::call: case Code::service: case Code::leave: case Code::give:
        break;
        // clang-format on
    }
    current_[id] = instruction.range;
  }

  Procedure& procedure_;
  std::vector<Held> variables_;
  /// Each value's range at the place that the walk has reached, and how to undo what conditions have added.
  std::vector<Range> current_;
  std::vector<std::pair<Id, Range>> narrowed_;
  int round_ = 0;
  bool has_grown_ = false;
};

}  // namespace

Inferred infer(Code code, Range a, Range b) {
  if (a.is_single() && b.is_single() && code != Code::modulo) return hull_of({exact_result(code, a.least, b.least)});
  switch (code) {
    // clang-format off
    case Code::add: case Code::subtract: case Code::multiply: case Code::minimum: case Code::maximum: case Code::less:
    // clang-format on
    case Code::square_root: return at_corners(code, a, b);
    case Code::gcd: return hull_of({0, magnitude_of(a), magnitude_of(b)});
    case Code::power: return power_range(a, b);
    case Code::divide: return quotient_range(a, b);
    case Code::modulo: return remainder_range(a, b);
    case Code::wrapping_add: return wrapped(infer(Code::add, a, b));
    case Code::wrapping_subtract: return wrapped(infer(Code::subtract, a, b));
    case Code::wrapping_multiply: return wrapped(infer(Code::multiply, a, b));
    case Code::bit_and:
    case Code::bit_or:
    case Code::bit_xor: return {bitwise_range(code, a, b)};
    case Code::shift_left: return {shifted_range(a, b)};
    case Code::equal: return {{0, a.meet(b).is_empty() ? 0 : 1}};
    case Code::below: return a.least >= 0 && b.least >= 0 ? infer(Code::less, a, b) : Inferred{truths};
    case Code::popcount:
    case Code::bit_length: return {{a.least > 0 ? 1 : 0, a.least >= 0 ? bits_of(a.greatest) : 64}};
    case Code::trailing_zeros: return {{0, a.least > 0 ? bits_of(a.greatest) - 1 : 64}};
    // clang-format off
    case Code::constant: case Code::parameter: case Code::get: case Code::set: case Code::field: case Code::set_field:
    case Code::load: case Code::store: case Code::move: case Code::select: case Code::call: case Code::service:
    case Code::guard: case Code::branch: case Code::block: case Code::loop: case Code::count: case Code::attempt:
    case Code::leave: case Code::give: case Code::look_up:
      break;
      // clang-format on
  }
  ASSAY_UNREACHABLE();
}

void infer_ranges(Procedure& procedure) { RangeWalk(procedure).run(); }

}  // namespace assay::model::ir
