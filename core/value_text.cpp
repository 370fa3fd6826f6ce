#include <assay/core/value_text.hpp>

namespace assay {
namespace {

constexpr int deepest_stored_list = 1000;
constexpr std::string_view number_characters = "-0123456789";

/// Lenient: `parse_value` accepts a result only if it prints as the very text that was read.
class ValueScanner {
 public:
  ValueScanner(std::string_view text, const RulesLookup& lookup) : rest_(text), lookup_(lookup) {}

  Value value(int depth) {
    if (depth > deepest_stored_list) return take(rest_.size()).empty();
    if (skip("[")) return values_until("]", depth);
    if (rest_.substr(0, 1).find_first_of(number_characters) == 0) return integer();
    const std::string_view word = rest_.substr(0, rest_.find_first_of("(,]"));
    if (word == "true" || word == "false") return take(word.size()) == "true";
    return position_or_state(depth);
  }

 private:
  bool skip(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  Integer integer() { return Integer::parse(take(rest_.find_first_not_of(number_characters))).value_or(0); }

  List values_until(std::string_view closing, int depth) {
    List values;
    if (skip(closing)) return values;
    do {
      values.push_back(value(depth + 1));
    } while (skip(", "));
    skip(closing);
    return values;
  }

  Value position_or_state(int depth) {
    Position position;
    RulesIdentity rules;
    // A user's game may be named `misere` too, and then a parameter follows.
    position.misere = rest_.substr(0, 8).find_first_of("-0123456789[)") != 7 && skip("misere(");
    while (!skip("sum([])")) {
      const std::string_view name = take(rest_.find_first_of("( "));
      rules = lookup_ ? lookup_(name) : RulesIdentity{std::hash<std::string_view>()(name)};
      skip("(");
      position.components.push_back({std::string(name), rules.id, values_until(")", depth)});
      if (!skip(" + ")) break;
    }
    if (position.misere) skip(")");
    if (position.components.empty()) return position;
    if (skip(".after(")) {
      const State state{position.components.front(), integer()};
      skip(")");
      return state;
    }
    return rules.is_position ? Value(position) : Value(State{position.components.front()});
  }

  std::string_view rest_;
  const RulesLookup& lookup_;
};

}  // namespace

std::optional<Value> parse_value(std::string_view text, const RulesLookup& lookup) {
  Value value = ValueScanner(text, lookup).value(0);
  if (value.str() != text) return std::nullopt;
  return value;
}

}  // namespace assay
