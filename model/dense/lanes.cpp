// Value numbering and interval analysis, done as each register is made. Constant folding is the case of an interval
// that is a point. Bounds that pass 32 bits refuse the table, so the running program needs no test for overflow. A
// register costs one look-up in a map.
#include <assay/core/assert.hpp>
#include <assay/model/dense/lanes.hpp>
#include <assay/model/dense/tuning.hpp>
#include <assay/model/values/arithmetic.hpp>

#include <algorithm>
#include <bit>

namespace assay::model {
namespace {

struct Bounds {
  std::int64_t least;
  std::int64_t greatest;
};

/// For an operation whose extremes lie at those of its operands.
template <class Operation>
Bounds at_corners(const Register& a, const Register& b, Operation operation) {
  const auto [least, greatest] = std::minmax({operation(a.least, b.least), operation(a.least, b.greatest),
                                              operation(a.greatest, b.least), operation(a.greatest, b.greatest)});
  return {least, greatest};
}

Bounds bitwise_bounds(LaneOp op, const Register& a, const Register& b) {
  if (a.least == a.greatest && b.least == b.greatest) {
    const std::int64_t value = op == LaneOp::bit_and  ? a.least & b.least
                               : op == LaneOp::bit_or ? a.least | b.least
                                                      : a.least ^ b.least;
    return {value, value};
  }
  if (op == LaneOp::bit_and && b.least >= 0) return {0, b.greatest};
  if (a.least < 0 || b.least < 0) throw NotTabulable("a bit operation may have a negative operand");
  return {0, (std::int64_t{1} << std::bit_width(static_cast<std::uint64_t>(a.greatest | b.greatest))) - 1};
}

/// Exact if both operands are constant.
Bounds bounds_of(LaneOp op, const Register& a, const Register& b) {
  switch (op) {
    case LaneOp::add: return {a.least + b.least, a.greatest + b.greatest};
    case LaneOp::subtract: return {a.least - b.greatest, a.greatest - b.least};
    case LaneOp::multiply: return at_corners(a, b, std::multiplies<>());
    case LaneOp::divide: return at_corners(a, b, floor_quotient);
    case LaneOp::shift_right: return {a.least >> b.least, a.greatest >> b.least};
    case LaneOp::both:
    case LaneOp::min: return {std::min(a.least, b.least), std::min(a.greatest, b.greatest)};
    case LaneOp::max: return {std::max(a.least, b.least), std::max(a.greatest, b.greatest)};
    case LaneOp::less: return {a.greatest < b.least ? 1 : 0, a.least < b.greatest ? 1 : 0};
    case LaneOp::equal:
      return {a.least == b.greatest && b.least == a.greatest ? 1 : 0,
              a.least <= b.greatest && b.least <= a.greatest ? 1 : 0};
    case LaneOp::input:
    case LaneOp::constant:
    case LaneOp::bit_and:
    case LaneOp::bit_or:
    case LaneOp::bit_xor:
    case LaneOp::select:
    case LaneOp::lookup: return bitwise_bounds(op, a, b);
  }
  ASSAY_UNREACHABLE();
}

}  // namespace

LaneProgram::LaneProgram() : blocks_(1) { constant(0); }

std::optional<std::int64_t> LaneProgram::value_of(Lane lane) const {
  if (registers_[lane].op != LaneOp::constant) return std::nullopt;
  return registers_[lane].least;
}

Lane LaneProgram::append(const Register& made) {
  if (made.least < -INT32_MAX || made.greatest > INT32_MAX || registers_.size() == most_registers)
    throw NotTabulable("a number may not fit 32 bits, or the unrolled moves are too long");
  registers_.push_back(made);
  return static_cast<Lane>(registers_.size() - 1);
}

Lane LaneProgram::input(std::int64_t least, std::int64_t greatest, std::size_t block) {
  return append({.op = LaneOp::input, .least = least, .greatest = greatest, .block = block});
}

Lane LaneProgram::constant(std::int64_t value) {
  if (const auto found = constants_.find(value); found != constants_.end()) return found->second;
  return constants_[value] = append({.op = LaneOp::constant, .least = value, .greatest = value});
}

Lane LaneProgram::intern(Register made) {
  if (made.least == made.greatest) return constant(made.least);
  const std::tuple term(made.op, made.a, made.table == nullptr ? made.b : tables_.at(*made.table), made.c);
  if (const auto found = terms_.find(term); found != terms_.end()) return found->second;
  // The operands' blocks lie inside one another, and an inner one is opened later.
  made.block = std::max({registers_[made.a].block, registers_[made.b].block, registers_[made.c].block});
  return terms_[term] = append(made);
}

bool LaneProgram::is_at_most(Lane a, Lane b, std::int64_t slack, int depth) const {
  const Register& low = registers_[a];
  const Register& high = registers_[b];
  if (low.greatest <= high.least + slack || (slack >= 0 && (a == b || ordered_.contains({a, b})))) return true;
  if (depth == 0) return false;
  // Taking away a constant is no step of the proof, unless it is done over and over.
  const auto next = [&](const Register& term) { return registers_[term.a].op == LaneOp::input ? depth : depth - 1; };
  if (low.op == LaneOp::subtract && value_of(low.b)) return is_at_most(low.a, b, slack + *value_of(low.b), next(low));
  if (high.op == LaneOp::subtract && value_of(high.b)) {
    return is_at_most(a, high.a, slack - *value_of(high.b), next(high));
  }
  const auto holds = [&](Lane x, Lane y) { return is_at_most(x, y, slack, depth - 1); };
  if (low.op == LaneOp::max) return holds(low.a, b) && holds(low.b, b);
  if (high.op == LaneOp::min) return holds(a, high.a) && holds(a, high.b);
  return (low.op == LaneOp::min && (holds(low.a, b) || holds(low.b, b))) ||
         (high.op == LaneOp::max && (holds(a, high.a) || holds(a, high.b))) ||
         (low.op == LaneOp::subtract && registers_[low.b].least >= 0 && holds(low.a, b));
}

std::optional<Lane> LaneProgram::simplified(LaneOp op, Lane a, Lane b) {
  const Register& right = registers_[b];
  if (op == LaneOp::min || op == LaneOp::both || op == LaneOp::max) {
    const int depth = ordered_.empty() ? 0 : deepest_order_proof;
    if (is_at_most(a, b, 0, depth)) return op == LaneOp::max ? b : a;
    if (is_at_most(b, a, 0, depth)) return op == LaneOp::max ? a : b;
  }
  if (a == b && (op == LaneOp::subtract || op == LaneOp::less)) return constant(0);
  const bool adds = op == LaneOp::add || op == LaneOp::bit_xor;
  if (value_of(b) == 0 && (adds || op == LaneOp::subtract || op == LaneOp::shift_right)) return a;
  if (value_of(b) == 1 && op == LaneOp::multiply) return a;
  if ((value_of(a) == 0 && adds) || (value_of(a) == 1 && op == LaneOp::multiply)) return b;
  if (op == LaneOp::divide && value_of(b) && std::has_single_bit(static_cast<std::uint64_t>(right.least))) {
    return apply(LaneOp::shift_right, a, constant(std::countr_zero(static_cast<std::uint64_t>(right.least))));
  }
  return std::nullopt;
}

Lane LaneProgram::apply(LaneOp op, Lane a, Lane b) {
  if (const std::optional<Lane> simpler = simplified(op, a, b)) return *simpler;
  const Bounds bounds = bounds_of(op, registers_[a], registers_[b]);
  return intern({.op = op, .a = a, .b = b, .least = bounds.least, .greatest = bounds.greatest});
}

Lane LaneProgram::select(Lane condition, Lane then, Lane otherwise) {
  if (value_of(condition) == 0) return otherwise;
  if (value_of(condition) == 1 || then == otherwise) return then;
  return intern({LaneOp::select, condition, then, otherwise,
                 std::min(registers_[then].least, registers_[otherwise].least),
                 std::max(registers_[then].greatest, registers_[otherwise].greatest)});
}

Lane LaneProgram::lookup(Lane index, std::vector<std::int32_t> table) {
  ASSAY_ASSERT(std::ssize(table) == registers_[index].greatest - registers_[index].least + 1);
  const auto [least, greatest] = std::ranges::minmax(table);
  const auto kept = tables_.emplace(std::move(table), static_cast<Lane>(tables_.size())).first;
  return intern({.op = LaneOp::lookup, .a = index, .least = least, .greatest = greatest, .table = &kept->first});
}

Lane LaneProgram::opposite(Lane condition) {
  const Register known = registers_[condition];
  // A comparison stays one, so that it can cut a run short.
  return known.op == LaneOp::less ? at_most(known.b, known.a) : subtract(constant(1), condition);
}

Lane LaneProgram::clamp(Lane a, std::int64_t least, std::int64_t greatest) {
  const Lane raised = max(a, constant(least));
  return min(raised, constant(greatest));
}

Lane LaneProgram::floor_divide(Lane a, Lane b) {
  const Lane flipped = less(b, constant(0));
  const Lane dividend = select(flipped, minus(a), a);
  const Lane divisor = select(flipped, minus(b), b);
  return apply(LaneOp::divide, dividend, max(divisor, constant(1)));
}

std::size_t LaneProgram::open_loop(std::size_t parent, Lane turns) {
  const std::size_t loop = blocks_.size();
  const Lane counter = input(0, std::max<std::int64_t>(registers_[turns].greatest - 1, 0), loop);
  blocks_.push_back({parent, turns, counter});
  blocks_[parent].loops.push_back(loop);
  return loop;
}

}  // namespace assay::model
