// The gate against weakening: a run that passes may still establish less than an earlier one did.
#pragma once

#include <assay/properties/verdict.hpp>

namespace assay {

/// A line for each claim of `baseline` that has gone, lost its proof, or covers less in `current`. Claims are matched
/// by name, and among namesakes by the end of their path, so a file or a checkout may move. With `only`, the
/// baseline's other claims are left out.
std::vector<std::string> regressions_since(const Report& baseline, const Report& current,
                                           const std::vector<std::string>& only = {});

}  // namespace assay
