// Arithmetic and the built-in functions of integers. What is not a polynomial or a division is a symbol with laws.
#pragma once

#include <assay/proof/kernel/translation/translator.hpp>

namespace assay::proof {

Term power(Translator& translator, Term base, Term exponent);
/// `op` is `/`, `//` or `%`.
Term divided(Translator& translator, Op op, Term dividend, Term divisor);
/// A built-in function of the integers `x`.
Term number_function(Translator& translator, Builtin builtin, const Terms& x);
/// Of two integers from 0 up.
Term nim_added(Translator& translator, Term left, Term right);

}  // namespace assay::proof
