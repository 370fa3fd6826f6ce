#include <assay/proof/kernel/terms/simplifier_check.hpp>

#include <map>
#include <set>

namespace assay::proof {
namespace {

/// The terms that a polynomial adds up, or the formula under a negation.
Terms atoms_of(Term term) {
  if (term.is_number()) return {};
  return term->kind == Kind::sum || term->kind == Kind::negation ? term->operands : Terms{term};
}

bool divides_by_number(Kind kind, const Terms& operands) {
  return (kind == Kind::quotient || kind == Kind::remainder) && operands[1].is_number() && operands[1]->number != 0;
}

/// Builds one statement without simplifying, with variables for the subterms that are not opened.
class Abstraction {
 public:
  /// Statements share the variables in `pool`, so that two of one form are one term.
  Abstraction(Store& store, Terms& pool) : store_(store), pool_(pool) {}

  /// A step, given the bounds of its variables where its kind looks at bounds.
  Term of_step(const Simplification& step) {
    uses_bounds_ = step.kind != Kind::sum && step.kind != Kind::product;
    opens_products_ = step.kind == Kind::product;
    for (const Term atom : atoms_of(step.result)) {
      if (atom->kind == step.kind) opened_.insert(atom);
    }
    for (const Term operand : step.operands) {
      if (step.kind == Kind::conjunction && operand->kind == Kind::conjunction) opened_.insert(operand);
      if (step.kind == Kind::is_zero || step.kind == Kind::is_natural) open_choices(operand);
    }
    if (divides_by_number(step.kind, step.operands)) return given_bounds(fits_division(step));
    const Term asked = copy(step.kind, step.operands, step.number, step.coefficients);
    const Term given = image(step.result);
    return given_bounds(asked->is_boolean() ? node(Kind::equivalence, {asked, given})
                                            : node(Kind::is_zero, {difference(asked, given)}));
  }

  /// That a term has its bounds, given those of its operands.
  Term of_bounds(Term atom) {
    opened_.insert(atom);
    return given_bounds(all_of(within_bounds(image(atom), atom->least, atom->greatest)));
  }

  /// Those whose bounds the statement takes as given. A variable has its bound by definition, and is not among them.
  const Terms& bounded() const { return bounded_; }

  Term all_of(const Terms& formulas) {
    if (formulas.empty()) return store_.truth(true);
    return formulas.size() == 1 ? formulas[0] : node(Kind::conjunction, formulas);
  }

 private:
  /// That the result is what defines a quotient or remainder. Asked whether two remainders are equal, Z3 may branch for
  /// ever; this form needs no search.
  Term fits_division(const Simplification& step) {
    const Integer& divisor = step.operands[1]->number;
    const Term dividend = image(step.operands[0]);
    const Term given = image(step.result);
    const Term rest = step.kind == Kind::quotient ? difference(dividend, given, divisor) : given;
    Terms conditions = within_bounds(rest, 0, divisor.abs() - 1);
    if (step.kind == Kind::remainder) {
      const Term excess = node(Kind::remainder, {difference(dividend, given), store_.number(divisor.abs())});
      conditions.push_back(node(Kind::is_zero, {excess}));
    }
    return all_of(conditions);
  }

  /// A comparison looks into the branches of a choice that stands alone.
  void open_choices(Term term) {
    const Terms atoms = atoms_of(term);
    if (atoms.size() != 1 || atoms[0]->kind != Kind::choice || !choices_.insert(atoms[0]).second) return;
    opened_.insert(atoms[0]);
    open_choices(atoms[0]->operands[1]);
    open_choices(atoms[0]->operands[2]);
  }

  Term image(Term term) {
    if (const auto known = images_.find(term); known != images_.end()) return known->second;
    const bool is_open = term->kind == Kind::number || term->kind == Kind::truth || term->kind == Kind::sum ||
                         term->kind == Kind::negation || (opens_products_ && term->kind == Kind::product) ||
                         opened_.contains(term);
    const Term result =
        is_open ? copy(term->kind, term->operands, term->number, term->coefficients) : variable_for(term);
    return images_[term] = result;
  }

  Term copy(Kind kind, const Terms& operands, const Integer& number, const std::vector<Integer>& coefficients) {
    Terms images;
    images.reserve(operands.size());
    for (const Term operand : operands) images.push_back(image(operand));
    if (kind == Kind::remainder && divides_by_number(kind, images))
      return difference(images[0], node(Kind::quotient, images), images[1]->number);
    return store_.intern({.kind = kind, .operands = images, .number = number, .coefficients = coefficients});
  }

  Term variable_for(Term term) {
    if (variables_ == pool_.size()) pool_.push_back(store_.integer("x"));
    const Term variable = pool_[variables_++];
    if (term->is_boolean()) return node(Kind::is_zero, {variable});
    const Terms bounds = uses_bounds_ ? within_bounds(variable, term->least, term->greatest) : Terms();
    premises_.insert(premises_.end(), bounds.begin(), bounds.end());
    if (!bounds.empty() && term->kind != Kind::variable) bounded_.push_back(term);
    return variable;
  }

  Terms within_bounds(Term value, const std::optional<Integer>& least, const std::optional<Integer>& greatest) {
    Terms bounds;
    if (least) bounds.push_back(node(Kind::is_natural, {difference(value, store_.number(*least))}));
    if (greatest) bounds.push_back(node(Kind::is_natural, {difference(store_.number(*greatest), value)}));
    return bounds;
  }

  Term given_bounds(Term conclusion) {
    if (premises_.empty()) return conclusion;
    premises_.push_back(node(Kind::negation, {conclusion}));
    return node(Kind::negation, {all_of(premises_)});
  }

  Term node(Kind kind, const Terms& operands) { return store_.intern({.kind = kind, .operands = operands}); }
  Term difference(Term left, Term right, const Integer& times = 1) {
    return store_.intern({.kind = Kind::sum, .operands = {left, right}, .coefficients = {1, -times}});
  }

  Store& store_;
  Terms& pool_;
  std::size_t variables_ = 0;
  bool uses_bounds_ = true;
  bool opens_products_ = false;
  std::set<Term> opened_;
  std::set<Term> choices_;
  std::map<Term, Term> images_;
  Terms premises_;
  Terms bounded_;
};

}  // namespace

SimplifierCheck::SimplifierCheck(Term formula, Split split, std::size_t index) {
  SimplifierLog log;
  const SplitCase again(formula, split, index, {}, &log);
  state(log);
}

void SimplifierCheck::state(const SimplifierLog& log) {
  Terms pool;
  std::set<Term> stated;
  Terms bounded;
  std::set<Term> is_bounded;
  const auto add = [&](Term statement, const Abstraction& abstraction) {
    if (stated.insert(statement).second) steps_.push_back(statement);
    for (const Term atom : abstraction.bounded()) {
      if (is_bounded.insert(atom).second) bounded.push_back(atom);
    }
  };
  for (const Simplification& step : log) {
    Abstraction abstraction(store_, pool);
    add(abstraction.of_step(step), abstraction);
  }
  while (!bounded.empty()) {
    const Term atom = bounded.back();
    bounded.pop_back();
    Abstraction abstraction(store_, pool);
    add(abstraction.of_bounds(atom), abstraction);
  }
  formula_ = Abstraction(store_, pool).all_of(steps_);
}

}  // namespace assay::proof
