// The built-in systems. Each has its mathematics in SYSTEM.cpp, and beside it the adapters through which the exact and
// the batch evaluator reach it.
#pragma once

#include <assay/model/batch/system_adapter.hpp>
#include <assay/model/exact/machine.hpp>
#include <assay/model/exact/rules_evaluator.hpp>

namespace assay::model {

class NimTables;

/// What the engines of one team share.
struct SystemCaches {
  SystemCaches();

  std::shared_ptr<NimTables> nim_tables;
};

struct SystemModel {
  std::unique_ptr<SystemEvaluator> exact;
  std::shared_ptr<const batch::SystemAdapter> in_batches;
};

SystemModel make_system_model(System system, Machine& machine, Route route, const SystemCaches& caches);

// What the registry is made of.
SystemModel make_pennies_model(Machine& machine);
SystemModel make_tokens_model(Machine& machine);
std::unique_ptr<SystemEvaluator> make_slow_nim_evaluator(Machine& machine, Route route, const SystemCaches& caches);
std::shared_ptr<const batch::SystemAdapter> make_slow_nim_adapter(Route route, const SystemCaches& caches);

}  // namespace assay::model
