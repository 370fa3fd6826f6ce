#pragma once

#include <assay/properties/systems/adapter.hpp>

namespace assay::systems {

/// By `Rules::id`. Users' rules get the defaults.
const Adapter& adapter_of(std::size_t rules);

// Each is in the file of its system's name.
const Adapter& pennies_adapter();
const Adapter& tokens_adapter();
const Adapter& slow_nim_adapter();

}  // namespace assay::systems
