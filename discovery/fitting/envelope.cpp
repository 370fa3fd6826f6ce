// Fits a minimum of linear forms by their supporting planes, which fixes each constant without a search: each slope is
// lowered in each residue class until it touches the values, and the slopes that touch the most rows are taken until
// all are touched. A maximum is the same upside down. It costs a pass over the rows for each slope, so slopes are first
// screened on a sample.
#include <assay/discovery/fitting/branches.hpp>
#include <assay/discovery/fitting/envelope.hpp>
#include <assay/discovery/tuning.hpp>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace assay::discovery {
namespace {

/// One slope, moved to the values.
struct Tangent {
  Slope slope;
  /// The residue of weights . x by this refines the classes: rounding, and rounding to a parity, depend on it.
  Number cycle = 1;
  std::vector<bool> touches;
};

class EnvelopeSearch {
 public:
  EnvelopeSearch(const Table& table, Builtin outer, Number modulus, const Effort& effort, Budget& budget)
      : table_(table), outer_(outer), modulus_(modulus), effort_(effort), budget_(budget) {
    std::map<std::vector<Number>, std::size_t> numbers;
    for (std::size_t row = 0; row < table.size(); ++row) {
      std::vector<Number> residues;
      for (const Number entry : table.point(row)) residues.push_back(floor_mod(entry, modulus));
      class_of_.push_back(numbers.try_emplace(residues, numbers.size()).first->second);
    }
    classes_ = numbers.size();
  }

  std::optional<Formula> run(const std::vector<Slope>& slopes) {
    if (classes_ * tuning::least_rows_per_class > table_.size()) return std::nullopt;
    std::vector<Tangent> chosen = choose(tangents(slopes));
    std::ranges::stable_sort(chosen, {}, [](const Tangent& tangent) { return tangent.slope.formula(0).length(); });
    std::vector<Formula> arguments;
    for (Tangent& tangent : chosen) {
      const std::optional<Formula> argument = write(tangent, sole_rows(tangent, chosen));
      if (!argument) return std::nullopt;
      tangent.touches = pieces_of(table_, {*argument})[0].is_right;
      arguments.push_back(*argument);
    }
    return call(outer_, arguments);
  }

  std::vector<Slope> leaders(const std::vector<Slope>& slopes) const {
    std::vector<Slope> found;
    for (const Tangent& tangent : choose(tangents(slopes))) found.push_back(tangent.slope);
    return found;
  }

 private:
  Number side() const { return outer_ == Builtin::min ? 1 : -1; }

  /// How far the value lies beyond the slope, times the divisor.
  Number excess(const Slope& slope, std::size_t row) const {
    return side() * (slope.divisor * table_.value(row) - dot(slope.weights, table_.point(row)));
  }

  std::size_t key(const Tangent& tangent, std::size_t row) const {
    return class_of_[row] * tangent.cycle + floor_mod(dot(tangent.slope.weights, table_.point(row)), tangent.cycle);
  }

  /// Those that many rows come near, whatever their class.
  std::vector<Slope> screen(const std::vector<Slope>& slopes) const {
    const Rows rows = spread(table_.all_rows(), tuning::screening_rows);
    std::vector<std::pair<std::ptrdiff_t, std::size_t>> ranks;
    std::vector<Number> excesses(rows.size());
    for (std::size_t i = 0; i < slopes.size(); ++i) {
      budget_.charge(4 * rows.size());
      std::ranges::transform(rows, excesses.begin(), [&](std::uint32_t row) { return excess(slopes[i], row); });
      const Number near = std::ranges::max(excesses) - modulus_ * slopes[i].divisor;
      ranks.emplace_back(-std::ranges::count_if(excesses, [&](Number each) { return each > near; }), i);
    }
    std::ranges::sort(ranks);
    ranks.resize(std::min(ranks.size(), tuning::screened_slopes));
    std::vector<Slope> kept;
    kept.reserve(ranks.size());
    for (const auto& [rank, index] : ranks) kept.push_back(slopes[index]);
    return kept;
  }

  std::vector<Tangent> tangents(const std::vector<Slope>& slopes) const {
    std::vector<Tangent> found;
    for (const Slope& slope : screen(slopes)) {
      budget_.charge(20 * table_.size());
      Tangent tangent{slope, slope.divisor * modulus_};
      std::vector<Number> greatest(classes_ * tangent.cycle, std::numeric_limits<Number>::min());
      for (std::size_t row = 0; row < table_.size(); ++row) {
        Number& so_far = greatest[key(tangent, row)];
        so_far = std::max(so_far, excess(slope, row));
      }
      for (std::size_t row = 0; row < table_.size(); ++row) {
        tangent.touches.push_back(excess(slope, row) == greatest[key(tangent, row)]);
      }
      found.push_back(std::move(tangent));
    }
    return found;
  }

  /// The rows that no other of `chosen` touches.
  Rows sole_rows(const Tangent& tangent, const std::vector<Tangent>& chosen) const {
    Rows rows = table_.all_rows();
    std::erase_if(rows, [&](std::uint32_t row) {
      const auto shares = [&](const Tangent& other) { return &other != &tangent && other.touches[row]; };
      return !tangent.touches[row] || std::ranges::any_of(chosen, shares);
    });
    return rows;
  }

  std::vector<Tangent> choose(const std::vector<Tangent>& candidates) const {
    std::vector<Tangent> chosen;
    for (Rows left = table_.all_rows(); !left.empty() && chosen.size() < effort_.pieces;) {
      budget_.charge(candidates.size() * left.size());
      const auto worth = [&](const Tangent& tangent) {
        const std::ptrdiff_t touched =
            std::ranges::count_if(left, [&](std::uint32_t row) { return tangent.touches[row]; });
        return static_cast<double>(touched) /
               (1 + tuning::touches_lost_per_word * static_cast<double>(tangent.slope.formula(0).length()));
      };
      std::vector<double> worths;
      std::ranges::transform(candidates, std::back_inserter(worths), worth);
      chosen.push_back(candidates[std::ranges::max_element(worths) - worths.begin()]);
      std::erase_if(left, [&](std::uint32_t row) { return chosen.back().touches[row]; });
    }
    for (std::size_t i = chosen.size(); i-- > 0;) {
      if (sole_rows(chosen[i], chosen).empty()) chosen.erase(chosen.begin() + i);
    }
    return chosen;
  }

  /// One touching row of each class, with what is to be added to `base` there.
  Table constants_for(const Formula& base, const std::map<std::size_t, std::uint32_t>& witnesses) const {
    Table constants(table_.width(), false);
    for (const auto& [class_key, row] : witnesses) {
      constants.add(table_.point(row), table_.value(row) - *base.at(table_.point(row)));
    }
    return constants;
  }

  /// In a class where the tangent is not needed, any constant that keeps it clear of the values will do.
  std::vector<Piece> choices_among(const Table& constants, const std::vector<bool>& is_needed) const {
    std::set<Number> values;
    Number outermost = constants.value(0);
    for (std::size_t i = 0; i < constants.size(); ++i) {
      if (is_needed[i]) values.insert(constants.value(i));
      if (side() * constants.value(i) > side() * outermost) outermost = constants.value(i);
    }
    values.insert(outermost);
    std::vector<Piece> pieces;
    for (const Number value : values) {
      Piece& piece = pieces.emplace_back(Piece{constant(value)});
      for (std::size_t i = 0; i < constants.size(); ++i) {
        const Number room = side() * (value - constants.value(i));
        piece.is_right.push_back(room == 0 || (room > 0 && !is_needed[i]));
      }
    }
    return pieces;
  }

  /// The shortest of the ways to round it.
  std::optional<Formula> write(const Tangent& tangent, const Rows& needed) const {
    std::map<std::size_t, std::uint32_t> witnesses;
    for (std::uint32_t row = 0; row < table_.size(); ++row) {
      if (tangent.touches[row]) witnesses[key(tangent, row)] = row;
    }
    std::set<std::size_t> needed_keys;
    for (const std::uint32_t row : needed) needed_keys.insert(key(tangent, row));
    std::vector<bool> is_needed;
    is_needed.reserve(witnesses.size());
    for (const auto& [class_key, row] : witnesses) is_needed.push_back(needed_keys.contains(class_key));

    std::vector<Quantity> quantities = residue_quantities(table_.width(), modulus_, effort_);
    Quantity& own = quantities.emplace_back(Quantity{linear_form(tangent.slope.weights), {}, false});
    for (Number divisor = 2; divisor <= std::min<Number>(tangent.cycle, 64); ++divisor) {
      if (tangent.cycle % divisor == 0) own.moduli.push_back(divisor);
    }
    std::optional<Formula> best;
    for (Number shift = 0; shift < tangent.slope.divisor; ++shift) {
      const Formula base = tangent.slope.formula(shift);
      const Table constants = constants_for(base, witnesses);
      const std::vector<Piece> pieces = choices_among(constants, is_needed);
      if (pieces.size() > tuning::most_constants) continue;
      const Formula added = branch_between(pieces, constants, quantities, effort_, budget_);
      const Formula formula = with_offset(base, added);
      if (!best || rank_of(formula, needed) < rank_of(*best, needed)) best = formula;
    }
    return best;
  }

  /// Wrong rows count before length.
  std::pair<std::size_t, std::size_t> rank_of(const Formula& argument, const Rows& needed) const {
    std::size_t wrong = table_.part(needed).misses(argument).size();
    for (std::size_t row = 0; row < table_.size(); ++row) {
      if (side() * (*argument.at(table_.point(row)) - table_.value(row)) < 0) ++wrong;
    }
    return {wrong, argument.length()};
  }

  const Table& table_;
  Builtin outer_;
  Number modulus_;
  const Effort& effort_;
  Budget& budget_;
  std::vector<std::size_t> class_of_;
  std::size_t classes_ = 0;
};

Formula negated_branches(const Formula& choice) {
  if (!choice.is(Formula::Kind::conditional)) return -1 * choice;
  return conditional(choice.operands[0], negated_branches(choice.operands[1]), negated_branches(choice.operands[2]));
}

Number sum_of_branches(const Formula& choice) {
  if (!choice.is(Formula::Kind::conditional)) return choice.number;
  return sum_of_branches(choice.operands[1]) + sum_of_branches(choice.operands[2]);
}

}  // namespace

Formula with_offset(const Formula& base, const Formula& offset) {
  return sum_of_branches(offset) < 0 ? base - negated_branches(offset) : base + offset;
}

std::vector<Slope> leading_slopes(const Table& table, Builtin outer, const std::vector<Slope>& slopes,
                                  const Effort& effort, Budget& budget) {
  return EnvelopeSearch(table, outer, 2, effort, budget).leaders(slopes);
}

std::optional<Formula> envelope(const Table& table, Builtin outer, Number modulus, const std::vector<Slope>& slopes,
                                const Effort& effort, Budget& budget) {
  return EnvelopeSearch(table, outer, modulus, effort, budget).run(slopes);
}

}  // namespace assay::discovery
