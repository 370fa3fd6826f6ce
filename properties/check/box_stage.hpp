// The stage of a check for a domain whose first cases in order all lie along one edge.
#pragma once

#include <assay/properties/check/engine_pool.hpp>
#include <assay/properties/check/evidence.hpp>

namespace assay {

/// Whether a box of it can differ from its first cases in order.
bool has_boxes(const Claim& claim);

/// Sweeps growing boxes from the least corner, if they reach cases that the sweeps in order have not. Returns its work.
std::uint64_t run_boxes(const Stage& stage, EnginePool& engines, Evidence& evidence);

/// The first cases of a single range of integers are a box already: gives it to the evidence.
void note_swept_range(const Stage& stage, EnginePool& engines, Evidence& evidence);

}  // namespace assay
