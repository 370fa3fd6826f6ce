// Arithmetic and the built-in functions of integers. What is not a polynomial or a division is a symbol with laws.
#pragma once

#include <assay/proof/kernel/translation/translator.hpp>

namespace assay::proof {

/// A binary operator of integers.
Term arithmetic(Translator& translator, Op op, Term left, Term right);
Term number_function(Translator& translator, Builtin builtin, const Terms& arguments);
/// Of two integers from 0 up.
Term nim_added(Translator& translator, Term left, Term right);

}  // namespace assay::proof
