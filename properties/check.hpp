// The checker's front door.
#pragma once

#include <assay/language/engine.hpp>
#include <assay/properties/team.hpp>
#include <assay/properties/verdict.hpp>

#include <filesystem>
#include <functional>

namespace assay {

struct Progress {
  std::string claim;
  /// "reference", "exhaustive", "random" or "proof".
  std::string stage;
  std::uint64_t cases = 0;
  /// How many there will be, if that is known.
  std::optional<double> total;
};

using EngineFactory = std::function<std::unique_ptr<Engine>(const Program&, Route, ExternSolvers*)>;

struct CheckOptions {
  std::optional<Integer> bound;
  /// For the whole run.
  std::optional<std::chrono::duration<double>> time;
  /// Without `time`: the default budgets hold, but whatever is still running at this moment stops.
  std::optional<Clock::time_point> deadline;
  std::uint64_t random = 1000;
  std::uint64_t seed = 1;
  /// The names to check; empty for all. One that no claim has is an InputError.
  std::vector<std::string> only;
  bool proof = true;
  bool all = false;
  /// Whether refuted claims get a CaseMap.
  bool maps = false;
  Route route = Route::automatic;
  /// 0 for one thread a core.
  unsigned jobs = 0;
  /// The limits of one case. Unset, the work is what suits each stage.
  std::optional<std::uint64_t> work;
  std::uint64_t memory = Limits().memory;
  std::uint64_t depth = Limits().depth;
  std::optional<std::filesystem::path> certificates;
  /// A folder of failing cases: they are tried first, and new ones join them.
  std::optional<std::filesystem::path> corpus;
  /// Where the run keeps its state, and goes on from.
  std::optional<std::filesystem::path> checkpoint;
  std::optional<Shard> shard;
  std::shared_ptr<Team> team;
  std::shared_ptr<ExternSolvers> solvers;
  /// The flags, as shell words, that a command needs to repeat this run: `--solver`, `--with`.
  std::vector<std::string> repeat_flags;
  /// Called often, from any thread.
  std::function<void(const Progress&)> progress;
  /// Stands in for the model; tests plant faults with it.
  EngineFactory model;
  /// Once it is set, this call ends as after Ctrl-C, and no other.
  const CancelFlag* cancel = nullptr;
};

/// Checks the programs' own claims. After Ctrl-C it returns what was established.
Report check(std::span<const std::shared_ptr<const Program>> programs, const CheckOptions& options = {});

}  // namespace assay
