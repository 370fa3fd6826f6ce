// What positions and states have in common: how they are built and read. A built-in system is its twin in the prelude.
#pragma once

#include <assay/proof/kernel/translation/translator.hpp>

namespace assay::proof {

Symbolic constructed(Translator& translator, const Rules& rules, Symbolics parameters, Use use);
/// `operands` are the subject and the attribute's argument.
Symbolic attribute_of(Translator& translator, const Expr& expr, const Symbolics& operands, bool in_prelude);
Symbolic parameter_of(Translator& translator, const Symbolic& subject, const Expr& expr);

/// The value of `read` on whichever variant applies, which alone has to have one.
Symbolic by_variant(Translator& translator, const Symbolic& subject, const Type& type,
                    const std::function<Symbolic(const Variant&)>& read);

/// The frame in which the rules of a component are read.
Frame frame_of(const Component& component);
/// What the rules of a built-in system lead to is that system again.
Symbolic reached_from(const Component& origin, Symbolic target);

/// What the reference says of a constant position or state; it plays a built-in system by the prelude.
std::optional<Term> known_attribute(Translator& translator, Variant subject, Attribute attribute);

}  // namespace assay::proof
