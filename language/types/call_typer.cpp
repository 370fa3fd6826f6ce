#include <assay/core/text.hpp>
#include <assay/language/syntax/mistakes.hpp>
#include <assay/language/types/expression_typer.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace assay {
namespace {

void require_arguments(const syntax::Node& node, std::size_t given, std::size_t wanted, std::string advice = "") {
  if (given == wanted) return;
  throw InputError(
      node.span,
      fmt::format("`{}` takes {} argument{}, but has {}", node.name.text, wanted, wanted == 1 ? "" : "s", given),
      std::move(advice));
}

void require_arguments(const syntax::Node& node, const std::vector<std::string>& names) {
  require_arguments(node, node.operands.size(), names.size(),
                    fmt::format("the form is `{}({})`", node.name.text, joined(names, ", ")));
}

// The element type for a letter of a built-in's signature.
Type scalar_for(char letter) {
  switch (std::tolower(letter)) {
    case 'i': return Type::integer();
    case 'b': return Type::boolean();
    case 'p': return {Type::Kind::position};
    default: return {};
  }
}

Builtin overload_for(Builtin named, const std::vector<Expr>& arguments) {
  if (arguments.size() != 1) return named;
  if (named == Builtin::min) return Builtin::min_of;
  if (named == Builtin::max) return Builtin::max_of;
  return named == Builtin::sum && arguments[0].type.kind == Type::Kind::position ? Builtin::sum_of_games : named;
}

std::optional<std::size_t> readable_parameter(const Rules& rules, const std::string& name) {
  const auto found = std::ranges::find(rules.parameter_names, name);
  const std::size_t index = static_cast<std::size_t>(found - rules.parameter_names.begin());
  if (found == rules.parameter_names.end()) return std::nullopt;
  if (rules.system && !signature_of(*rules.system).parameters[index].readable) return std::nullopt;
  return index;
}

bool has_attribute(const Type& subject, const AttributeSignature& attribute) {
  if (subject.is(Type::Kind::nothing)) return true;
  return subject.is(attribute.of) &&
         (!attribute.only || std::ranges::count(subject.rules, static_cast<std::size_t>(*attribute.only)) > 0);
}

}  // namespace

const Symbol* ExpressionTyper::definition(const syntax::Name& name) const {
  const Symbol* symbol = scope_.find(name.text) == nullptr ? module_.find_definition(name) : nullptr;
  if (symbol != nullptr && symbol->declaration.broken) throw AlreadyReported();
  return symbol;
}

const DataTable* ExpressionTyper::table_named(const Node& node) const {
  const Symbol* symbol = node.op == Op::variable ? definition(node.name) : nullptr;
  return symbol == nullptr ? nullptr : symbol->table;
}

void ExpressionTyper::refuse_name(const syntax::Name& name) const {
  if (module_.incomplete) throw AlreadyReported();
  std::vector<std::string> known = module_.definition_names();
  for (const Scope::Local& local : scope_.locals()) known.insert(known.begin(), local.name);
  for (const SystemSignature& system : system_signatures()) known.emplace_back(system.name);
  for (const BuiltinSignature& builtin : builtin_signatures()) known.emplace_back(builtin.name);
  known.insert(known.end(), {"lists", "multisets", "partitions", "subsets"});
  if (std::ranges::count(known, name.text) > 0) {
    throw InputError(name.span, fmt::format("`{}` needs its arguments", name.text),
                     fmt::format("write `{}(…)`", name.text));
  }
  std::string advice = advice_for_name(name.text, known);
  if (std::ranges::count(attribute_signatures(), name.text, &AttributeSignature::name) > 0) {
    advice = fmt::format("an attribute follows its subject: `x.{}`", name.text);
  }
  throw InputError(
      name.span, fmt::format("`{}` is not defined", abridged(name.text, 60)),
      advice.empty() ? "bind a variable with `for` or `let`; define anything else, or import its file" : advice);
}

Expr ExpressionTyper::name(const Node& node) {
  if (const Scope::Local* local = scope_.find(node.name.text)) {
    return {.op = Op::variable, .type = local->type, .slot = local->slot, .name = local->name};
  }
  const Symbol* symbol = definition(node.name);
  if (symbol == nullptr || !symbol->declaration.parameters.empty()) refuse_name(node.name);
  return call_symbol(node, *symbol);
}

Expr ExpressionTyper::call(const Node& node) {
  const std::string& called = node.name.text;
  if (scope_.find(called) != nullptr) {
    throw InputError(node.name.span, fmt::format("`{}` is a variable, not a function", called),
                     fmt::format("a product is `{0} * (…)`, and an element is `{0}[…]`", called));
  }
  if (const Symbol* symbol = definition(node.name)) return call_symbol(node, *symbol);
  for (const SystemSignature& system : system_signatures()) {
    if (system.name == called)
      return construct(node, inference_.program().rules[static_cast<std::size_t>(system.system)]);
  }
  const auto builtin = std::ranges::find(builtin_signatures(), called, &BuiltinSignature::name);
  if (builtin != builtin_signatures().end()) return call_builtin(node, *builtin);
  std::optional<Binder> binder = generator(node);
  if (!binder) refuse_name(node.name);
  if (binder->unbounded) {
    throw InputError(node.span, "only a claim's variable can range over endlessly many lists",
                     fmt::format("write `{}(n, lo..hi)`", called));
  }
  // As a value, it is the list of all that it generates.
  binder->slot = scope_.reserve(1);
  binder->name = called;
  Expr all{.op = Op::comprehension, .type = binder->type.list()};
  all.operands.push_back(
      {.op = Op::variable, .type = binder->type, .span = node.span, .slot = binder->slot, .name = called});
  all.binders = std::make_shared<const Binders>(Binders{{std::move(*binder)}});
  return all;
}

Expr ExpressionTyper::call_symbol(const Node& node, const Symbol& symbol) {
  if (symbol.table != nullptr) {
    throw InputError(node.span, fmt::format("`{}` is a table", node.name.text),
                     fmt::format("read it as `{0}[i]` or `{0}.indices`", node.name.text));
  }
  if (symbol.rules != nullptr) return construct(node, *symbol.rules);
  std::vector<std::string> names;
  names.reserve(symbol.declaration.parameters.size());
  for (const syntax::Name& parameter : symbol.declaration.parameters) names.push_back(parameter.text);
  require_arguments(node, names);
  Expr expr = with_typed_operands(node);
  if (symbol.external != nullptr) {
    for (Expr& argument : expr.operands) {
      if (!argument.type.pending) fit(argument, argument.type.is_list() ? Type::integers() : Type::integer());
    }
    return {.op = Op::extern_call,
            .type = Type::integer(),
            .operands = std::move(expr.operands),
            .external = symbol.external};
  }
  std::vector<Type> types;
  types.reserve(expr.operands.size());
  for (const Expr& argument : expr.operands) types.push_back(argument.type);
  const Inference::Call instance = inference_.call(symbol, std::move(types), node.span);
  return {.op = Op::call, .type = instance.result, .operands = std::move(expr.operands), .function = instance.function};
}

Expr ExpressionTyper::construct(const Node& node, const Rules& rules) {
  require_arguments(node, rules.parameter_names);
  Expr expr = with_typed_operands(node);
  for (std::size_t i = 0; i < expr.operands.size(); ++i) {
    Expr& argument = expr.operands[i];
    const Type given = inference_.resolved(argument.type);
    if (given.kind > Type::Kind::integer || given.depth > 1) {
      throw InputError(argument.span,
                       fmt::format("a parameter is an integer or a list of integers, but this is {}", given.str()));
    }
    fit(argument, inference_.parameter_type(rules, i));
  }
  const Type result{instance_kind(rules.kind), 0, {rules.id}};
  return {.op = Op::construct, .type = result, .operands = std::move(expr.operands), .rules = &rules};
}

Expr ExpressionTyper::call_builtin(const Node& node, const BuiltinSignature& named) {
  Expr expr = with_typed_operands(node);
  expr.op = Op::builtin;
  expr.builtin = overload_for(named.builtin, expr.operands);
  const BuiltinSignature& signature = signature_of(expr.builtin);
  const bool variadic = expr.builtin == Builtin::min || expr.builtin == Builtin::max;
  const std::string letters =
      variadic && !expr.operands.empty() ? std::string(expr.operands.size(), 'i') : std::string(signature.parameters);
  require_arguments(node, expr.operands.size(), letters.size(), letters == "I" ? "give it one list: `[a, b, …]`" : "");
  std::map<int, Type> elements;
  for (std::size_t i = 0; i < letters.size(); ++i) {
    Type& element = elements.try_emplace(std::tolower(letters[i]), scalar_for(letters[i])).first->second;
    element = std::isupper(letters[i]) != 0 ? fit(expr.operands[i], element.list()).element()
                                            : fit(expr.operands[i], element);
  }
  const Type element = elements.try_emplace(std::tolower(signature.result), scalar_for(signature.result)).first->second;
  expr.type = std::isupper(signature.result) != 0 ? element.list() : element;
  // It may yet be a sum of games.
  if (expr.builtin == Builtin::sum && expr.operands[0].type.pending == Inference::undecided().pending)
    expr.type = Inference::undecided();
  return expr;
}

std::optional<Type> ExpressionTyper::parameter_of(const Type& subject, const syntax::Name& name, bool hides_attribute) {
  if (subject.is_list()) return std::nullopt;
  const std::deque<Rules>& all_rules = inference_.program().rules;
  const auto has_it = [&](const Rules& rules) { return readable_parameter(rules, name.text).has_value(); };
  if (subject.kind == Type::Kind::nothing && std::ranges::any_of(all_rules, has_it)) return subject;
  std::optional<Type> common;
  bool lacking = false;
  for (const std::size_t id : subject.rules) {
    const std::optional<std::size_t> index = readable_parameter(all_rules[id], name.text);
    lacking = lacking || !index;
    if (!index) continue;
    common = inference_.unify(common.value_or(Type()), inference_.parameter_type(all_rules[id], *index));
    if (!common)
      throw InputError(name.span, fmt::format("`.{}` may be an integer or a list here", name.text),
                       "rename one of the parameters");
  }
  if (common && lacking && hides_attribute) {
    throw InputError(name.span, fmt::format("`.{}` may be a parameter or an attribute here", name.text),
                     "rename the parameter");
  }
  return common;
}

void ExpressionTyper::refuse_attribute(const Type& subject, const syntax::Name& name) const {
  std::vector<std::string> known;
  for (const std::size_t id : subject.is_list() ? std::vector<std::size_t>() : subject.rules) {
    const Rules& rules = inference_.program().rules[id];
    std::ranges::copy_if(rules.parameter_names, std::back_inserter(known), [&](const std::string& parameter) {
      return readable_parameter(rules, parameter).has_value();
    });
  }
  for (const AttributeSignature& each : attribute_signatures()) {
    if (has_attribute(subject, each)) known.emplace_back(each.name);
  }
  std::string advice = advice_for_name(name.text, known);
  if (advice.empty() && !known.empty()) advice = "it has: " + joined(known, ", ");
  if (known.empty() && std::ranges::count(builtin_signatures(), name.text, &BuiltinSignature::name) > 0) {
    advice = fmt::format("write `{}(…)`", name.text);
  }
  throw InputError(name.span, fmt::format("{} has no attribute `{}`", subject.str(), abridged(name.text, 60)), advice);
}

Expr ExpressionTyper::attribute(const Node& node) {
  if (const DataTable* table = table_named(node.operands[0]);
      table != nullptr && node.name.text == "indices" && !node.called) {
    return {.op = Op::table_indices, .type = Type::integers(), .table = table};
  }
  Expr expr = with_typed_operands(node);
  Expr& subject = expr.operands[0];
  if (subject.op == Op::builtin && subject.builtin == Builtin::sum && subject.operands[0].type == Type().list()) {
    fit(subject, {Type::Kind::position});
  }
  const auto signature = std::ranges::find(attribute_signatures(), node.name.text, &AttributeSignature::name);
  const bool is_attribute = signature != attribute_signatures().end() && has_attribute(subject.type, *signature);
  const std::optional<Type> parameter = parameter_of(subject.type, node.name, is_attribute);
  if (!parameter && !is_attribute) refuse_attribute(subject.type, node.name);
  const bool could_be_either = parameter && is_attribute && subject.type.is(Type::Kind::nothing) && node.called;
  const bool is_parameter = parameter && !could_be_either;
  const bool takes_argument = !is_parameter && signature->takes_argument;
  if (node.called && !takes_argument) {
    throw InputError(node.name.span, fmt::format("`.{}` takes no arguments", node.name.text), "leave the brackets out");
  }
  if (is_parameter)
    return {.op = Op::parameter, .type = *parameter, .operands = std::move(expr.operands), .name = node.name.text};
  require_arguments(node, expr.operands.size() - 1, takes_argument ? 1 : 0);
  if (takes_argument) fit(expr.operands[1], Type::integer());
  expr.attribute = signature->attribute;
  switch (signature->result) {
    case AttributeSignature::Result::boolean: expr.type = Type::boolean(); break;
    case AttributeSignature::Result::integer: expr.type = Type::integer(); break;
    case AttributeSignature::Result::integers: expr.type = Type::integers(); break;
    case AttributeSignature::Result::successor: expr.type = inference_.successor_type(subject.type, true); break;
    case AttributeSignature::Result::successors:
      expr.type = inference_.successor_type(subject.type, false).list();
      break;
  }
  return expr;
}

}  // namespace assay
