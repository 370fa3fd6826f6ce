#pragma once

#include <assay/core/errors.hpp>
#include <assay/language/syntax/syntax.hpp>

namespace assay {

/// After so many faults the rest of the input is not looked at.
inline constexpr std::size_t max_diagnostics = 30;

/// Adds each fault to `faults`, and goes on at the next declaration.
std::vector<syntax::Declaration> parse_file(const std::shared_ptr<const Source>& source,
                                            std::vector<Diagnostic>& faults);

/// An expression and its binders, which may be null, as a claim. Throws InputError.
syntax::Declaration parse_query(const std::shared_ptr<const Source>& expression,
                                const std::shared_ptr<const Source>& binders);

}  // namespace assay
