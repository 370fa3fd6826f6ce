// A run, or one failure of it, as a shell command.
#pragma once

#include <assay/properties/cases/case.hpp>
#include <assay/properties/check/stage.hpp>

namespace assay {

/// The options that bear on a report, as flags.
std::vector<std::string> flags_of(const CheckOptions& options);

/// The `again:` line.
std::string command_for(const Stage& stage, const Event& event);

}  // namespace assay
