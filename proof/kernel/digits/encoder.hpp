// The parts of the encoding: formulas, numbers and places.
#pragma once

#include <assay/proof/kernel/digits/encoding.hpp>
#include <assay/proof/kernel/digits/shapes.hpp>

#include <functional>

namespace assay::proof::digits {

/// For all values of the formula's variables, exactly one value of `tracks` is in the relation.
struct Definition {
  Tracks tracks;
  Id relation = 0;
};

/// An integer, as a form in the variables' tracks and in defined ones. A definition may read the tracks of a later one,
/// if no other does.
struct Valued {
  Linear form;
  std::vector<Definition> definitions;

  Valued plus(const Valued& other, const Integer& weight = 1) const;
  Valued plus(const Linear& other, const Integer& weight = 1) const { return plus(Valued{other}, weight); }
  /// Of one that is a single track.
  Track track() const { return form.factors.begin()->first; }
};

/// Everything throws Unencodable.
class Encoder {
 public:
  Encoder(Term goal, Encoding& encoding);

  // encoding.cpp
  /// If `strengthen`, a relation that implies the formula, and else one that follows from it.
  Id formula(Term term, bool strengthen);
  const Valued& variable(Term term);
  bool is_place(Term term) const { return places_.contains(term) || gives_a_place(function(term)); }

 private:
  Digital function(Term term) const { return function_of(term, relations_.numeration()); }

  // encoding.cpp
  Id connective(Term term, bool strengthen);
  Id conjunction(Term term, bool strengthen);
  Id exact(Term term);
  Id atom(Term term);
  /// A comparison with a minimum or maximum needs no track for it.
  Id is_natural_by_cases(Combination sum);
  /// The state of a user's automaton, if the term depends on nothing else; the term itself if it is constant.
  Term subject_of(Term term);
  /// That an application of a user's automaton is in one of the states that satisfy all of `conditions`.
  Id of_state(Term application, const Terms& conditions);
  Id in_state(Term application, const std::vector<bool>& states);

  // numbers.cpp
  Valued valued(Term term);
  Valued valued(const Combination& combination);
  Valued operation(Term term);
  Valued application(Term term);
  /// A free variable in place of a function that is not digital.
  Valued unknown(Term term);
  Valued define(bool is_natural, const std::function<Id(const Linear&)>& relation);
  Valued define_track(const std::function<Id(Track)>& relation);
  Id given(const std::vector<Valued>& values, Id body);
  Id is_zero(const Valued& value) { return given({value}, relations_.is_zero(value.form)); }
  Id is_natural(const Valued& value) { return given({value}, relations_.is_natural(value.form)); }
  Valued chosen(bool is_natural, Id condition, const Valued& yes, const Valued& no);
  /// These two give a single track.
  Valued clamped(const Valued& value);
  Valued magnitude(const Valued& value);
  Valued argument(Term term);
  Valued common_digits(const Valued& left, const Valued& right);
  Valued shifted(Valued track, const Integer& places);
  Valued quotient(const Valued& dividend, const Integer& divisor, bool is_natural);
  Valued low_digits(const Valued& number, const Valued& power);
  /// The value from 0 to `count` - 1 for which `holds`; there must be exactly one.
  Valued spelled(const Integer& count, const std::function<Id(std::size_t)>& holds);
  Valued remainder(const Combination& dividend, const Integer& modulus);
  Valued congruent(Term term, const Integer& modulus);
  /// That the number of ones is in `counts`, whose last element is followed by the one at `again`.
  Id has_ones(const Valued& track, const std::vector<bool>& counts, std::size_t again);
  /// A choice on the sign of a power of two, which is how the language's `//` and `%` are stated, is its first branch.
  Term without_sign_test(Term term) const;

  // roots.cpp
  /// A number as `common` times `unit`, which reads only the tracks of `input`.
  struct Isolated {
    Definition input;
    Valued unit;
    Integer common;
  };
  Isolated isolated(const Combination& number);
  Valued times_root(const Valued& natural);
  /// Nothing unless the dividend has some `isqrt(d k^2)`, and is else a multiple of k, up to multiples of the divisor.
  std::optional<Valued> root_quotient(Term dividend, const Integer& divisor);
  /// The same comparison as a choice between two, if it has a root and a minimum or maximum; else unset.
  Term with_a_choice_lifted(Term comparison);

  // places.cpp
  /// Where `condition` holds, a term is `sum`, which has only places.
  struct PlaceCase {
    Id condition;
    Combination sum;
  };
  bool has_places(Term term);
  std::vector<PlaceCase> cases_of(Term term);
  std::vector<PlaceCase> cases_of_choice(Term term);
  Id compare_places(const Combination& sum, bool is_equation);
  Id compare_places(Term term, bool is_equation);
  /// The track whose only 1 is at this place: a variable, a length or a valuation.
  Valued unit_of(Term place);
  /// The same for any term of places plus an offset, which counts as 0 if it is negative.
  Valued unit_at(Term term, const Integer& offset = 0);

  Term goal_;
  Encoding& encoding_;
  Relations& relations_;
  std::set<Term> places_;
  /// Those of the digital functions, which come with a goal for the sake of SMT solvers. Here they are simply true.
  std::set<Term> laws_;
  std::set<const Symbol*> unknown_symbols_;
  std::map<std::pair<Term, bool>, Id> formulas_;
  /// Nothing for those that are not encodable.
  std::map<Term, std::optional<Id>> atoms_;
  std::map<Term, std::optional<Valued>> values_;
  std::map<Term, Valued> variables_;
  std::map<Term, Valued> arguments_;
  std::map<Term, Valued> units_;
  std::map<Term, Term> subjects_;
  std::map<Term, bool> has_places_;
};

}  // namespace assay::proof::digits
