// One part of the cross-check: its cases in order, then random ones, and the verdict.
#pragma once

#include <assay/properties/check.hpp>
#include <assay/properties/crosscheck/parts.hpp>

namespace assay::crosschecks {

/// `options.time` is this part's own. It stops early, with what it has, once `still_wanted` is false.
ClaimResult run_part(const CrosscheckPart& part, const CheckOptions& options,
                     const std::function<bool()>& still_wanted);

}  // namespace assay::crosschecks
