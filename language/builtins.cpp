// The one table of signatures. Each part is a `switch`, so that an enumerator without a row does not compile.
#include <assay/core/assert.hpp>
#include <assay/language/builtins.hpp>

#include <algorithm>

namespace assay {
namespace {

std::optional<SystemSignature> signature_row(System system) {
  const auto row = [&](std::string_view name, RulesKind kind, std::vector<SystemSignature::Parameter> parameters) {
    return SystemSignature{system, name, instance_kind(kind), std::move(parameters), kind};
  };
  switch (system) {
    case System::pennies: return row("pennies", RulesKind::process, {{"n", Type::integer(), false}});
    case System::tokens: return row("tokens", RulesKind::process, {{"stacks", Type::integers()}});
    case System::slow_nim:
      return row("slow_nim", RulesKind::game, {{"piles", Type::integers()}, {"k", Type::integer()}});
  }
  return std::nullopt;
}

/// The rules that have the attributes of one enum.
struct AttributeOwner {
  RulesKind kind;
  std::optional<System> system;
};

AttributeOwner owner_of(GameAttribute /*attribute*/) { return {RulesKind::game}; }
AttributeOwner owner_of(ProcessAttribute /*attribute*/) { return {RulesKind::process}; }
AttributeOwner owner_of(PenniesAttribute /*attribute*/) { return {RulesKind::process, System::pennies}; }
AttributeOwner owner_of(TokensAttribute /*attribute*/) { return {RulesKind::process, System::tokens}; }
AttributeOwner owner_of(SlowNimAttribute /*attribute*/) { return {RulesKind::game, System::slow_nim}; }

std::optional<AttributeSignature> signature_row(Attribute attribute) {
  using enum AttributeSignature::Result;
  constexpr bool with_argument = true;
  const auto row = [&](SpecificAttribute specific, std::string_view name, AttributeSignature::Result result,
                       bool takes_argument = false) {
    const AttributeOwner owner = std::visit([](auto each) { return owner_of(each); }, specific);
    return AttributeSignature{attribute,      name,    instance_kind(owner.kind), result, owner.system,
                              takes_argument, specific};
  };
  switch (attribute) {
    case Attribute::losing: return row(GameAttribute::losing, "losing", boolean);
    case Attribute::winning: return row(GameAttribute::winning, "winning", boolean);
    case Attribute::terminal: return row(GameAttribute::terminal, "terminal", boolean);
    case Attribute::grundy: return row(GameAttribute::grundy, "grundy", integer);
    case Attribute::remoteness: return row(GameAttribute::remoteness, "remoteness", integer);
    case Attribute::options: return row(GameAttribute::options, "options", successors);
    case Attribute::ends: return row(ProcessAttribute::ends, "ends", boolean);
    case Attribute::stopped: return row(ProcessAttribute::stopped, "stopped", boolean);
    case Attribute::steps: return row(ProcessAttribute::steps, "steps", integer);
    case Attribute::final: return row(ProcessAttribute::final, "final", successor);
    case Attribute::preperiod: return row(ProcessAttribute::preperiod, "preperiod", integer);
    case Attribute::period: return row(ProcessAttribute::period, "period", integer);
    case Attribute::after: return row(ProcessAttribute::after, "after", successor, with_argument);
    case Attribute::players: return row(PenniesAttribute::players, "players", integer);
    case Attribute::seats: return row(PenniesAttribute::seats, "seats", integers);
    case Attribute::coins: return row(PenniesAttribute::coins, "coins", integers);
    case Attribute::coins_of: return row(PenniesAttribute::coins_of, "coins_of", integer, with_argument);
    case Attribute::turn: return row(PenniesAttribute::turn, "turn", integer);
    case Attribute::passes: return row(PenniesAttribute::passes, "passes", integer);
    case Attribute::winner: return row(PenniesAttribute::winner, "winner", integer);
    case Attribute::loser: return row(TokensAttribute::loser, "loser", integer);
    case Attribute::gm_move: return row(SlowNimAttribute::gm_move, "gm_move", successor);
  }
  return std::nullopt;
}

std::optional<BuiltinSignature> signature_row(Builtin builtin) {
  const auto row = [&](std::string_view name, std::string_view parameters, char result) {
    return BuiltinSignature{builtin, name, parameters, result};
  };
  switch (builtin) {
    case Builtin::abs: return row("abs", "i", 'i');
    case Builtin::min: return row("min", "ii", 'i');
    case Builtin::max: return row("max", "ii", 'i');
    case Builtin::gcd: return row("gcd", "ii", 'i');
    case Builtin::lcm: return row("lcm", "ii", 'i');
    case Builtin::isqrt: return row("isqrt", "i", 'i');
    case Builtin::binomial: return row("binomial", "ii", 'i');
    case Builtin::factorial: return row("factorial", "i", 'i');
    case Builtin::fibonacci: return row("fibonacci", "i", 'i');
    case Builtin::is_prime: return row("is_prime", "i", 'b');
    case Builtin::popcount: return row("popcount", "i", 'i');
    case Builtin::bit_length: return row("bit_length", "i", 'i');
    case Builtin::bit_and: return row("bit_and", "ii", 'i');
    case Builtin::bit_or: return row("bit_or", "ii", 'i');
    case Builtin::valuation: return row("valuation", "ii", 'i');
    case Builtin::digits: return row("digits", "ii", 'I');
    case Builtin::from_digits: return row("from_digits", "Ii", 'i');
    case Builtin::min_of: return row("min", "I", 'i');
    case Builtin::max_of: return row("max", "I", 'i');
    case Builtin::len: return row("len", "T", 'i');
    case Builtin::sum: return row("sum", "I", 'i');
    case Builtin::product: return row("product", "I", 'i');
    case Builtin::sorted: return row("sorted", "T", 'T');
    case Builtin::reversed: return row("reversed", "T", 'T');
    case Builtin::first: return row("first", "T", 't');
    case Builtin::last: return row("last", "T", 't');
    case Builtin::all: return row("all", "B", 'b');
    case Builtin::any: return row("any", "B", 'b');
    case Builtin::mex: return row("mex", "I", 'i');
    case Builtin::nim_sum: return row("nim_sum", "I", 'i');
    case Builtin::distinct: return row("distinct", "T", 'T');
    case Builtin::count: return row("count", "B", 'i');
    case Builtin::index_of: return row("index_of", "Tt", 'i');
    case Builtin::replace: return row("replace", "Tit", 'T');
    case Builtin::misere: return row("misere", "p", 'p');
    case Builtin::sum_of_games: return row("sum", "P", 'p');
  }
  return std::nullopt;
}

/// Each enumerator's row, at its number.
template <class Enum, class Signature>
std::span<const Signature> signature_table() {
  static const std::vector<Signature> table = [] {
    std::vector<Signature> rows;
    while (std::optional<Signature> row = signature_row(static_cast<Enum>(rows.size())))
      rows.push_back(std::move(*row));
    return rows;
  }();
  return table;
}

}  // namespace

Type::Kind instance_kind(RulesKind kind) {
  switch (kind) {
    case RulesKind::game: return Type::Kind::position;
    case RulesKind::process: return Type::Kind::state;
  }
  ASSAY_UNREACHABLE();
}

std::span<const SystemSignature> system_signatures() { return signature_table<System, SystemSignature>(); }
std::span<const AttributeSignature> attribute_signatures() { return signature_table<Attribute, AttributeSignature>(); }
std::span<const BuiltinSignature> builtin_signatures() { return signature_table<Builtin, BuiltinSignature>(); }

const SystemSignature& signature_of(System system) { return system_signatures()[static_cast<std::size_t>(system)]; }
const AttributeSignature& signature_of(Attribute attribute) {
  return attribute_signatures()[static_cast<std::size_t>(attribute)];
}
const BuiltinSignature& signature_of(Builtin builtin) {
  return builtin_signatures()[static_cast<std::size_t>(builtin)];
}

Attribute flat_attribute(SpecificAttribute specific) {
  const auto found = std::ranges::find(attribute_signatures(), specific, &AttributeSignature::specific);
  ASSAY_ASSERT(found != attribute_signatures().end());
  return found->attribute;
}

}  // namespace assay
