#include <assay/core/assert.hpp>
#include <assay/model/systems/registry.hpp>
#include <assay/model/systems/slow_nim.hpp>

namespace assay::model {

SystemCaches::SystemCaches() : nim_tables(make_nim_tables()) {}

SystemModel make_system_model(System system, Machine& machine, Route route, const SystemCaches& caches) {
  switch (system) {
    case System::pennies: return make_pennies_model(machine);
    case System::tokens: return make_tokens_model(machine);
    case System::slow_nim:
      return {make_slow_nim_evaluator(machine, route, caches), make_slow_nim_adapter(route, caches)};
  }
  ASSAY_UNREACHABLE();
}

}  // namespace assay::model
