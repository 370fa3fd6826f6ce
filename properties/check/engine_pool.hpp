// The engines of one stage. Their tables go with the pool, and what they noticed is kept.
#pragma once

#include <assay/properties/check/stage.hpp>
#include <assay/properties/sweep/slice.hpp>

namespace assay {

class EnginePool {
 public:
  explicit EnginePool(const Stage& stage) : stage_(stage) {}

  /// New engines, which live until `clear`.
  Engine& new_reference();
  Engine& new_model(Route route);
  /// A model for one thread of a sweep: those of one pool share the built-in systems' tables.
  Engine& new_sweep_model();

  /// Runs the cases of `claim`, the stage's own or a box of it, one by one.
  std::unique_ptr<SliceRunner> exact_runner(const Claim& claim, Engine& engine, const Limits& limits) const;
  /// The same in batches, where that can be done: see `make_batch_runner`.
  std::unique_ptr<SliceRunner> fast_runner(const Claim& claim, Engine& model, const Limits& limits,
                                           bool without_tables) const;

  /// Frees the engines so far.
  void clear();
  /// Adds the places of the `move` lines that have given an option, and sorts all.
  void add_applied_moves(std::vector<std::string>& places);
  /// Clears the pool, and says how its models have worked out their values since the last call: see `Engine::paths`.
  std::vector<std::string> finish();

 private:
  void collect();

  const Stage& stage_;
  std::function<std::unique_ptr<Engine>()> make_sweep_model_;
  std::vector<std::unique_ptr<Engine>> engines_;
  std::set<std::string> applied_;
  std::vector<std::string> paths_;
};

}  // namespace assay
