// The built-in systems: a literal simulator of each.
#pragma once

#include <assay/core/assert.hpp>
#include <assay/oracles/rules.hpp>

namespace assay::oracles {

std::unique_ptr<Process> penny_passing();
std::unique_ptr<Process> game_of_tokens();
std::unique_ptr<Game> exact_slow_nim();

/// One of the two is set.
struct LiteralSystem {
  std::unique_ptr<Game> game;
  std::unique_ptr<Process> process;
};

inline LiteralSystem literal_system(System system) {
  switch (system) {
    case System::pennies: return {.process = penny_passing()};
    case System::tokens: return {.process = game_of_tokens()};
    case System::slow_nim: return {.game = exact_slow_nim()};
  }
  ASSAY_UNREACHABLE();
}

}  // namespace assay::oracles
