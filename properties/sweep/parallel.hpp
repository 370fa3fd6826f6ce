#pragma once

#include <cstddef>
#include <functional>

namespace assay {

/// The threads that `--jobs` stands for: 0 is one a core.
unsigned thread_count(unsigned jobs);

/// Runs `work` with so many threads at the disposal of all parallel code inside it.
void with_threads(unsigned threads, const std::function<void()>& work);

/// Calls `task(i, worker)` for each i below `count`, starting them in order. No two calls at a time have the same
/// `worker`, which is below `workers`. An exception passes through.
void run_in_parallel(std::size_t count, unsigned workers,
                     const std::function<void(std::size_t i, unsigned worker)>& task);

}  // namespace assay
