// How outside solvers are asked, and how long they are waited for.
#pragma once

#include <chrono>
#include <cstdint>

namespace assay::externs::tuning {

// Blocks of cases.

/// Blocks start small and double, so that an early failure wastes little of a slow program's time.
inline constexpr std::size_t first_block_length = 16;
/// They double up to this.
inline constexpr std::size_t longest_block_length = 4096;
/// A block also ends once its ranges have taken so much work.
inline constexpr std::uint64_t most_work_held_back = 200'000;
/// Each round learns one more call of each case; those beyond are asked one at a time.
inline constexpr int most_prefetch_rounds = 8;
/// What follows a guessed answer is of no use, and might never end.
inline constexpr std::uint64_t work_after_guess = 2000;
/// About what a case costs to stream to a quick program, so that a default run asks no more than one can answer soon.
inline constexpr std::uint64_t work_of_solver_call = 500;

// Waiting.

/// Between looks at Ctrl-C; also the least wait for a line too many.
inline constexpr std::chrono::milliseconds poll_interval{20};
/// For a program to end, once it has closed its output or lost its input.
inline constexpr std::chrono::milliseconds exit_grace{500};
/// The same after the last claim, beyond twice its longest pause.
inline constexpr std::chrono::seconds finish_wait{2};

// What is kept.

/// In characters.
inline constexpr std::size_t longest_answer = 1'000'000;
/// To count the answers of a program that failed: two of the longest blocks.
inline constexpr std::size_t most_questions_replayed = 8192;
/// Then all are forgotten.
inline constexpr std::size_t most_remembered_failures = 10'000;
/// Of a failed program's standard error.
inline constexpr int shown_error_lines = 10;

}  // namespace assay::externs::tuning
