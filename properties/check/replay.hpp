// Single cases, run with all the care that their size allows.
#pragma once

#include <assay/properties/check/engine_pool.hpp>
#include <assay/properties/check/evidence.hpp>

namespace assay {

/// Runs a case on `model`, and holds each answer about a built-in system to the local laws.
Outcome run_lawfully(const Claim& claim, std::span<const Value> frame, Engine& model, Engine& reference,
                     Budget& budget);

/// Has the reference replay a failure if it can reach it, and explains it. `model` is the engine that found it.
Finding confirm(Stage stage, EnginePool& engines, const Event& event, Engine& model);

}  // namespace assay
