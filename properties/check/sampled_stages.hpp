// The stages of a check that run single cases out of order. Each adds what it finds to the evidence, and returns its
// work.
#pragma once

#include <assay/properties/check/engine_pool.hpp>
#include <assay/properties/check/evidence.hpp>

namespace assay {

/// Stops early, as after Ctrl-C, once `still_wanted` says no.
std::uint64_t run_random(const Stage& stage, EnginePool& engines, Evidence& evidence,
                         const std::function<bool()>& still_wanted = {});

/// Values from elsewhere count only if they are a case of the claim, and an engine sees it fail.
std::uint64_t try_suspects(const Stage& stage, EnginePool& engines, const std::vector<List>& suspects,
                           Evidence& evidence);

}  // namespace assay
