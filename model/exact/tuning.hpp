// The constants of the exact evaluator that were chosen and not derived. None changes a value; some change the work
// charged or what is refused.
#pragma once

#include <cstddef>
#include <cstdint>

namespace assay::model {

/// The work of calling a `def`, besides its body.
inline constexpr std::uint64_t call_work = 2;
/// The work of building a state and comparing it with an earlier one, besides the operators of its rules.
inline constexpr std::uint64_t work_per_step = 10;
/// A constant expression that takes more work, such as a long range, is not kept: it would hold its memory for ever.
inline constexpr std::uint64_t dearest_kept_literal = 1 << 16;
/// What the call stack is counted as for each open operator. Real frames differ between compilers, and a refusal must
/// not.
inline constexpr std::uint64_t stack_bytes_of_operator = 112;
/// The same for each open call.
inline constexpr std::uint64_t stack_bytes_of_call = 320;
/// The same for each open binder.
inline constexpr std::uint64_t stack_bytes_of_binder = 384;
/// The same for each open question about a position or state.
inline constexpr std::uint64_t stack_bytes_of_search = 2048;
/// A longer loop is held against the work limit before it starts.
inline constexpr double most_unchecked_cases = 1000;

}  // namespace assay::model
