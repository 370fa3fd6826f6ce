// What the expressions about positions and states have in common.
#pragma once

#include <assay/model/exact/compiler.hpp>

namespace assay::model {

/// The value of a construction whose parameters are in `instance`.
Word admitted(Word instance, const Expr& construction, Role role, Machine& machine);

/// The value of an attribute expression, reported to any observer.
Word ask(const Expr& expr, const Word& subject, const Word& argument, Machine& machine);

/// Within an attribute's subject, a negative position is an error even if all that stands in a move's target.
template <class Work>
Word without_abandoning(const Work& work) {
  try {
    return work();
  } catch (const NegativePosition& error) {
    throw NoValue(error.what(), error.span);
  }
}

}  // namespace assay::model
