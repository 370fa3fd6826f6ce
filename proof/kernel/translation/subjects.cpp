#include <assay/proof/kernel/translation/calls.hpp>
#include <assay/proof/kernel/translation/games.hpp>
#include <assay/proof/kernel/translation/processes.hpp>
#include <assay/proof/kernel/translation/subjects.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace assay::proof {
namespace {

const Function* in_prelude(const Program& program, System system, std::string_view suffix) {
  const auto found = program.prelude.find(fmt::format("{}_{}", signature_of(system).name, suffix));
  return found == program.prelude.end() ? nullptr : found->second;
}

/// The prelude's `def` for an attribute of a built-in system, if it has one.
const Function* reader_of(const Program& program, const Variant& subject, std::string_view attribute) {
  if (subject.parts.size() != 1 || !subject.parts[0].system) return nullptr;
  return in_prelude(program, *subject.parts[0].system, attribute);
}

Symbolic read_by_prelude(Translator& translator, const Function& reader, const Variant& subject, Symbolics operands) {
  if (subject.misere && !reader.body.type.is_position()) throw Inexpressible("this attribute in misère play");
  operands[0] = only(translator.store(), subject.parts);
  const Symbolic result = reached_from(subject.parts[0], called(translator, reader, {std::move(operands), true}));
  return subject.misere ? in_misere_play(result) : result;
}

}  // namespace

Symbolic constructed(Translator& translator, const Rules& rules, Symbolics parameters, Use use) {
  if (rules.system) {
    const Function& twin = *in_prelude(translator.program(), *rules.system, "rules");
    Symbolic built = called(translator, twin, {std::move(parameters), true}, use);
    for (Variant& variant : built.variants) variant.parts[0].system = rules.system;
    return built;
  }
  const std::vector<Part> parts = {{.rules = &rules, .parameters = std::move(parameters)}};
  if (rules.is_game && use == Use::plain) translator.need(is_position(translator.store(), parts));
  return only(translator.store(), parts);
}

Symbolic attribute_of(Translator& translator, const Expr& expr, const Symbolics& operands, bool in_prelude) {
  const AttributeSignature& signature = signature_of(expr.attribute);
  return by_variant(translator, operands[0], expr.type, [&](const Variant& subject) {
    if (const Function* reader = in_prelude ? nullptr : reader_of(translator.program(), subject, signature.name)) {
      return read_by_prelude(translator, *reader, subject, operands);
    }
    if (signature.only) throw Inexpressible(fmt::format("`.{}` here", signature.name));
    if (signature.of == Type::Kind::position) return scalar(game_attribute(translator, subject, expr.attribute));
    return process_attribute(translator, subject.parts[0], expr.attribute, operands.back().term);
  });
}

Symbolic parameter_of(Translator& translator, const Symbolic& subject, const Expr& expr) {
  return by_variant(translator, subject, expr.type, [&](const Variant& variant) {
    if (variant.parts.size() == 1) {
      const Part& part = variant.parts[0];
      if (!part.rules) throw Inexpressible("the parameters of this state");
      if (part.system && expr.operands[0].type.rules.size() != 1) throw Inexpressible("a parameter of several rules");
      const std::vector<std::string>& names = part.rules->parameter_names;
      const auto name = std::ranges::find(names, expr.name);
      if (name != names.end()) return part.parameters[name - names.begin()];
    }
    translator.approximate = true;
    translator.need(translator.store().truth(false));
    return placeholder_of(translator.store(), expr.type);
  });
}

Symbolic by_variant(Translator& translator, const Symbolic& subject, const Type& type,
                    const std::function<Symbolic(const Variant&)>& read) {
  std::optional<Symbolic> result;
  for (const Variant& variant : subject.variants) {
    Symbolic value;
    translator.need(implies(variant.guard, translator.needs_of([&] { value = read(variant); })));
    result = result ? chosen(variant.guard, value, *result) : value;
  }
  return result ? *result : placeholder_of(translator.store(), type);
}

Frame frame_of(const Part& part) {
  Frame frame{part.parameters};
  frame.slots.resize(part.rules->slots);
  return frame;
}

Symbolic reached_from(const Part& origin, Symbolic target) {
  for (Variant& variant : target.variants) {
    for (Part& part : variant.parts) {
      if (origin.system && part.rules == origin.rules) part = {part.rules, origin.system, part.parameters};
    }
  }
  return target;
}

std::optional<Term> known_attribute(Translator& translator, Variant subject, Attribute attribute) {
  const AttributeSignature& signature = signature_of(attribute);
  Type type{signature.of};
  for (Part& part : subject.parts) {
    if (!part.rules) return std::nullopt;
    part.system.reset();
    type.rules.push_back(part.rules->id);
  }
  if (signature.of == Type::Kind::position && !is_position(translator.store(), subject.parts).is_true())
    return std::nullopt;
  const bool boolean = signature.result == AttributeSignature::Result::boolean;
  Expr question = operation(Op::attribute, {type}, boolean ? Type::boolean() : Type::integer());
  question.attribute = attribute;
  const std::optional<Value> answer =
      translator.known(question, {only(translator.store(), subject.parts, subject.misere)});
  return answer ? std::optional(symbolic(translator.store(), *answer).term) : std::nullopt;
}

}  // namespace assay::proof
