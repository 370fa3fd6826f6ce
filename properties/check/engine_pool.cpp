#include <assay/model/model.hpp>
#include <assay/oracles/reference.hpp>
#include <assay/properties/check/engine_pool.hpp>
#include <assay/properties/externs/lookahead.hpp>

#include <algorithm>

namespace assay {

Engine& EnginePool::new_reference() {
  return *engines_.emplace_back(make_reference(stage_.program, stage_.options.solvers.get()));
}

Engine& EnginePool::new_model(Route route) {
  const EngineFactory& make = stage_.options.model ? stage_.options.model : make_model;
  return *engines_.emplace_back(make(stage_.program, route, stage_.options.solvers.get()));
}

Engine& EnginePool::new_sweep_model() {
  if (stage_.options.model) return new_model(stage_.exhaustive_route());
  if (!make_sweep_model_)
    make_sweep_model_ = make_model_team(stage_.program, stage_.exhaustive_route(), stage_.options.solvers.get());
  return *engines_.emplace_back(make_sweep_model_());
}

std::unique_ptr<SliceRunner> EnginePool::exact_runner(const Claim& claim, Engine& engine, const Limits& limits) const {
  return make_exact_runner(claim, engine, limits,
                           walk_with_lookahead(stage_.program, stage_.claim, stage_.exhaustive_route(),
                                               stage_.options.solvers.get(), limits));
}

std::unique_ptr<SliceRunner> EnginePool::fast_runner(const Claim& claim, Engine& model, const Limits& limits,
                                                     bool without_tables) const {
  return stage_.has_externs() ? exact_runner(claim, model, limits)
                              : make_batch_runner(claim, model, limits, without_tables);
}

void EnginePool::collect() {
  for (const std::unique_ptr<Engine>& engine : engines_) {
    for (const Transition* move : engine->applied_moves()) applied_.insert(move->span.place());
    for (const std::string& path : engine->paths()) {
      if (std::ranges::count(paths_, path) == 0) paths_.push_back(path);
    }
  }
}

void EnginePool::clear() {
  collect();
  engines_.clear();
  make_sweep_model_ = nullptr;
}

void EnginePool::add_applied_moves(std::vector<std::string>& places) {
  collect();
  applied_.insert(places.begin(), places.end());
  places.assign(applied_.begin(), applied_.end());
}

std::vector<std::string> EnginePool::finish() {
  clear();
  return std::exchange(paths_, {});
}

}  // namespace assay
