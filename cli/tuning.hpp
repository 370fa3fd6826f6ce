// The program's own defaults, limits and waits. Those of a check are in properties/.
#pragma once

#include <chrono>
#include <cstdint>

namespace assay::cli::tuning {

/// Where a table of an unbounded domain ends.
inline constexpr int default_table_bound = 20;
/// Of a table as a page; a browser takes no more.
inline constexpr std::size_t most_html_rows = 100'000;
/// Rows for a pipe are gathered up to this size.
inline constexpr std::size_t table_chunk_bytes = 1 << 16;
/// The most that --steps takes.
inline constexpr std::uint64_t longest_trace = 1'000'000;
/// The most that --jobs takes.
inline constexpr std::uint64_t most_jobs = 1024;
/// Of the progress line.
inline constexpr std::chrono::milliseconds redraw_interval{400};
/// A signal so soon after the first is its echo: `timeout` and some CI runners signal the process and then its group.
inline constexpr std::int64_t echo_milliseconds = 100;
/// Nobody repeats SIGTERM or SIGHUP, so a program that is still there, as on a pipe that nobody reads, ends by itself.
inline constexpr unsigned seconds_to_wind_up = 30;

}  // namespace assay::cli::tuning
