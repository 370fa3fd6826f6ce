// The stages of a check that run single cases out of order. Each adds what it finds to the evidence.
#pragma once

#include <assay/properties/check/workbench.hpp>

namespace assay {

/// Stops early, as after Ctrl-C, once `still_wanted` says no.
void run_random(Workbench& bench, Evidence& evidence, const std::function<bool()>& still_wanted = {});

/// Values from elsewhere count only if they are a case of the claim, and an engine sees it fail.
void try_suspects(Workbench& bench, const std::vector<List>& suspects, Evidence& evidence);

}  // namespace assay
