// Binders such as `a <= b <= n` are difference constraints. Their shortest-path closure gives each input's exact range
// whatever the order of the loops, so the order can be chosen for long rows. The closure is cubic in the inputs, of
// which there are few. Other bounds keep the written order, and are evaluated for each row.
#include <assay/model/batch/space.hpp>

#include <algorithm>
#include <numeric>

namespace assay::model::batch {
namespace {

/// An input, or zero, plus a constant.
struct Shifted {
  std::size_t input = 0;
  std::int64_t offset = 0;
};

std::optional<Shifted> as_shifted(const Terms& terms, TermId id, std::size_t zero) {
  const Term& term = terms[id];
  if (!terms.range(id).is_within(input_values)) return std::nullopt;
  if (term.operation == Operation::constant) return Shifted{zero, term.number};
  if (term.operation == Operation::parameter) return Shifted{static_cast<std::size_t>(term.number), 0};
  if (term.operation != Operation::add && term.operation != Operation::subtract) return std::nullopt;
  const Term& step = terms[term.operands[1]];
  std::optional<Shifted> base = as_shifted(terms, term.operands[0], zero);
  if (!base || step.operation != Operation::constant) return std::nullopt;
  base->offset += term.operation == Operation::add ? step.number : -step.number;
  return base;
}

Value value_of(const Form& form, const std::vector<std::int64_t>& values) {
  if (form.kind == Form::Kind::word) return values[form.value];
  List list;
  for (const Form& item : form.items) list.push_back(value_of(item, values));
  return list;
}

}  // namespace

Space::Space(Terms terms, std::vector<Input> inputs, std::vector<Form> variables)
    : terms_(std::move(terms)), inputs_(std::move(inputs)), variables_(std::move(variables)) {
  for (TermId term = 0; term < terms_.size(); ++term) {
    if (terms_[term].operation == Operation::look_up) throw Unsupported("a binder's bound needs an attribute");
  }
  nests_freely_ = std::all_of(inputs_.begin(), inputs_.end(), [&](const Input& input) {
    return as_shifted(terms_, input.least, 0) && (!input.greatest || as_shifted(terms_, *input.greatest, 0));
  });
}

std::vector<Box> Space::boxes(const Range& sizes) const {
  Box rest;
  for (const Input& input : inputs_) rest.push_back(input.range);
  std::vector<Box> boxes;
  const auto add = [&](Box box) {
    if (tighten(box)) boxes.push_back(std::move(box));
  };
  if (sizes.least == 0) {
    add(rest);
    return boxes;
  }
  // Each case belongs to the last of its inputs that reaches the least size.
  for (std::size_t input = inputs_.size(); input-- > 0;) {
    if (!inputs_[input].unbounded) continue;
    for (const Range& side : {Range{-sizes.greatest, -sizes.least}, sizes}) {
      rest[input] = inputs_[input].range.meet(side);
      add(rest);
    }
    rest[input] = inputs_[input].range.meet({1 - sizes.least, sizes.least - 1});
  }
  return boxes;
}

std::optional<Space::Differences> Space::differences(const Box& box) const {
  const std::size_t zero = box.size();
  Box ranges = box;
  ranges.push_back({0, 0});
  Differences most(zero + 1, std::vector<std::int64_t>(zero + 1));
  for (std::size_t i = 0; i <= zero; ++i) {
    for (std::size_t j = 0; j <= zero; ++j) most[i][j] = i == j ? 0 : ranges[i].greatest - ranges[j].least;
  }
  for (std::size_t i = 0; i < zero; ++i) {
    if (const std::optional<Shifted> low = as_shifted(terms_, inputs_[i].least, zero)) {
      most[low->input][i] = std::min(most[low->input][i], -low->offset);
    }
    if (!inputs_[i].greatest) continue;
    if (const std::optional<Shifted> high = as_shifted(terms_, *inputs_[i].greatest, zero)) {
      most[i][high->input] = std::min(most[i][high->input], high->offset);
    }
  }
  // Floyd and Warshall's shortest paths. A negative circle is a contradiction.
  for (std::size_t via = 0; via <= zero; ++via) {
    for (std::size_t i = 0; i <= zero; ++i) {
      for (std::size_t j = 0; j <= zero; ++j) most[i][j] = std::min(most[i][j], most[i][via] + most[via][j]);
      if (most[i][i] < 0) return std::nullopt;
    }
  }
  return most;
}

bool Space::tighten(Box& box) const {
  if (std::any_of(box.begin(), box.end(), [](const Range& range) { return range.is_empty(); })) return false;
  const std::optional<Differences> most = differences(box);
  if (!most) return false;
  for (std::size_t input = 0; input < box.size(); ++input) box[input] = {-most->back()[input], (*most)[input].back()};
  return true;
}

std::vector<std::size_t> Space::order(const Box& box) const {
  std::vector<std::size_t> order(box.size());
  std::iota(order.begin(), order.end(), 0);
  if (!nests_freely_) return order;
  std::reverse(order.begin(), order.end());
  // Rows should be long, so inputs with few values go outside.
  double widest = 1;
  for (const Range& range : box) widest = std::max(widest, range.width());
  std::stable_partition(order.begin(), order.end(),
                        [&](std::size_t input) { return 2 * box[input].width() <= widest; });
  return order;
}

List Space::variables(std::span<const std::int64_t> inputs) const {
  std::vector<std::int64_t> values;
  terms_.evaluate(terms_.size() - 1, inputs, values);
  List variables;
  for (const Form& variable : variables_) variables.push_back(value_of(variable, values));
  return variables;
}

}  // namespace assay::model::batch
