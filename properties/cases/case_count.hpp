// "Every case" is counted twice. This count shares no code with the enumerator: it uses closed forms wherever later
// ranges do not look at a variable, and sums by recursion elsewhere.
#pragma once

#include <assay/language/engine.hpp>

namespace assay {

/// The number of cases of size at most `bound`, before `where`. A range without a value has none.
/// Throws LimitReached when the budget runs out.
Integer count_cases(const Claim& claim, const Integer& bound, Engine& engine, Budget& budget);

}  // namespace assay
