// Values for the variables of a formula: small ones to try, and those of a decider's model.
#pragma once

#include <assay/proof/kernel/translation/symbolic.hpp>

namespace assay::proof {

/// The tuples of numbers from 0 up in an order that starts with the small ones.
std::vector<Integer> small_tuple(std::size_t index, std::size_t places);

/// The value of `value` in a model of `formula`, with 0 for all that the model leaves open; nothing if it has none.
std::optional<Value> value_in(const Symbolic& value, Term formula, const std::vector<Integer>& model);

}  // namespace assay::proof
