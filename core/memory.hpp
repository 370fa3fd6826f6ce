// Counts the bytes that Values and Integers hold, for an engine that computes with them. The count follows from the
// work alone, and not from what else the process holds, so a refusal repeats. Each block remembers the meter that it
// was counted on, since a value may outlive its engine and be freed on any thread. Without a meter a block costs one
// look at a thread-local pointer; with one, two atomic sums.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

namespace assay {

/// About what `malloc` adds to a block.
inline constexpr std::uint64_t allocation_overhead = 16;

/// Throws the LimitReached of `--memory`.
[[noreturn]] void refuse_memory(std::uint64_t limit);

/// Hands freed pages back to the system. Each thread allocates from an arena of its own, so without this the peaks of
/// evaluations that ran one after another on different threads would add up.
void return_free_memory() noexcept;

/// An evaluation that takes more than this much of the limit is large: its pages are handed back afterwards.
inline std::uint64_t large_share(std::uint64_t limit) { return limit / 8; }

class MemoryMeter {
 public:
  static std::shared_ptr<MemoryMeter> make();

  /// The one that counts what this thread allocates, or null.
  static MemoryMeter* current();

  std::uint64_t bytes() const { return reserved_.load(std::memory_order_relaxed) + stack_bytes; }

  // These belong to the engine's own thread.
  std::uint64_t limit = 0;
  /// What its calls hold. Nothing checks this but the next reservation.
  std::uint64_t stack_bytes = 0;
  /// The most that was counted since it was last set.
  std::uint64_t peak = 0;

 private:
  friend class Reservation;

  MemoryMeter() = default;
  void release(std::uint64_t bytes) noexcept;

  /// The owner and each reservation add one byte, so the meter is freed with the last of them.
  std::atomic<std::uint64_t> reserved_ = 1;
};

/// Makes a meter, or none, the current one until the end of a scope.
class MeterScope {
 public:
  explicit MeterScope(MemoryMeter* meter);
  MeterScope(const MeterScope&) = delete;
  MeterScope& operator=(const MeterScope&) = delete;
  ~MeterScope();

 private:
  MemoryMeter* before_;
};

/// Throws LimitReached if the current meter has no room for so many more bytes.
void require_room(std::uint64_t bytes);

/// Bytes that count on the current meter for as long as this lives. Make it before the allocation that it stands for.
class Reservation {
 public:
  /// These throw LimitReached past the meter's limit.
  Reservation() : Reservation(0) {}
  explicit Reservation(std::uint64_t bytes);
  Reservation(const Reservation& other) : Reservation(other.bytes_) {}
  void add(std::uint64_t bytes);

  Reservation(Reservation&& other) noexcept;
  Reservation& operator=(Reservation other) noexcept;
  ~Reservation();

 private:
  MemoryMeter* meter_ = nullptr;
  std::uint64_t bytes_ = 0;
};

}  // namespace assay
