// The engines and limits for one claim, and single cases run with all the care that their size allows.
#pragma once

#include <assay/language/dependencies.hpp>
#include <assay/properties/check.hpp>
#include <assay/properties/check/evidence.hpp>

namespace assay {

/// Default budgets, in units of work. Together they give a claim about a second.
namespace budgets {
inline constexpr std::uint64_t reference = 3'000'000;
inline constexpr std::uint64_t reference_cases = 10'000;
/// For a finite domain, which the reference proves if it gets through.
inline constexpr std::uint64_t finite_reference = 200'000'000;
inline constexpr std::uint64_t sweep = 30'000'000;
/// A sweep that has covered s sizes gets `few_sizes` / s times as much, up to `most_extra` times.
inline constexpr std::uint64_t few_sizes = 160;
inline constexpr std::uint64_t most_extra = 5;
inline constexpr std::uint64_t boxes = 60'000'000;
inline constexpr std::uint64_t finite_sweep = 500'000'000;
inline constexpr std::uint64_t sweep_bound = 1'000'000;
/// Of one case.
inline constexpr std::uint64_t exhaustive_case = 30'000'000;
inline constexpr std::uint64_t random_case = 1'000'000;
inline constexpr std::uint64_t replay = 30'000'000;
}  // namespace budgets

class Workbench {
 public:
  Workbench(const Program& program, const Claim& claim, const CheckOptions& options);

  const Claim& claim() const { return claim_; }
  const CheckOptions& options() const { return options_; }
  const Dependencies& dependencies() const { return dependencies_; }
  /// Whether what a case costs depends on the cases before it, so that they must run on one engine, in order.
  bool needs_one_engine() const;
  /// For exhaustive cases: never a closed form, unless that was asked for.
  Route exhaustive_route() const { return options_.route == Route::automatic ? Route::table : options_.route; }

  /// New engines, which live as long as the bench.
  Engine& new_reference();
  Engine& new_model(Route route);
  /// A model for one thread of a sweep.
  Engine& new_team_model();
  /// How an exact runner with these limits goes through a slice.
  SliceWalk new_walk(const Limits& limits) const;
  /// Frees the engines so far, and their tables.
  void release_engines();
  /// Adds the places of the `move` lines that have given an option.
  void add_applied_moves(Evidence& evidence);

  /// `--work` if it was given, else `work`.
  Limits limits(std::uint64_t work) const;
  void set_deadline(std::optional<Clock::time_point> deadline) { deadline_ = deadline; }
  /// To be called with the number of a stage's cases so far; empty if nobody listens.
  std::function<void(std::uint64_t)> progress(const std::string& stage, std::optional<double> total) const;

  /// Runs a case on `model`, and holds each answer about a built-in system to the local laws.
  Outcome run_lawfully(std::span<const Value> frame, Engine& model, Engine& reference, Budget& budget) const;
  /// Has the reference replay a failure if it can reach it, and explains it. `model` is the engine that found it.
  Finding confirm(const Event& event, Engine& model);

 private:
  void collect_applied_moves();
  std::string command_for(const Event& event) const;

  const Program& program_;
  const Claim& claim_;
  const CheckOptions& options_;
  Dependencies dependencies_;
  std::optional<Clock::time_point> deadline_;
  std::function<std::unique_ptr<Engine>()> team_;
  std::vector<std::unique_ptr<Engine>> engines_;
  std::set<std::string> applied_;
};

/// The options that bear on a report, as flags.
std::vector<std::string> flags_of(const CheckOptions& options);

}  // namespace assay
