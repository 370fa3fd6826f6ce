// The stage of a check for a domain whose first cases in order all lie along one edge.
#pragma once

#include <assay/properties/check/workbench.hpp>

namespace assay {

/// Whether a box of it can differ from its first cases in order.
bool has_boxes(const Claim& claim);

/// Sweeps growing boxes from the least corner, if they reach cases that the sweeps in order have not.
void run_boxes(Workbench& bench, Evidence& evidence);

/// The first cases of a single range of integers are a box already: gives it to the evidence.
void note_swept_range(Workbench& bench, Evidence& evidence);

}  // namespace assay
