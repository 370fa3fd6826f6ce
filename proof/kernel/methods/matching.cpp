#include <assay/proof/kernel/methods/matching.hpp>

#include <algorithm>
#include <utility>

namespace assay::proof {
namespace {

/// The factor of `variable` in a pattern that is linear in it.
std::optional<Integer> factor_of(Term variable, Term pattern) {
  if (pattern == variable) return Integer(1);
  if (pattern->kind != Kind::sum) return std::nullopt;
  std::optional<Integer> factor;
  for (std::size_t i = 0; i < pattern->operands.size(); ++i) {
    if (pattern->operands[i] == variable) {
      factor = pattern->coefficients[i];
    } else if (pattern->operands[i]->mentions(variable)) {
      return std::nullopt;
    }
  }
  return factor;
}

struct Equations {
  const Terms& patterns;
  const Terms& targets;
  Terms open;
  Terms solved;
  Terms solutions;

  void settle(Term variable, Term value) {
    std::erase(open, variable);
    solved.push_back(variable);
    solutions.push_back(value);
  }

  /// Solves one equation that has one open variable.
  bool solve_one() {
    for (std::size_t i = 0; i < patterns.size(); ++i) {
      Terms unknowns = open;
      std::erase_if(unknowns, [&](Term variable) { return !patterns[i]->mentions(variable); });
      const std::optional<Integer> factor = unknowns.size() == 1 ? factor_of(unknowns[0], patterns[i]) : std::nullopt;
      if (!factor) continue;
      const Term rest = substitute(patterns[i] - unknowns[0] * *factor, solved, solutions);
      settle(unknowns[0], quotient(targets[i] - rest, *factor));
      return true;
    }
    return false;
  }
};

Term namesake(Term variable, const Terms& fallbacks) {
  if (std::ranges::find(fallbacks, variable) != fallbacks.end()) return variable;
  const auto found = std::ranges::find_if(fallbacks, [&](Term other) { return other->name == variable->name; });
  return found == fallbacks.end() ? variable.store().number(0) : *found;
}

bool is_sorted_list(const Terms& patterns) { return patterns.size() > 1 && patterns[0]->kind == Kind::minimum; }

bool fixes(Term pattern, Term variable) {
  if (!pattern->mentions(variable)) return false;
  if (pattern->kind != Kind::application) return factor_of(variable, pattern).has_value();
  return is_sorted_list(pattern->operands) ||
         std::ranges::any_of(pattern->operands, [&](Term operand) { return fixes(operand, variable); });
}

}  // namespace

Terms matched(const Terms& variables, const Terms& patterns, const Terms& targets, const Terms& fallbacks) {
  // What sorting has made of the variables cannot be solved for them, but a sorted list is its own preimage.
  if (is_sorted_list(patterns) && variables.size() <= targets.size())
    return {targets.begin(), targets.begin() + variables.size()};
  Equations equations{patterns, targets, variables};
  while (!equations.open.empty()) {
    if (!equations.solve_one()) equations.settle(equations.open.back(), namesake(equations.open.back(), fallbacks));
  }
  Terms values;
  for (const Term variable : variables) {
    values.push_back(equations.solutions[std::ranges::find(equations.solved, variable) - equations.solved.begin()]);
  }
  return values;
}

void align(Term pattern, Term target, Terms& patterns, Terms& targets) {
  if (pattern->kind != Kind::application || pattern->symbol != target->symbol) {
    patterns.push_back(pattern);
    targets.push_back(target);
    return;
  }
  for (std::size_t i = 0; i < pattern->operands.size(); ++i)
    align(pattern->operands[i], target->operands[i], patterns, targets);
}

Term in_range(Store& store, const Terms& variables, const Terms& values) {
  Terms naturals;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (variables[i]->least) naturals.push_back(values[i]);
  }
  return all_natural(store, naturals);
}

Term instance_of(const Statement& statement, const Terms& values) {
  const Term applies = in_range(statement.formula.store(), statement.variables, values);
  return applies.is_false() ? !applies : implies(applies, substitute(statement.formula, statement.variables, values));
}

Terms triggers_of(const Statement& statement) {
  Terms triggers;
  std::ptrdiff_t most = 1;
  for (const Term application : applications_in(statement.formula)) {
    const auto is_fixed = [&](Term variable) { return fixes(application, variable); };
    const auto is_free = [&](Term variable) { return statement.formula->mentions(variable); };
    const std::ptrdiff_t fixed = std::ranges::count_if(statement.variables, is_fixed);
    if (fixed < most || !std::ranges::all_of(application->variables, is_free)) continue;
    if (std::exchange(most, fixed) < fixed) triggers.clear();
    triggers.push_back(application);
  }
  return triggers;
}

}  // namespace assay::proof
