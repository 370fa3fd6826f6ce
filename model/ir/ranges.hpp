// The range analysis: an interval for each value, which removes the tests that cannot fire and picks cheaper divisions.
#pragma once

#include <assay/model/ir/code.hpp>

namespace assay::model::ir {

struct Inferred {
  /// Of the results that do not fail. It is exact for single values.
  Range range;
  bool may_overflow = false;
};

/// Of an operation on one or two words; one operand is given twice. The range also holds the nearest word to each
/// `exact_result`.
Inferred infer(Code code, Range left, Range right);

inline Range joined(Range a, Range b) { return {std::min(a.least, b.least), std::max(a.greatest, b.greatest)}; }

/// Sets each instruction's `range`, `may_fail` and `known`.
void infer_ranges(Procedure& procedure);

}  // namespace assay::model::ir
