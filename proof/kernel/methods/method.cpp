#include <assay/proof/kernel/methods/method.hpp>

#include <algorithm>

namespace assay::proof {

const Method& method_named(std::string_view name) {
  for (const Method* method : {&arithmetic_method, &induction_method, &recurrence_method, &periodicity_method,
                               &invariant_method, &termination_method}) {
    if (method->name == name) return *method;
  }
  throw Inexpressible("an unknown method");
}

std::vector<std::size_t> depths_for(Term formula, std::size_t least, const Latitude& latitude) {
  const auto unfolds = [](Term application) { return static_cast<bool>(application->symbol->unfolding); };
  if (std::ranges::none_of(applications_in(formula), unfolds)) return {least};
  if (latitude.depth) return {*latitude.depth};
  std::vector<std::size_t> depths = {0, 1, 2, 4, 8};
  std::erase_if(depths, [&](std::size_t depth) { return depth < least; });
  return depths;
}

}  // namespace assay::proof
