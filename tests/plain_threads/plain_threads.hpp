// The parts of oneTBB that assay uses, on std::thread, for the `tsan` preset.
//
// ThreadSanitizer cannot see how an uninstrumented libtbb hands work from one thread to another, and reports each such
// handover as a race. Suppressing reports with `tbb::` in a stack would hide ours too, since every task has such
// frames. Here each handover is the start or the join of a thread, so nothing needs to be suppressed. What goes
// untested is only what depends on TBB's scheduler, such as a waiting thread that takes up another task.
#pragma once

#include <algorithm>
#include <cstddef>
#include <exception>
#include <mutex>
#include <set>
#include <thread>
#include <utility>
#include <vector>

namespace tbb {

namespace info {
inline int default_concurrency() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }
}  // namespace info

class global_control {
 public:
  enum parameter { max_allowed_parallelism };

  global_control(parameter /*kind*/, std::size_t cap) : cap_(cap) {
    const std::lock_guard lock(mutex);
    caps.insert(cap);
  }
  global_control(const global_control&) = delete;
  global_control& operator=(const global_control&) = delete;
  ~global_control() {
    const std::lock_guard lock(mutex);
    caps.erase(caps.find(cap_));
  }

  static std::size_t active_value(parameter /*kind*/) {
    const std::lock_guard lock(mutex);
    return caps.empty() ? static_cast<std::size_t>(info::default_concurrency()) : *caps.begin();
  }

 private:
  static inline std::mutex mutex;
  static inline std::multiset<std::size_t> caps;
  std::size_t cap_;
};

namespace this_task_arena {
inline thread_local int concurrency = info::default_concurrency();

inline int max_concurrency() { return concurrency; }

template <class Work>
void isolate(const Work& work) {
  work();
}
}  // namespace this_task_arena

class task_arena {
 public:
  explicit task_arena(int concurrency) : concurrency_(concurrency) {}

  template <class Work>
  void execute(const Work& work) const {
    struct Scope {
      int outer;
      ~Scope() { this_task_arena::concurrency = outer; }
    };
    const Scope scope{std::exchange(this_task_arena::concurrency, concurrency_)};
    work();
  }

 private:
  int concurrency_;
};

class task_group {
 public:
  template <class Work>
  void run(Work work) {
    threads_.emplace_back([this, work, arena = task_arena(this_task_arena::max_concurrency())] {
      try {
        arena.execute(work);
      } catch (...) {
        const std::lock_guard lock(mutex_);
        if (!failure_) failure_ = std::current_exception();
      }
    });
  }

  void wait() {
    threads_.clear();
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  std::mutex mutex_;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;
};

/// Deals the indices out in turn. A shared counter would let one thread take them all.
template <class Index, class Body>
void parallel_for(Index first, Index last, const Body& body) {
  const Index threads = std::min({last - first, static_cast<Index>(this_task_arena::max_concurrency()),
                                  static_cast<Index>(global_control::active_value({}))});
  const auto take_share = [&](Index share) {
    for (Index index = first + share; index < last; index += threads) body(index);
  };
  task_group group;
  for (Index share = 1; share < threads; ++share) group.run([&, share] { take_share(share); });
  take_share(0);
  group.wait();
}

struct collaborative_once_flag {
  std::mutex mutex;
  bool done = false;
};

template <class Work>
void collaborative_call_once(collaborative_once_flag& flag, const Work& work) {
  const std::lock_guard lock(flag.mutex);
  if (!flag.done) work();
  flag.done = true;
}

}  // namespace tbb
