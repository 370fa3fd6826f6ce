// From a goal to a relation on digits. Addition, order and the digital functions of one numeration are decidable
// together, with any quantifiers (Büchi; Bruyère for the other numerations).
//
// Where the language gives a digital function no value, it has one here that obeys its laws: a negative number or place
// counts as 0. Any other function is a free variable wherever its arguments are free. A comparison that is still not
// encodable is taken for whichever truth makes the goal harder.
//
// One theorem is trusted. Where places grow by the root r of x^2 = t x + 1, floor(n r) is n - 1 with a 0 appended to
// its digits, plus t, for n >= 1.
#pragma once

#include <assay/proof/kernel/digits/relations.hpp>
#include <assay/proof/kernel/terms/term.hpp>

#include <memory>

namespace assay::proof::digits {

struct Encoding {
  explicit Encoding(Numeration numeration) : relations(numeration) {}

  Relations relations;
  /// If it holds for all values of its free tracks, the goal is valid.
  Id goal = 0;
  /// The same without free tracks.
  Id closed_goal = 0;
  /// Whether the converse holds too.
  bool is_exact = true;
  /// The applications that have become free variables.
  std::size_t unknowns = 0;

  struct Variable {
    Linear value;
    /// Its value is then the place of the only 1 in that.
    bool is_place = false;
  };
  /// The goal's own, in order.
  std::vector<Variable> variables;

  /// The variables' values; a track that is not given is 0.
  std::vector<Integer> model_at(const std::map<Track, Digits>& tracks) const;
};

/// Null if it would be too large.
std::unique_ptr<Encoding> encode(Term goal);

}  // namespace assay::proof::digits
