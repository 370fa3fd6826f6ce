// The stages of a check that run every case in order. Each adds what it finds to the evidence.
#pragma once

#include <assay/properties/check/examination.hpp>
#include <assay/properties/check/workbench.hpp>

namespace assay {

/// The team, if its members share each claim's sweep rather than take whole claims.
Team* sweeping_team(const CheckOptions& options);

/// The first cases, on the reference and the model side by side.
void run_both_engines(Workbench& bench, const Duty& duty, Evidence& evidence);

/// The model alone, as far as the options allow. Every member of a sweeping team must call it with the same evidence.
void run_model(Workbench& bench, const Duty& duty, Evidence& evidence);

}  // namespace assay
