// Fits a minimum or maximum whose constants depend on regions. Where two slopes are close, a value does not tell which
// one is at work, so each slope's correction is learned only where it is the extreme by a clear margin. A last
// correction covers what is then still wrong. It costs a decision list for each.
#include <assay/discovery/fitting/branches.hpp>
#include <assay/discovery/fitting/corrections.hpp>
#include <assay/discovery/fitting/envelope.hpp>
#include <assay/discovery/tuning.hpp>

#include <algorithm>
#include <set>

namespace assay::discovery {
namespace {

/// `base`, plus what it lacks in each row.
std::optional<Formula> corrected(const Formula& base, const Table& table, Effort effort, Budget& budget) {
  Table gaps(table.width(), false);
  std::set<Number> values;
  for (std::size_t row = 0; row < table.size(); ++row) {
    gaps.add(table.point(row), table.value(row) - *base.at(table.point(row)));
    values.insert(gaps.value(row));
  }
  if (values.empty() || values.size() > tuning::most_corrections) return std::nullopt;
  std::vector<Formula> constants;
  std::ranges::transform(values, std::back_inserter(constants), constant);
  effort.modulus = tuning::largest_correction_modulus;
  effort.forms /= 4;
  const Formula gap =
      branch_between(pieces_of(gaps, constants), gaps, linear_quantities(table.width(), effort), effort, budget);
  return gaps.misses(gap).empty() ? std::optional(with_offset(base, gap)) : std::nullopt;
}

Table where_extreme(const Table& table, const Formula& form, const std::vector<Formula>& forms, Builtin outer) {
  Rows rows = table.all_rows();
  std::erase_if(rows, [&](std::uint32_t row) {
    return std::ranges::any_of(forms, [&](const Formula& other) {
      const Number lead = *other.at(table.point(row)) - *form.at(table.point(row));
      return &other != &form && (outer == Builtin::min ? lead : -lead) < tuning::clear_margin;
    });
  });
  return table.part(rows);
}

}  // namespace

std::optional<Formula> corrected_envelope(const Table& table, Builtin outer, const std::vector<Slope>& slopes,
                                          const Effort& effort, Budget& budget) {
  std::vector<Formula> forms;
  forms.reserve(slopes.size());
  for (const Slope& slope : slopes) forms.push_back(slope.formula(0));
  std::ranges::stable_sort(forms, {}, &Formula::length);
  std::vector<Formula> arguments;
  for (const Formula& form : forms) {
    const std::optional<Formula> argument = corrected(form, where_extreme(table, form, forms, outer), effort, budget);
    if (!argument) return std::nullopt;
    arguments.push_back(*argument);
  }
  const Formula extreme = call(outer, arguments);
  return corrected(extreme, table, effort, budget).value_or(extreme);
}

}  // namespace assay::discovery
