#include <assay/core/budget.hpp>
#include <assay/core/errors.hpp>
#include <assay/core/integer.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <fstream>

namespace assay {
namespace {

constexpr std::uint64_t work_to_leave_a_call = 500;
constexpr std::uint64_t work_between_memory_checks = 1 << 22;

std::atomic<bool> interrupt_flag = false;

std::uint64_t resident_bytes() {
  std::uint64_t mapped_pages = 0;
  std::uint64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  return resident_pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

[[noreturn]] void refuse_memory(std::uint64_t limit) {
  throw LimitReached(
      fmt::format("this needs more than the memory limit of {} MiB; raise it with --memory", grouped(limit >> 20)));
}

}  // namespace

void Budget::grant(std::uint64_t work) {
  require_work(work);
  poll();
  if (spent_ - memory_checked_at_ > work_between_memory_checks) {
    // Engines count their tables; this catches what they cannot, such as long lists held by a deep recursion.
    memory_checked_at_ = spent_;
    if (resident_bytes() / 2 > std::max(limits_.memory, std::uint64_t{1} << 30)) refuse_memory(limits_.memory);
  }
  granted_ = spent_ + work + std::min(first_grant, limits_.work - spent_ - work);
}

void Budget::require_work(std::uint64_t work) const {
  if (work <= limits_.work - spent_) return;
  throw LimitReached(
      fmt::format("this needs more than the work limit of {} steps; raise it with --work", grouped(limits_.work)));
}

void Budget::require_memory(std::uint64_t bytes) const {
  if (bytes > limits_.memory) refuse_memory(limits_.memory);
}

void Budget::require_depth(std::uint64_t depth) {
  if (depth <= limits_.depth) return;
  granted_ = spent_ += std::min(depth * work_to_leave_a_call, limits_.work - spent_);
  throw LimitReached(
      fmt::format("a `def` recurses past the depth limit of {} calls; if it ends, raise that with --depth",
                  grouped(limits_.depth)));
}

void Budget::require_list_length(std::uint64_t length) {
  if (length <= max_list_length) return;
  throw LimitReached(fmt::format("a list would be longer than the limit of {} elements", grouped(max_list_length)));
}

void Budget::poll() const {
  if (interrupt_requested(limits_.cancel) || (limits_.deadline && Clock::now() >= *limits_.deadline))
    throw Interrupted();
}

void request_interrupt() noexcept { interrupt_flag.store(true, std::memory_order_relaxed); }
void clear_interrupt() noexcept { interrupt_flag.store(false, std::memory_order_relaxed); }
bool interrupt_requested() noexcept { return interrupt_flag.load(std::memory_order_relaxed); }

bool interrupt_requested(const CancelFlag* cancel) noexcept {
  return interrupt_requested() || (cancel != nullptr && cancel->load(std::memory_order_relaxed));
}

}  // namespace assay
