// Recursion that the user controls must not overflow the stack, on whatever thread it runs.
#pragma once

#include <functional>
#include <optional>
#include <type_traits>

namespace assay {

bool stack_is_low();

/// Runs `work` on a new stack and waits for it; exceptions pass through. The stack belongs to another thread, so
/// `work` must not rely on thread-local state, apart from the current MemoryMeter.
void run_on_new_stack(const std::function<void()>& work);

/// Returns `work()`, with room for one more expression of the deepest allowed nesting.
template <class Work>
std::invoke_result_t<Work> with_stack_room(Work&& work) {
  if (!stack_is_low()) [[likely]] {
    return work();
  }
  std::optional<std::invoke_result_t<Work>> result;
  run_on_new_stack([&] { result.emplace(work()); });
  return std::move(*result);
}

}  // namespace assay
