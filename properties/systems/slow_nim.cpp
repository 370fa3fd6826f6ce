#include <assay/properties/systems/registry.hpp>

#include <algorithm>

namespace assay::systems {
namespace {

class SlowNimAdapter final : public Adapter {
 public:
  void make_valid(List& parameters) const override {
    List piles = parameters[0].list();
    std::ranges::sort(piles);
    parameters[1] = parameters[1].integer() % piles.size() + 1;
    parameters[0] = std::move(piles);
  }
};

}  // namespace

const Adapter& slow_nim_adapter() {
  static const SlowNimAdapter adapter;
  return adapter;
}

}  // namespace assay::systems
