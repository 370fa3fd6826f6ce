// Limits count work, not seconds, so that a run gives the same report on any machine.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>

namespace assay {

inline constexpr std::uint64_t max_list_length = 10'000'000;

using Clock = std::chrono::steady_clock;

/// Set it, from any thread, to stop the one call that was given it. It must outlive that call.
using CancelFlag = std::atomic<bool>;

/// What one evaluation may use. A unit of work is about one operator on small numbers, list element or move:
/// some 5 ns in the model and 30 ns in the reference.
struct Limits {
  std::uint64_t work = 1'000'000'000;             // --work
  std::uint64_t memory = std::uint64_t{1} << 31;  // --memory: bytes of one engine's values, calls, tables and memos
  std::uint64_t depth = 200'000;                  // --depth: calls of a `def` inside one another
  std::optional<Clock::time_point> deadline;      // --time
  const CancelFlag* cancel = nullptr;
};

/// The meter of one evaluation. Every loop whose length the user controls charges it.
class Budget {
 public:
  explicit Budget(const Limits& limits = {}) : limits_(limits) {}

  /// Throws LimitReached past the work limit, and Interrupted after Ctrl-C or the deadline. Charge before the work.
  void charge(std::uint64_t work = 1) {
    if (work > granted_ - spent_) [[unlikely]] {
      grant(work);
    }
    spent_ += work;
  }
  /// Each throws LimitReached if so much is not allowed, and charges nothing.
  void require_work(std::uint64_t work) const;
  void require_memory(std::uint64_t bytes) const;
  static void require_list_length(std::uint64_t length);
  /// The same, but the way back out of so many calls is charged.
  void require_depth(std::uint64_t depth);
  /// Throws Interrupted after Ctrl-C or the deadline: for waits, and for work that is not charged step by step.
  void poll() const;

  std::uint64_t spent() const { return spent_; }
  const Limits& limits() const { return limits_; }

 private:
  void grant(std::uint64_t work);

  Limits limits_;
  std::uint64_t spent_ = 0;
  std::uint64_t granted_ = limits_.work < first_grant ? limits_.work : first_grant;
  static constexpr std::uint64_t first_grant = 1 << 16;
};

/// Asks all work in this process to stop. Safe in a signal handler.
void request_interrupt() noexcept;
void clear_interrupt() noexcept;
bool interrupt_requested() noexcept;
/// Whether all work was asked to stop, or the call that has this flag. It may be null.
bool interrupt_requested(const CancelFlag* cancel) noexcept;

}  // namespace assay
