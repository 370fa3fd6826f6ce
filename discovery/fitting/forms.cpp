#include <assay/discovery/fitting/forms.hpp>
#include <assay/discovery/tuning.hpp>

#include <algorithm>
#include <map>
#include <numeric>

namespace assay::discovery {
namespace {

/// A weight of 1 costs 1, and any other one more than its size.
Number price_of(Number weight) { return std::abs(weight) + (std::abs(weight) > 1 ? 1 : 0); }

/// Adds the ways to spend exactly `price` on the weights from `index` on, with the first one positive.
void spend_on_weights(Weights& weights, std::size_t index, Number price, std::size_t most,
                      std::vector<Weights>& found) {
  if (price == 0) found.push_back(weights);
  const bool is_first = std::ranges::count(weights, 0) == std::ssize(weights);
  for (std::size_t i = index; i < weights.size() && found.size() < most; ++i) {
    for (Number size = 1; size <= tuning::largest_small_weight && price_of(size) <= price; ++size) {
      for (const Number weight : {size, -size}) {
        weights[i] = weight;
        if (weight > 0 || !is_first) spend_on_weights(weights, i + 1, price - price_of(size), most, found);
      }
    }
    weights[i] = 0;
  }
}

std::vector<Weights> small_weights(std::size_t width, std::size_t count) {
  std::vector<Weights> found;
  Weights weights(width);
  for (Number price = 1; price <= 2 * price_of(tuning::largest_small_weight) && found.size() < count; ++price) {
    spend_on_weights(weights, 0, price, 2 * count, found);
  }
  const Weights total(width, 1);
  if (width > 0 && std::ranges::count(found, total) == 0) found.push_back(total);
  return found;
}

Number common_factor(const Weights& weights, Number start) {
  return std::accumulate(weights.begin(), weights.end(), start, std::gcd<Number, Number>);
}

using ValueAt = std::map<std::vector<Number>, Number>;

/// How much the value rises with a step along each coordinate, if the table has those points.
std::optional<Weights> rises_from(const ValueAt& values, std::vector<Number> point, Number value, Number step) {
  Weights rises;
  for (Number& entry : point) {
    entry += step;
    const auto neighbour = values.find(point);
    entry -= step;
    if (neighbour == values.end() || std::abs(neighbour->second - value) > tuning::largest_seen_weight)
      return std::nullopt;
    rises.push_back(neighbour->second - value);
  }
  return rises;
}

std::vector<Slope> commonest_slopes(const ValueAt& values, Number step) {
  std::map<Weights, std::size_t> counts;
  for (const auto& [point, value] : values) {
    if (const std::optional<Weights> rises = rises_from(values, point, value, step)) ++counts[*rises];
  }
  std::vector<std::pair<Weights, std::size_t>> ranked(counts.begin(), counts.end());
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<Weights, std::size_t>::second);
  ranked.resize(std::min(ranked.size(), tuning::seen_slopes_per_step));
  std::vector<Slope> slopes;
  for (auto& [rises, count] : ranked) {
    const Number common = common_factor(rises, step);
    for (Number& rise : rises) rise /= common;
    slopes.push_back({rises, step / common});
  }
  return slopes;
}

}  // namespace

Number dot(const Weights& weights, Point point) {
  return std::inner_product(weights.begin(), weights.end(), point.begin(), Number{0});
}

Formula linear_form(const Weights& weights) {
  Formula form = constant(0);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] != 0) form = form + weights[i] * coordinate(i);
  }
  return form;
}

std::vector<Weights> small_forms(std::size_t width, std::size_t count) {
  std::vector<Weights> forms = small_weights(width, count);
  std::erase_if(forms, [](const Weights& weights) { return common_factor(weights, 0) != 1; });
  return forms;
}

std::vector<Slope> likely_slopes(const Table& table, const Effort& effort) {
  std::vector<Slope> slopes{{Weights(table.width()), 1}};
  const std::vector<Weights> forms = small_weights(table.width(), effort.forms);
  for (Number divisor = 1; divisor <= tuning::largest_divisor; ++divisor) {
    for (Weights weights : forms) {
      if (common_factor(weights, divisor) != 1) continue;
      slopes.push_back({weights, divisor});
      for (Number& weight : weights) weight = -weight;
      slopes.push_back({weights, divisor});
    }
  }
  ValueAt values;
  for (std::size_t row = 0; row < table.size(); ++row) {
    values[{table.point(row).begin(), table.point(row).end()}] = table.value(row);
  }
  for (Number step = 1; step <= effort.modulus; ++step) {
    for (const Slope& slope : commonest_slopes(values, step)) {
      if (std::ranges::count(slopes, slope) == 0) slopes.push_back(slope);
    }
  }
  return slopes;
}

}  // namespace assay::discovery
