// A straight-line program over registers of 32-bit lanes, one position to a lane. Each register knows bounds that hold
// in every lane, so nothing can overflow; equal terms share a register, and each is computed outside all the loops that
// it does not depend on. No operation can fail: whatever may have no value says so in a register of its own.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <vector>

namespace assay::model {

/// These rules, or numbers of this size, do not fit lanes. The search answers instead.
struct NotTabulable {
  explicit NotTabulable(const char* why) : reason(why) {}
  const char* reason;
};

/// A register's number. A boolean is 0 or 1.
using Lane = std::uint32_t;

enum class LaneOp : std::uint8_t {
  input,
  constant,
  add,
  subtract,
  multiply,
  /// Rounded down. The divisor is positive.
  divide,
  shift_right,
  min,
  max,
  bit_and,
  bit_or,
  bit_xor,
  /// `and` of booleans.
  both,
  equal,
  less,
  select,
  lookup,
};

struct Register {
  LaneOp op = LaneOp::input;
  Lane a = 0;
  Lane b = 0;
  Lane c = 0;
  std::int64_t least = 0;
  std::int64_t greatest = 0;
  std::size_t block = 0;
  /// Of a lookup: an entry for each value of `a`, from its least.
  const std::vector<std::int32_t>* table = nullptr;
};

/// Options of each lane's position, as indices of table cells.
struct Emission {
  enum class Kind {
    /// The cell of each summand of one option.
    option,
    /// A count of options, and for each summand a first cell and the step to the next.
    run,
  };
  Kind kind = Kind::option;
  std::vector<Lane> lanes;
};

/// The whole program, or a loop that turns as often as any lane's `turns` asks.
struct LoopBlock {
  std::size_t parent = 0;
  Lane turns = 0;
  /// Counts from 0.
  Lane counter = 0;
  std::vector<Emission> emissions;
  std::vector<std::size_t> loops;
};

class LaneProgram {
 public:
  LaneProgram();

  Lane input(std::int64_t least, std::int64_t greatest, std::size_t block = 0);
  /// Records that one input is at most the other in every lane, which spares most of the sorting of a list.
  void assume_order(Lane low, Lane high) { ordered_.emplace(low, high); }
  Lane constant(std::int64_t value);
  /// Any operation on two registers. It may give one that exists already.
  Lane apply(LaneOp op, Lane a, Lane b);
  Lane select(Lane condition, Lane then, Lane otherwise);
  Lane lookup(Lane index, std::vector<std::int32_t> table);

  Lane add(Lane a, Lane b) { return apply(LaneOp::add, a, b); }
  Lane subtract(Lane a, Lane b) { return apply(LaneOp::subtract, a, b); }
  Lane multiply(Lane a, Lane b) { return apply(LaneOp::multiply, a, b); }
  Lane min(Lane a, Lane b) { return apply(LaneOp::min, a, b); }
  Lane max(Lane a, Lane b) { return apply(LaneOp::max, a, b); }
  Lane less(Lane a, Lane b) { return apply(LaneOp::less, a, b); }
  Lane equal(Lane a, Lane b) { return apply(LaneOp::equal, a, b); }
  Lane both(Lane a, Lane b) { return apply(LaneOp::both, a, b); }
  Lane either(Lane a, Lane b) { return max(a, b); }
  Lane at_most(Lane a, Lane b) { return less(a, add(b, constant(1))); }
  Lane minus(Lane a) { return subtract(constant(0), a); }
  Lane opposite(Lane condition);
  Lane clamp(Lane a, std::int64_t least, std::int64_t greatest);
  /// Rounded down, for any divisor; zero counts as one.
  Lane floor_divide(Lane a, Lane b);

  /// A loop inside `parent`; its counter is below `turns` in the lanes that take part.
  std::size_t open_loop(std::size_t parent, Lane turns);
  void emit(std::size_t block, Emission emission) { blocks_[block].emissions.push_back(std::move(emission)); }

  const Register& operator[](Lane lane) const { return registers_[lane]; }
  std::optional<std::int64_t> value_of(Lane lane) const;
  std::span<const Register> registers() const { return registers_; }
  const std::vector<LoopBlock>& blocks() const { return blocks_; }

 private:
  std::optional<Lane> simplified(LaneOp op, Lane a, Lane b);
  /// Whether a <= b + slack is plain to see.
  bool is_at_most(Lane a, Lane b, std::int64_t slack, int depth) const;
  Lane intern(Register made);
  Lane append(const Register& made);

  std::vector<Register> registers_;
  std::vector<LoopBlock> blocks_;
  std::map<std::int64_t, Lane> constants_;
  std::map<std::tuple<LaneOp, Lane, Lane, Lane>, Lane> terms_;
  std::set<std::pair<Lane, Lane>> ordered_;
  /// Each with a number of its own.
  std::map<std::vector<std::int32_t>, Lane> tables_;
};

}  // namespace assay::model
