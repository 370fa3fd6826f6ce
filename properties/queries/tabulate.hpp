// The cases of a query in order, for `table` and `discover`.
#pragma once

#include <assay/language/engine.hpp>

#include <functional>

namespace assay {

/// Calls `row` with the variables and the body's value for each case up to `bound` that meets the conditions, until
/// it returns false. Without a bound an unbounded query goes on until then. `limits` are those of one case. A NoValue
/// or LimitReached passes through, with its case at the front of the message.
void tabulate(const Claim& query, Engine& engine, const std::optional<Integer>& bound, const Limits& limits,
              const std::function<bool(std::span<const Value> variables, const Value& value)>& row);

}  // namespace assay
