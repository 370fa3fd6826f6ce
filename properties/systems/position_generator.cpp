#include <assay/core/assert.hpp>
#include <assay/properties/generators.hpp>
#include <assay/properties/systems/registry.hpp>

#include <rapidcheck/Random.h>
#include <rapidcheck/shrinkable/Transform.h>

namespace assay::gen {

rc::Gen<Value> position(const Rules& rules, std::uint64_t bits, std::size_t length) {
  std::size_t count = 0;
  for (const Type& type : rules.parameter_types) count += type.is_list() ? length : 1;
  const auto build = [&rules, length](const std::vector<Integer>& numbers, rc::Random order) {
    List unused(numbers.begin(), numbers.end());
    for (std::size_t i = unused.size(); i > 1; --i) std::swap(unused[i - 1], unused[draw_below(order, i)]);
    Instance instance{rules.name, rules.id};
    auto next = unused.begin();
    for (const Type& type : rules.parameter_types) {
      const std::ptrdiff_t taken = type.is_list() ? static_cast<std::ptrdiff_t>(length) : 1;
      instance.parameters.push_back(type.is_list() ? Value(List(next, next + taken)) : *next);
      next += taken;
    }
    systems::adapter_of(rules.id).make_valid(instance.parameters);
    switch (rules.kind) {
      case RulesKind::game: return Value(Position{{instance}});
      case RulesKind::process: return Value(State{instance});
    }
    ASSAY_UNREACHABLE();
  };
  return [=](rc::Random random, int size) {
    const rc::Random order = random.split();
    return rc::shrinkable::map(piles(count, bits)(random, size),
                               [=](const std::vector<Integer>& numbers) { return build(numbers, order); });
  };
}

}  // namespace assay::gen
