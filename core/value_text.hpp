// The inverse of Value::str, for stored values. It evaluates nothing.
#pragma once

#include <assay/core/value.hpp>

#include <functional>
#include <optional>
#include <string_view>

namespace assay {

/// What the text of a position or state does not tell.
struct RulesIdentity {
  std::size_t id = 0;
  bool is_position = true;
};

using RulesLookup = std::function<RulesIdentity(std::string_view name)>;

/// Nothing unless `text` is exactly what `str` gives for some value. Without `lookup`, positions and states are fit
/// only to be printed and compared: no engine can take them.
std::optional<Value> parse_value(std::string_view text, const RulesLookup& lookup = {});

}  // namespace assay
