// What the search for a proof found. A plan is only advice: the obligations that follow from any plan, once closed,
// prove the claim.
#pragma once

#include <assay/proof/kernel/terms/split.hpp>
#include <assay/proof/kernel/translation/statement.hpp>

namespace assay::proof {

/// Terms that fall lexicographically, such as {"x2", "total"}: see methods/measures.hpp.
using Measure = std::vector<std::string>;

/// One use of a method. It proves a fact for the later steps, or, as the last step, the claim.
struct Step {
  std::string method;
  /// Which of the applications that the method could be about.
  std::size_t subject = 0;
  /// The method's own choices.
  std::vector<std::size_t> choices;
  /// How often recursions are unfolded.
  std::size_t depth = 0;
  Measure measure;
  /// One for each of its goals.
  std::vector<Split> splits;
};

struct Proof {
  const Claim* claim = nullptr;
  Finite finite = Finite::as_ranges;
  /// The steps for each part of the claim. With no parts, the reference runs every case.
  std::vector<std::vector<Step>> parts;
  /// A case of the claim, to show that it has one.
  List witness;

  bool by_exhaustion() const { return parts.empty(); }
};

/// The proofs of a claim's lemmas.
using Lemmas = std::vector<const Proof*>;

}  // namespace assay::proof
