// Gaussian elimination modulo a large prime, with the weights read back as small fractions by rational reconstruction;
// nim-sums are found modulo 2. Machine words then suffice, where exact fractions would grow. A row costs about the
// square of the number of features.
#include <assay/discovery/fitting/combination.hpp>
#include <assay/discovery/tuning.hpp>

#include <algorithm>
#include <numeric>

namespace assay::discovery {
namespace {

__extension__ using Wide = unsigned __int128;
using Residues = std::vector<Number>;

constexpr Number prime = (Number{1} << 61) - 1;
constexpr Number largest_numerator = Number{1} << 36;
constexpr Number largest_denominator = Number{1} << 16;

Number times_mod(Number left, Number right) {
  const Wide whole = static_cast<Wide>(left) * static_cast<Wide>(right);
  const Number folded = static_cast<Number>(whole & prime) + static_cast<Number>(whole >> 61);
  return folded >= prime ? folded - prime : folded;
}

/// By Fermat's little theorem.
Number inverse_mod(Number value) {
  Number result = 1;
  for (Number exponent = prime - 2; exponent > 0; exponent /= 2, value = times_mod(value, value)) {
    if (exponent % 2 == 1) result = times_mod(result, value);
  }
  return result;
}

struct Fraction {
  Number numerator;
  Number denominator;
};

/// Euclid's algorithm, stopped at the first small remainder.
std::optional<Fraction> small_fraction(Number residue) {
  Fraction previous{prime, 0};
  Fraction current{residue, 1};
  while (current.numerator > largest_numerator) {
    const Number times = previous.numerator / current.numerator;
    previous = {previous.numerator - times * current.numerator, previous.denominator - times * current.denominator};
    std::swap(previous, current);
  }
  if (std::abs(current.denominator) > largest_denominator) return std::nullopt;
  return current.denominator > 0 ? current : Fraction{-current.numerator, -current.denominator};
}

/// Linear equations in echelon form. The last entry of each is its right-hand side.
class Equations {
 public:
  explicit Equations(std::size_t unknowns) : by_pivot_(unknowns) {}

  /// Whether they still have a solution.
  bool add(Residues equation) {
    for (std::size_t pivot = 0; pivot < by_pivot_.size(); ++pivot) {
      if (equation[pivot] == 0) continue;
      if (by_pivot_[pivot].empty()) {
        const Number scale = inverse_mod(equation[pivot]);
        for (Number& entry : equation) entry = times_mod(entry, scale);
        by_pivot_[pivot] = std::move(equation);
        return true;
      }
      const Number scale = equation[pivot];
      for (std::size_t i = pivot; i < equation.size(); ++i) {
        equation[i] = minus(equation[i], times_mod(scale, by_pivot_[pivot][i]));
      }
    }
    return equation.back() == 0;
  }

  /// With zero for each unknown that is free.
  Residues solution() const {
    Residues values(by_pivot_.size());
    for (std::size_t pivot = values.size(); pivot-- > 0;) {
      const Residues& equation = by_pivot_[pivot];
      if (equation.empty()) continue;
      values[pivot] = equation.back();
      for (std::size_t i = pivot + 1; i < values.size(); ++i) {
        values[pivot] = minus(values[pivot], times_mod(equation[i], values[i]));
      }
    }
    return values;
  }

 private:
  static Number minus(Number left, Number right) { return left >= right ? left - right : left - right + prime; }

  std::vector<Residues> by_pivot_;
};

std::optional<Combination> with_weights(const std::vector<Formula>& features, const Residues& weights) {
  std::vector<Fraction> fractions;
  Combination result{constant(0)};
  for (const Number weight : weights) {
    const std::optional<Fraction> fraction = small_fraction(weight);
    if (!fraction) return std::nullopt;
    result.denominator = std::lcm(result.denominator, fraction->denominator);
    if (result.denominator > largest_denominator) return std::nullopt;
    fractions.push_back(*fraction);
  }
  // The longest terms first, as polynomials are written.
  std::vector<std::size_t> order(features.size());
  std::iota(order.begin(), order.end(), 0);
  const auto degree = [&](std::size_t i) {
    const Formula& feature = features[i];
    const bool is_power = feature.is(Formula::Kind::power) && feature.operands[1].is(Formula::Kind::constant);
    return is_power ? feature.operands[1].number : static_cast<Number>(feature.length());
  };
  std::ranges::stable_sort(order, std::greater(), degree);
  for (const std::size_t i : order) {
    const Number weight = fractions[i].numerator * (result.denominator / fractions[i].denominator);
    if (weight != 0) result.numerator = result.numerator + weight * features[i];
  }
  return result;
}

/// A nim-sum of features: its value in each row, and which features it has.
struct NimVector {
  std::vector<Number> values;
  std::vector<bool> members;

  void add(const NimVector& other) {
    std::ranges::transform(values, other.values, values.begin(), std::bit_xor());
    for (std::size_t i = 0; i < members.size(); ++i) members[i] = members[i] != other.members[i];
  }

  /// Clears each basis vector's first bit, and returns whether nothing is left.
  bool reduce(const std::vector<NimVector>& basis) {
    const auto is_set = [](Number value) { return value != 0; };
    for (const NimVector& vector : basis) {
      const auto lead = std::ranges::find_if(vector.values, is_set);
      if ((values[lead - vector.values.begin()] & *lead & -*lead) != 0) add(vector);
    }
    return std::ranges::none_of(values, is_set);
  }

  Formula formula(const std::vector<Formula>& features) const {
    std::vector<Formula> operands;
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (members[i]) operands.push_back(features[i]);
    }
    return nim_sum(std::move(operands));
  }
};

}  // namespace

std::optional<Combination> linear_combination(const Table& table, const std::vector<Formula>& features,
                                              Budget& budget) {
  Equations equations(features.size());
  std::size_t used = 0;
  for (const std::uint32_t row : spread(table.all_rows(), 3 * features.size() + 100)) {
    budget.charge(features.size() * features.size());
    Residues equation;
    for (const Formula& feature : features) {
      if (const std::optional<Number> value = feature.at(table.point(row)))
        equation.push_back(floor_mod(*value, prime));
    }
    if (equation.size() < features.size()) continue;
    equation.push_back(floor_mod(table.value(row), prime));
    if (!equations.add(std::move(equation))) return std::nullopt;
    ++used;
  }
  const Residues weights = equations.solution();
  const std::size_t terms = weights.size() - std::ranges::count(weights, 0);
  return used > 2 * terms ? with_weights(features, weights) : std::nullopt;
}

std::vector<Formula> nim_combinations(const Table& table, const std::vector<Formula>& features, Budget& budget) {
  Rows rows = table.all_rows();
  if (table.is_boolean()) std::erase_if(rows, [&](std::uint32_t row) { return table.value(row) == 0; });
  rows = spread(rows, tuning::nim_sample_rows);
  std::vector<NimVector> basis;
  std::vector<Formula> found;
  for (std::size_t i = 0; i < features.size(); ++i) {
    budget.charge(rows.size() * (basis.size() + 1));
    NimVector vector{{}, std::vector<bool>(features.size())};
    vector.members[i] = true;
    for (const std::uint32_t row : rows) vector.values.push_back(*features[i].at(table.point(row)));
    if (!vector.reduce(basis)) {
      basis.push_back(std::move(vector));
    } else if (table.is_boolean()) {
      found.push_back(vector.formula(features));
    }
  }
  if (table.is_boolean()) return found;
  NimVector target{{}, std::vector<bool>(features.size())};
  for (const std::uint32_t row : rows) target.values.push_back(table.value(row));
  if (target.reduce(basis)) found.push_back(target.formula(features));
  return found;
}

}  // namespace assay::discovery
