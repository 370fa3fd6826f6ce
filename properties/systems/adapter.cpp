#include <assay/properties/systems/adapter.hpp>

namespace assay::systems {

void Adapter::check_step(const LawContext& laws, const Value& state, const Value& next) const {
  laws.require(next == laws.reference.ask(state, Attribute::after, 1), "each state is one step from the one before");
  const bool stopped = laws.model.is(state, Attribute::stopped);
  laws.require(stopped == laws.reference.is(state, Attribute::stopped), "it stops as the rules say");
}

}  // namespace assay::systems
