// The intermediate form. Every value is a signed 64-bit word that is defined once, and can be read in the rest of its
// region and in the regions inside that; variables carry values out of regions and round loops. Control is structured,
// so each pass is one recursive walk. It has two back ends: native/ makes machine code, and batch/ runs it on vectors.
//
// Code never gives a wrong value and never explains a missing one: it *fails*, and the exact evaluator takes the case.
#pragma once

#include <assay/model/ir/workspace.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace assay::model::ir {

/// An instruction of a function, and so also its value or its label.
using Id = std::uint32_t;
using Region = std::vector<Id>;

inline constexpr std::int64_t least_word = std::numeric_limits<std::int64_t>::min();
inline constexpr std::int64_t greatest_word = std::numeric_limits<std::int64_t>::max();

struct Range {
  std::int64_t least = least_word;
  std::int64_t greatest = greatest_word;

  bool is_within(const Range& outer) const { return outer.least <= least && greatest <= outer.greatest; }
  bool is_single() const { return least == greatest; }
  bool is_empty() const { return greatest < least; }
  double width() const { return static_cast<double>(greatest) - static_cast<double>(least) + 1; }
  Range meet(const Range& other) const { return {std::max(least, other.least), std::min(greatest, other.greatest)}; }
  bool operator==(const Range&) const = default;
};

inline constexpr Range truths = {0, 1};
inline constexpr Range naturals = {0, greatest_word};
/// Sums and products of two such numbers fit a word.
inline constexpr Range narrow_naturals = {0, (std::int64_t{1} << 31) - 1};

/// What answers for a built-in system, from a table or by a formula.
class Kernel {
 public:
  virtual Range range(std::span<const Range> operands, std::int64_t question) const = 0;

 protected:
  ~Kernel() = default;
};

/// Kinds of memory. No address is in two of them.
enum class Memory { lists, cells, stamps, runs };

enum class Code {
  constant,   // `number`; it stands in no region
  parameter,  // the `number`th
  get,        // the variable `number`
  set,
  field,  // the word `number` of the Workspace
  set_field,
  load,   // operands: address, index. `number` bytes of `memory`, without a sign
  store,  // operands: address, index, value
  move,   // operands: to, from, a number of words. They may overlap
  // These fail on overflow.
  add,
  subtract,
  multiply,
  divide,  // rounds down; the divisor is not 0
  modulo,
  gcd,
  power,  // the exponent is not negative
  // These wrap round, and are for addresses.
  wrapping_add,
  wrapping_subtract,
  wrapping_multiply,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,  // by 0 to 63; it wraps round
  minimum,
  maximum,
  // Each gives 0 or 1.
  equal,
  less,
  below,   // `less`, without signs
  select,  // operands: a truth, and the values for 1 and for 0
  popcount,
  bit_length,
  trailing_zeros,
  square_root,  // of a natural number, rounded down
  look_up,      // asks `kernel` the question `number`
  call,         // the function `number`; it fails if that does
  service,      // the Service `number`; likewise
  guard,        // fails unless the operand is 1
  branch,       // `body` if the operand is 1, and else `otherwise`
  block,        // `body`
  loop,         // `body`, again and again
  count,        // `body` for each value from the first operand to the second
  attempt,      // `body`, and `otherwise` if that fails
  leave,        // goes on after the block, loop or count `number`
  give,         // returns
};

/// What is known of the operands of a division.
enum class Operands { any, natural_divisor, natural, narrow };

struct Instruction {
  Code code = Code::constant;
  std::vector<Id> operands;
  std::int64_t number = 0;
  /// Given for what comes from outside the function, and inferred for the rest.
  Range range;
  Memory memory = Memory::lists;
  const Kernel* kernel = nullptr;
  Region body;
  Region otherwise;
  /// Of a branch: its body is seldom run. Of a loop: it seldom has a second round. Of a count: it seldom runs to its
  /// end.
  bool is_rare = false;
  /// Of a count: it is often left early, or may be very long, so it is charged as it goes.
  bool pays_as_it_goes = false;

  // The range analysis sets these.
  bool may_fail = true;
  Operands known = Operands::any;

  /// Of a count: it is short and holds no loop, so it leaves the look at the fuel to the code around it.
  bool is_brief = false;
  /// Of a loop or a count: the ticks of one round.
  std::int64_t ticks = 0;
};

struct Procedure {
  std::size_t parameters = 0;
  std::size_t variables = 0;
  std::vector<Instruction> instructions;
  Region body;
  /// The ticks of one call, apart from its loops.
  std::int64_t ticks = 0;

  const Instruction& operator[](Id id) const { return instructions[id]; }
  Instruction& operator[](Id id) { return instructions[id]; }
};

/// The first procedure is the entry. The others may recurse.
struct Module {
  std::vector<Procedure> procedures;
};

}  // namespace assay::model::ir
