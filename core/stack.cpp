#include <assay/core/errors.hpp>
#include <assay/core/memory.hpp>
#include <assay/core/stack.hpp>
#include <assay/core/tuning.hpp>

#include <pthread.h>

#include <cstdint>
#include <exception>

namespace assay {
namespace {

std::uintptr_t lowest_safe_address() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return UINTPTR_MAX;
  void* bottom = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  return reinterpret_cast<std::uintptr_t>(bottom) + stack_reserve;
}

struct StackJob {
  const std::function<void()>& work;
  MemoryMeter* meter;
  std::exception_ptr failure;
};

void* run_stack_job(void* argument) {
  StackJob& job = *static_cast<StackJob*>(argument);
  const MeterScope scope(job.meter);
  try {
    job.work();
  } catch (...) {
    job.failure = std::current_exception();
  }
  return nullptr;
}

}  // namespace

bool stack_is_low() {
  thread_local const std::uintptr_t lowest = lowest_safe_address();
  return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) < lowest;
}

void run_on_new_stack(const std::function<void()>& work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, new_stack_size);
  StackJob job{work, MemoryMeter::current(), nullptr};
  pthread_t thread{};
  const int status = pthread_create(&thread, &attributes, run_stack_job, &job);
  pthread_attr_destroy(&attributes);
  if (status != 0) throw LimitReached("the system's memory limit leaves no room for a deeper recursion");
  pthread_join(thread, nullptr);
  if (job.failure) std::rethrow_exception(job.failure);
}

}  // namespace assay
