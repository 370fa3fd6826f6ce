#include <assay/core/assert.hpp>
#include <assay/properties/systems/registry.hpp>

namespace assay::systems {

const Adapter& adapter_of(std::size_t rules) {
  static const Adapter for_users_rules;
  if (rules >= system_signatures().size()) return for_users_rules;
  switch (system_signatures()[rules].system) {
    case System::pennies: return pennies_adapter();
    case System::tokens: return tokens_adapter();
    case System::slow_nim: return slow_nim_adapter();
  }
  ASSAY_UNREACHABLE();
}

}  // namespace assay::systems
