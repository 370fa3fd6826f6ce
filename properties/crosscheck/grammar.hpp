// Grammar-based random testing: the way the cross-check writes expressions, games and processes. It writes text and not
// trees, so that a difference can be shown again with `assay eval`; the price is a parse for each text.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace assay::crosschecks {

/// For each symbol, the texts that `<symbol>` may become. A text may hold more symbols, and also:
///   `<3..9>`   a number in that range;
///   `<@name>`  a name that is new each time, but the same throughout one text;
///   `<symbol +name:kind>`  that symbol, in which `<kind>` may also become the new name.
/// Symbols in capitals may nest: at the depth limit they take their first text, which must lead to an end.
using Grammar = std::map<std::string, std::vector<std::string>, std::less<>>;

/// The same seed and stream give the same text on any machine.
std::string generate(const Grammar& grammar, std::string_view text, int depth, std::uint64_t seed,
                     std::uint64_t stream);

}  // namespace assay::crosschecks
