// The batch evaluator takes many cases at once, so there it is whole runs that are compared, and not single cases.
#pragma once

#include <assay/properties/cases/case.hpp>
#include <assay/properties/check.hpp>
#include <assay/properties/crosscheck/parts.hpp>

namespace assay::crosschecks {

/// Runs the probe set's one probe over all cases up to `swept_to`: as a claim if it is true or false, and as a table.
/// If the outcome is `inconsistent`, `difference` says what each engine found. Throws only Interrupted.
Outcome compare_sweeps(const ProbeSet& probe_set, const CheckOptions& options, const Limits& limits,
                       Counterexample& difference);

}  // namespace assay::crosschecks
