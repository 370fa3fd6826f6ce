// The operators and built-in functions of lists.
#pragma once

#include <assay/proof/kernel/translation/binders.hpp>

namespace assay::proof {

Symbolic indexed(Translator& translator, const Symbolic& list, Term index, const Type& element_type);
Symbolic sliced(Translator& translator, const Symbolic& list, Term first, Term last);
Symbolic joined_lists(Store& store, const Symbolic& left, const Symbolic& right);
Term contains(Store& store, const Symbolic& list, const Symbolic& item);
Terms sorted_terms(Terms terms);
/// A call of a built-in function whose first argument is a list.
Symbolic list_function(Translator& translator, const Expr& call, Frame& frame);

}  // namespace assay::proof
