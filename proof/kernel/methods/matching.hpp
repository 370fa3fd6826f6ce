// Guessing where to use a statement. Any guess is sound, since a statement holds for all values of its variables.
#pragma once

#include <assay/proof/kernel/translation/statement.hpp>

namespace assay::proof {

/// Values for `variables` that make each pattern its target, as far as solving linear equations one by one finds them.
/// A variable that they leave open becomes its namesake among `fallbacks`, or 0.
Terms matched(const Terms& variables, const Terms& patterns, const Terms& targets, const Terms& fallbacks);

/// The arguments of two applications of one symbol, pair by pair; of applications inside both, their arguments instead.
void align(Term pattern, Term target, Terms& patterns, Terms& targets);

/// That each value is in the range of its variable.
Term in_range(Store& store, const Terms& variables, const Terms& values);

Term instance_of(const Statement& statement, const Terms& values);

/// The applications in a statement that fix the most of its variables, in the order of the text.
Terms triggers_of(const Statement& statement);

}  // namespace assay::proof
