// The hints that may follow `by`. What they mean is the prover's business.
#pragma once

#include <array>
#include <string_view>

namespace assay {

/// `by induction on EXPR, …`, `by steps NUMBER`, `by residues NUMBER` and `by effort NUMBER`; and for the checker,
/// `by bound B`.
inline constexpr std::array<std::string_view, 5> hint_methods = {"induction", "steps", "residues", "effort", "bound"};

/// The greatest NUMBER of a hint.
inline constexpr int max_hint_number = 1000;

}  // namespace assay
