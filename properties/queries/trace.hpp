// A process step by step, or a game's best play, for built-in and users' rules alike.
#pragma once

#include <assay/language/engine.hpp>

#include <string>
#include <vector>

namespace assay {

struct Trace {
  /// The first is "step" or "move".
  std::vector<std::string> columns;
  /// A row for the start and one for each step or move; at least one.
  std::vector<List> rows;
  /// How it goes on: "stops after 37 steps", "the first player wins after 5 moves".
  std::string ending;
  /// Whether the rows reach the end or close the cycle.
  bool complete = false;
};

/// Follows a state or position for at most `most_steps` steps. In a game the winner hurries and the loser delays.
/// Throws NoValue, LimitReached and Interrupted as the engine does.
Trace trace(Engine& engine, const Value& start, std::size_t most_steps, Budget& budget);

/// For explanations: a line a row, such as "step 2: state = collatz(5)", and then the ending.
std::vector<std::string> lines_of(const Trace& trace);

}  // namespace assay
