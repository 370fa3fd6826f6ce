// Reads a nim-sum off a claim's formula, for Bouton's argument.
#pragma once

#include <assay/language/tree.hpp>

namespace assay::lean {

/// The terms of nested `xor`s and `nim_sum`s of written lists; the expression alone if it is neither.
std::vector<Expr> nim_terms_of(const Expr& expr);

/// The two sides of the first equation or inequality in a condition that has a nim-sum on one of them. A side that is 0
/// is left out, and so are both if there is no such comparison.
std::vector<Expr> nim_sides_in(const Expr& condition);

}  // namespace assay::lean
