// The proof methods. `derive` is trusted: whatever the step, its goals must imply its conclusion. `propose` only
// guesses.
#pragma once

#include <assay/proof/kernel/methods/derivation.hpp>

namespace assay::proof {

/// What the claim's hints and kind allow a search.
struct Latitude {
  /// From `by steps`.
  std::optional<std::size_t> depth;
  /// For the reference's tables.
  std::uint64_t work = 0;
};

/// The reference, with the work allowed, did not find what a method starts from. The message names that.
class MissingInput : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Tries a step with each of the measures in turn, and says whether its goals were closed.
using Attempt = std::function<bool(const Step& step, const std::vector<Measure>& measures)>;

struct Method {
  std::string_view name;
  /// For reports: "proved by induction on moves".
  std::string_view title;
  /// How many things it could prove something about; unset for a method that proves the claim itself.
  std::size_t (*count_subjects)(Derivation&) = nullptr;
  /// Varies `step`, which has the name and the subject, until an attempt succeeds.
  bool (*propose)(Derivation&, Step step, const Latitude&, const Attempt&) = nullptr;
  Derived (*derive)(Derivation&, const Step&) = nullptr;
};

// Each is in the file of its name.
extern const Method arithmetic_method;
extern const Method induction_method;
extern const Method recurrence_method;
extern const Method periodicity_method;
extern const Method invariant_method;
extern const Method termination_method;

/// Whether a step of the recurrence tries the claim's formula on more positions than the claim is about.
bool widens_the_claim(const Step& step);

/// Throws Inexpressible if there is none.
const Method& method_named(std::string_view name);

/// The element that a step names. Throws Inexpressible if there is none: plans are also read from certificates.
template <class Element>
Element named_by_step(const std::vector<Element>& elements, std::size_t index) {
  if (index >= elements.size()) throw Inexpressible("a step that does not fit the claim");
  return elements[index];
}

/// The depths to try for a formula, from `least` up.
std::vector<std::size_t> depths_for(Term formula, std::size_t least, const Latitude& latitude);

}  // namespace assay::proof
