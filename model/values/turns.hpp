// Lets one of a team's engines at a time go on with a large evaluation.
#pragma once

#include <assay/core/budget.hpp>

#include <atomic>
#include <thread>

namespace assay::model {

/// Not a mutex, since a deep recursion takes its turn on one thread and ends it on another.
class Turns {
 public:
  /// Throws Interrupted.
  void take(const Budget& budget) {
    for (; is_taken_.exchange(true); budget.poll()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  void give_back() noexcept { is_taken_ = false; }

 private:
  std::atomic<bool> is_taken_ = false;
};

}  // namespace assay::model
