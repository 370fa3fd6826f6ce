// The stages of a check that run every case in order. Each adds what it finds to the evidence, and returns its work.
#pragma once

#include <assay/properties/check/engine_pool.hpp>
#include <assay/properties/check/task.hpp>

namespace assay {

/// The first cases, on the reference and the model side by side.
std::uint64_t run_both_engines(const Stage& stage, EnginePool& engines, Evidence& evidence);

/// The model alone, as far as the options allow. Every member of `team`, if there is one, must call it with the same
/// evidence.
std::uint64_t run_model(const Stage& stage, EnginePool& engines, const ClaimTask& task, SweepTeam* team,
                        Evidence& evidence);

}  // namespace assay
