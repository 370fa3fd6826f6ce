// The names and signatures of all that is built in. What they mean is each engine's own business.
#pragma once

#include <assay/language/type.hpp>

#include <span>
#include <string_view>
#include <variant>

namespace assay {

enum class Builtin {
  // Of integers. `min` and `max` take two or more.
  abs,
  min,
  max,
  gcd,
  lcm,
  isqrt,
  binomial,
  factorial,
  fibonacci,
  is_prime,
  popcount,
  bit_length,
  bit_and,
  bit_or,
  valuation,
  digits,
  from_digits,
  // Of lists. `min_of` and `max_of` are `min` and `max` of one list; `sorted` takes any elements, in Value's order.
  min_of,
  max_of,
  len,
  sum,
  product,
  sorted,
  reversed,
  first,
  last,
  all,
  any,
  mex,
  nim_sum,
  distinct,
  count,
  index_of,
  replace,
  // Of positions. `sum_of_games` is `sum` of a list of them.
  misere,
  sum_of_games,
};

/// Every attribute, as the tree and a Question name it. Nothing switches on this but the table of signatures: each
/// engine switches on the enum of the rules at hand, below. `.piles`, `.k` and `.stacks` are parameters instead.
enum class Attribute {
  losing,
  winning,
  terminal,
  grundy,
  remoteness,
  options,  // of every position
  ends,
  stopped,
  steps,
  final,
  preperiod,
  period,
  after,  // of every state
  players,
  seats,
  coins,
  coins_of,
  turn,
  passes,
  winner,   // of penny passing
  loser,    // of the game of tokens
  gm_move,  // of slow NIM
};

/// How play goes on from an instance of some rules.
enum class RulesKind { game, process };

/// What the instances of such rules are: positions or states.
Type::Kind instance_kind(RulesKind kind);

// The attributes that all rules of a kind have, and those that one built-in system adds.
enum class GameAttribute { losing, winning, terminal, grundy, remoteness, options };
enum class ProcessAttribute { ends, stopped, steps, final, preperiod, period, after };
enum class PenniesAttribute { players, seats, coins, coins_of, turn, passes, winner };
enum class TokensAttribute { loser };
enum class SlowNimAttribute { gm_move };

/// An attribute in the enum of the rules that have it.
using SpecificAttribute =
    std::variant<GameAttribute, ProcessAttribute, PenniesAttribute, TokensAttribute, SlowNimAttribute>;

/// The built-in systems. Each one's number is its index in every `Program::rules`.
enum class System : std::size_t { pennies, tokens, slow_nim };

struct SystemSignature {
  struct Parameter {
    std::string_view name;
    Type type;
    /// Whether `.name` reads it.
    bool readable = true;
  };
  System system;
  std::string_view name;
  Type::Kind kind;
  std::vector<Parameter> parameters;
  RulesKind rules_kind = RulesKind::process;
};

struct AttributeSignature {
  enum class Result { boolean, integer, integers, successor, successors };
  Attribute attribute;
  std::string_view name;
  /// A position or a state.
  Type::Kind of;
  Result result;
  /// The one system that has it, if not all do.
  std::optional<System> only;
  /// Whether it takes one integer.
  bool takes_argument = false;
  SpecificAttribute specific;
};

struct BuiltinSignature {
  Builtin builtin;
  std::string_view name;
  /// A letter for each: i integer, b boolean, p position, t any type, the same throughout; a capital is a list of it.
  std::string_view parameters;
  char result;
};

std::span<const SystemSignature> system_signatures();
std::span<const AttributeSignature> attribute_signatures();
std::span<const BuiltinSignature> builtin_signatures();

const SystemSignature& signature_of(System system);
const AttributeSignature& signature_of(Attribute attribute);
const BuiltinSignature& signature_of(Builtin builtin);

/// `attribute_as<GameAttribute>(attribute)`: nothing if it is not one of that enum.
template <class Specific>
std::optional<Specific> attribute_as(Attribute attribute) {
  const Specific* const found = std::get_if<Specific>(&signature_of(attribute).specific);
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

/// The way back.
Attribute flat_attribute(SpecificAttribute specific);

}  // namespace assay
