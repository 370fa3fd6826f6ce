#include <assay/cli/signals.hpp>
#include <assay/cli/tuning.hpp>
#include <assay/core/budget.hpp>

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>

namespace assay::cli {
namespace {

std::atomic<std::int64_t> first_interrupt_at = 0;

void on_interrupt(int number) {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t milliseconds = now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
  std::int64_t first = 0;
  request_interrupt();
  if (first_interrupt_at.compare_exchange_strong(first, milliseconds)) {
    if (number != SIGINT) alarm(tuning::seconds_to_wind_up);
    return;
  }
  // A terminal that closes sends SIGHUP, and so does its shell.
  if (milliseconds - first < tuning::echo_milliseconds || number == SIGHUP) return;
  std::signal(number, SIG_DFL);
  std::raise(number);
}

/// Unlike SIG_IGN, a handler is not passed on to solvers.
void on_failed_write(int /*number*/) {}

void set_handler(int number, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  sigaction(number, &action, nullptr);
}

bool is_ignored(int number) {
  struct sigaction action {};
  return sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

}  // namespace

void handle_signals() {
  set_handler(SIGINT, on_interrupt);
  set_handler(SIGTERM, on_interrupt);
  if (!is_ignored(SIGHUP)) set_handler(SIGHUP, on_interrupt);  // as it is under `nohup`
  set_handler(SIGPIPE, on_failed_write);
  set_handler(SIGXFSZ, on_failed_write);
}

}  // namespace assay::cli
