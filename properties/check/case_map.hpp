#pragma once

#include <assay/properties/cases/case.hpp>

namespace assay {

/// The first whole sizes of a claim, for pictures. Nothing if its variables are not small integers or short lists.
std::optional<CaseMap> map_cases(const Claim& claim, Engine& engine, const Limits& limits);

}  // namespace assay
