#include <assay/proof/search/models.hpp>

namespace assay::proof {
namespace {

Symbolic without_systems(Symbolic value) {
  for (Variant& variant : value.variants) {
    for (Component& component : variant.components) component.system.reset();
  }
  return value;
}

}  // namespace

std::vector<Integer> small_tuple(std::size_t index, std::size_t places) {
  std::vector<Integer> tuple(places, 0);
  // The bits of the index are dealt out to the places in turn.
  for (std::size_t bit = 0; places > 0 && index >> bit != 0; ++bit)
    tuple[bit % places] += ((index >> bit) & 1) << (bit / places);
  return tuple;
}

std::optional<Value> value_in(const Symbolic& value, Term formula, const std::vector<Integer>& model) {
  Store& store = formula.store();
  Rewriter evaluate(store);
  evaluate.adjust_applications(
      [&](Term application) { return application->is_boolean() ? store.truth(false) : store.number(0); });
  const auto close = [&](const Symbolic& part, const auto& again) -> void {
    for (const Term variable : part.term.is_set() ? part.term->variables : Terms())
      evaluate.replace(variable, store.number(0));
    for (const Symbolic& item : part.is_fixed() ? part.items : Symbolics()) again(item, again);
    for (const Variant& variant : part.variants) {
      for (const Component& component : variant.components) again(fixed_list(component.parameters), again);
    }
  };
  close(value, close);
  for (std::size_t i = 0; i < model.size(); ++i) evaluate.replace(formula->variables[i], store.number(model[i]));
  return concrete(rewritten(without_systems(value), evaluate));
}

}  // namespace assay::proof
