// The words for a failed proof: the method that came closest, what it lacked, and what to try.
#pragma once

#include <assay/proof/backends/discharge.hpp>

namespace assay::proof {

struct Explanation {
  /// One short line, with no case in it.
  std::string summary;
  std::vector<std::string> notes;
};

/// How far one attempt got.
struct FailedAttempt {
  /// Nothing if the claim itself cannot be stated.
  std::optional<Method> method;
  Step step;
  /// Set if it got as far as goals. Those before `open` were closed.
  std::shared_ptr<Derivation> derivation;
  std::vector<Goal> goals;
  std::size_t open = 0;
  Discharge discharge;
  /// Or else one of these says what stopped it.
  std::optional<Inexpressible> obstacle;
  std::string missing_input;

  /// Values of the claim's variables, from the decider's model.
  std::vector<List> suspects() const;
  /// Whether the open goal is false as it stands, rather than hard, or short of laws for its symbols.
  bool is_disproved() const;
  /// A few words, for `--stats`.
  std::string outcome() const;
};

/// What the search was allowed, and so what a hint could add.
struct SearchRecord {
  bool thorough = false;
  std::size_t effort = 1;
  /// The most that any attempt unfolded.
  std::size_t depth = 0;
  bool ran_out = false;
};

Explanation explain(Reference& reference, const Claim& claim, const FailedAttempt& closest,
                    const SearchRecord& searched);
/// For a proof that would need the reference's word on a probable prime.
Explanation explain_assumption(const std::string& assumption);
/// For a failure that is no method's. The advice may be empty.
Explanation explain_plainly(const std::string& cause, const std::string& advice = "");

}  // namespace assay::proof
