#include <assay/core/assert.hpp>
#include <assay/discovery/fitting/forms.hpp>
#include <assay/discovery/fitting/tests.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace assay::discovery {
namespace {

/// How many rows of each kind have one value, or one residue.
struct Bin {
  Number value = 0;
  std::size_t wanted = 0;
  std::size_t unwanted = 0;
};

/// Any bound in the gap between two bins does the same; the one nearest to zero is the likeliest.
void try_bounds(std::size_t column, const std::vector<Bin>& bins, const Split& split,
                std::vector<CountedTest>& trials) {
  const std::size_t wanted = split.wanted.size();
  const std::size_t unwanted = split.unwanted.size();
  Bin below;
  for (std::size_t i = 0; i < bins.size(); ++i) {
    const Bin& bin = bins[i];
    if (bin.wanted > 0) trials.push_back({{column, Link::equal, bin.value}, bin.wanted, bin.unwanted});
    if (bin.wanted == 0) trials.push_back({{column, Link::not_equal, bin.value}, wanted, unwanted - bin.unwanted});
    below.wanted += bin.wanted;
    below.unwanted += bin.unwanted;
    if (i + 1 == bins.size()) break;
    const Bin& next = bins[i + 1];
    if (bin.wanted > 0 && next.unwanted > 0) {
      const Number bound = std::clamp<Number>(0, bin.value, next.value - 1);
      trials.push_back({{column, Link::less_equal, bound}, below.wanted, below.unwanted});
    }
    if (bin.unwanted > 0 && next.wanted > 0) {
      const Number bound = std::clamp<Number>(0, bin.value + 1, next.value);
      trials.push_back({{column, Link::greater_equal, bound}, wanted - below.wanted, unwanted - below.unwanted});
    }
  }
}

/// Each residue alone, all that have wanted rows, and all that have only such.
void try_residues(std::size_t column, const std::vector<Bin>& bins, Number modulus, std::vector<CountedTest>& trials) {
  std::array<Bin, 64> classes;
  for (const Bin& bin : bins) {
    Bin& total = classes[floor_mod(bin.value, modulus)];
    total.wanted += bin.wanted;
    total.unwanted += bin.unwanted;
  }
  CountedTest some{{column, Link::in, modulus}};
  CountedTest only = some;
  for (Number residue = 0; residue < modulus; ++residue) {
    const Bin& total = classes[residue];
    if (total.wanted == 0) continue;
    const std::uint64_t bit = std::uint64_t{1} << residue;
    trials.push_back({{column, Link::in, modulus, bit}, total.wanted, total.unwanted});
    some = {{column, Link::in, modulus, some.test.residues | bit},
            some.wanted + total.wanted,
            some.unwanted + total.unwanted};
    if (total.unwanted == 0) only = {{column, Link::in, modulus, only.test.residues | bit}, only.wanted + total.wanted};
  }
  for (const CountedTest& trial : {some, only}) {
    if (std::popcount(trial.test.residues) > 1) trials.push_back(trial);
  }
}

/// The distinct values in order, and for each entry the index of its own.
std::pair<std::vector<Number>, std::vector<std::uint32_t>> ranked(const std::vector<Number>& entries) {
  const auto [least, greatest] = std::ranges::minmax(entries);
  const bool is_dense = least > -largest_coordinate && greatest < least + std::ssize(entries) / 4;
  std::vector<Number> values = is_dense ? std::vector<Number>(greatest - least + 1) : entries;
  if (is_dense) {
    std::iota(values.begin(), values.end(), least);
  } else {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    values.shrink_to_fit();
  }
  std::vector<std::uint32_t> ranks;
  ranks.reserve(entries.size());
  for (const Number entry : entries) {
    ranks.push_back(is_dense ? entry - least : std::ranges::lower_bound(values, entry) - values.begin());
  }
  return {std::move(values), std::move(ranks)};
}

/// Whether a simpler form tests the same residues, because a weight is past half the modulus.
bool is_reducible(const Weights& weights, Number modulus) {
  const auto is_large = [&](Number weight) { return 2 * weight > modulus || 2 * weight <= -modulus; };
  return std::ranges::any_of(weights, is_large);
}

}  // namespace

std::vector<Quantity> linear_quantities(std::size_t width, const Effort& effort) {
  std::vector<Quantity> quantities;
  for (const Weights& weights : small_forms(width, effort.forms)) {
    Quantity& quantity = quantities.emplace_back(Quantity{linear_form(weights)});
    // Long periods are plausible only in the simplest forms.
    const std::size_t length = quantity.formula.length();
    const Number largest = effort.modulus * (length == 1 ? 3 : length == 2 ? 2 : 1);
    for (Number modulus = 2; modulus <= largest; ++modulus) {
      if (!is_reducible(weights, modulus)) quantity.moduli.push_back(modulus);
    }
  }
  return quantities;
}

std::vector<Quantity> residue_quantities(std::size_t width, Number modulus, const Effort& effort) {
  std::vector<Quantity> quantities;
  for (const Weights& weights : small_forms(width, effort.forms)) {
    std::vector<Number> moduli;
    for (Number divisor = 2; divisor <= modulus; ++divisor) {
      if (modulus % divisor == 0 && !is_reducible(weights, divisor)) moduli.push_back(divisor);
    }
    if (!moduli.empty()) quantities.push_back({linear_form(weights), moduli, false});
  }
  return quantities;
}

Columns::Columns(const Table& table, const std::vector<Quantity>& quantities, Budget& budget) {
  for (const Quantity& quantity : quantities) {
    budget.charge(8 * table.size());
    std::vector<Number> entries;
    for (std::size_t row = 0; row < table.size() && entries.size() == row; ++row) {
      if (const std::optional<Number> value = quantity.formula.at(table.point(row))) entries.push_back(*value);
    }
    if (entries.size() < table.size()) continue;
    auto [values, ranks] = ranked(entries);
    columns_.push_back({quantity, quantity.formula.length(), std::move(values), std::move(ranks)});
  }
}

bool Columns::passes(const Test& test, std::uint32_t row) const {
  const Column& column = columns_[test.column];
  const Number value = column.values[column.ranks[row]];
  switch (test.link) {
    case Link::equal: return value == test.number;
    case Link::not_equal: return value != test.number;
    case Link::less_equal: return value <= test.number;
    case Link::greater_equal: return value >= test.number;
    case Link::in: return (test.residues >> floor_mod(value, test.number)) % 2 == 1;
    case Link::less:
    case Link::greater:
    case Link::not_in: break;
  }
  ASSAY_UNREACHABLE();
}

Split Columns::passing(const Test& test, const Split& split) const {
  Split result;
  const auto keeps = [&](std::uint32_t row) { return passes(test, row); };
  std::ranges::copy_if(split.wanted, std::back_inserter(result.wanted), keeps);
  std::ranges::copy_if(split.unwanted, std::back_inserter(result.unwanted), keeps);
  return result;
}

Formula Columns::formula(const Test& test) const {
  const Formula& quantity = columns_[test.column].quantity.formula;
  if (test.link != Link::in) return compare(quantity, test.link, test.number);
  std::vector<Number> residues;
  for (Number residue = 0; residue < test.number; ++residue) {
    if ((test.residues >> residue) % 2 == 1) residues.push_back(residue);
  }
  return has_residue(quantity, test.number, residues);
}

double Columns::cost(const Test& test) const {
  const double length = static_cast<double>(columns_[test.column].length);
  const double digits = std::bit_width(static_cast<std::uint64_t>(std::abs(test.number))) / 2.0;
  if (test.link != Link::in) return length + digits + (test.link == Link::equal ? 0.9 : 1);
  const Number count = std::popcount(test.residues);
  return length + digits + 0.5 + static_cast<double>(std::min(count, test.number - count));
}

void Columns::try_column(std::size_t index, const Split& split, std::vector<CountedTest>& trials,
                         Budget& budget) const {
  const Column& column = columns_[index];
  std::vector<Bin> bins(column.values.size());
  for (const std::uint32_t row : split.wanted) ++bins[column.ranks[row]].wanted;
  for (const std::uint32_t row : split.unwanted) ++bins[column.ranks[row]].unwanted;
  for (std::size_t i = 0; i < bins.size(); ++i) bins[i].value = column.values[i];
  std::erase_if(bins, [](const Bin& bin) { return bin.wanted + bin.unwanted == 0; });
  budget.charge(split.wanted.size() + split.unwanted.size() + 2 * column.values.size() +
                (bins.size() + 32) * (8 + 3 * column.quantity.moduli.size()));
  trials.clear();
  if (column.quantity.is_ordered) try_bounds(index, bins, split, trials);
  for (const Number modulus : column.quantity.moduli) try_residues(index, bins, modulus, trials);
}

}  // namespace assay::discovery
