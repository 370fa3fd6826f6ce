#include <assay/proof/kernel/methods/measures.hpp>
#include <assay/proof/kernel/methods/method.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace assay::proof {
namespace {

constexpr std::size_t most_permuted_coordinates = 3;
constexpr std::size_t most_single_coordinates = 6;
/// For rules that count up to a constant.
constexpr std::string_view ceiling = "1000000000000";

Term word_at(Store& store, const std::string& word, const Terms& coordinates) {
  if (const std::size_t minus = word.find('-'); minus != std::string::npos && minus == word.rfind('-')) {
    const Term first = word_at(store, word.substr(0, minus), coordinates);
    return first - word_at(store, word.substr(minus + 1), coordinates);
  }
  if (word == "total") return sum_of(store, coordinates);
  if (word == "largest") {
    Term largest = store.number(0);
    for (const Term coordinate : coordinates) largest = maximum(largest, coordinate);
    return largest;
  }
  const std::optional<Integer> number = Integer::parse(word.substr(word.starts_with('x') ? 1 : 0));
  if (!number || !number->to_int64()) throw Inexpressible("an unknown measure");
  return word.starts_with('x') ? named_by_step(coordinates, *number->to_int64()) : store.number(*number);
}

}  // namespace

std::vector<Measure> measures_for(std::size_t coordinates) {
  std::vector<Measure> measures = {{"total"}};
  Measure order;
  for (std::size_t i = 0; i < std::min(coordinates, most_single_coordinates); ++i)
    order.push_back(fmt::format("x{}", i));
  if (coordinates > 1) {
    for (const std::string& word : order) measures.push_back({word, "total"});
    measures.push_back(order);
    measures.emplace_back(order.rbegin(), order.rend());
    measures.push_back({"largest", "total"});
    for (const std::string& word : order) {
      measures.push_back({"total", word});
      measures.push_back({"total", "total-" + word});
    }
  }
  for (std::size_t i = 0; coordinates <= most_permuted_coordinates && i < coordinates * coordinates; ++i) {
    if (i / coordinates != i % coordinates) measures.push_back({order[i / coordinates] + "-" + order[i % coordinates]});
  }
  measures.push_back({std::string(ceiling) + "-total"});
  return measures;
}

Terms measure_at(Store& store, const Measure& measure, const Terms& coordinates, const Terms& hint) {
  if (measure == Measure{"hint"}) return hint;
  Terms terms;
  for (const std::string& word : measure) terms.push_back(word_at(store, word, coordinates));
  return terms;
}

Term falls(Store& store, const Terms& before, const Terms& after) {
  Term smaller = store.truth(false);
  for (std::size_t i = before.size(); i-- > 0;) {
    smaller = (less(after[i], before[i]) && is_natural(after[i])) || (equal(after[i], before[i]) && smaller);
  }
  return smaller;
}

}  // namespace assay::proof
