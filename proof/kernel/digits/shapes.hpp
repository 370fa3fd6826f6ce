// What the encoding must know of a formula's terms before it starts.
#pragma once

#include <assay/proof/kernel/digits/relations.hpp>
#include <assay/proof/kernel/terms/term.hpp>

#include <optional>
#include <set>

namespace assay::proof::digits {

/// The one in which an automaton computes this term's function, if it is a digital application that has one.
std::optional<Numeration> numeration_of(Term term);
/// The function of a term, if an automaton computes it in this numeration.
Digital function_of(Term term, Numeration numeration);
/// Nothing if no term of the formula needs one.
std::optional<Numeration> numeration_for(Term formula);

/// A length or a valuation. No automaton relates it to the number that it is of, but one does so for the number whose
/// only 1 is at that place.
bool gives_a_place(Digital function);
/// The variables that are better taken for places. Any choice is sound.
std::set<Term> place_variables(Term formula, Numeration numeration);

/// `constant` plus each term times its factor.
struct Combination {
  std::vector<std::pair<Term, Integer>> terms;
  Integer constant;

  Combination plus(const Combination& other, const Integer& weight) const;
};
Combination combination_of(Term term);
/// A minimum or a maximum.
bool is_extreme(Term term);
/// The ways to choose an operand of each of those in a sum, and in them in turn. It stops counting once they are too
/// many.
std::size_t count_extremes(Term term, std::size_t depth = 0);
/// A k for which the term is `radicand` times k^2.
std::optional<Combination> root_of_part(Term term, int radicand);

}  // namespace assay::proof::digits
