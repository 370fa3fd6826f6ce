// The game of tokens for the exact and the batch evaluator.
#include <assay/core/assert.hpp>
#include <assay/core/errors.hpp>
#include <assay/model/systems/registry.hpp>
#include <assay/model/systems/tokens.hpp>
#include <assay/model/systems/words.hpp>
#include <assay/model/values/arithmetic.hpp>
#include <assay/model/values/conversion.hpp>

#include <algorithm>

namespace assay::model {
namespace {

constexpr const char* tokens_path = "closed form for `tokens`";

class TokensEvaluator final : public SystemEvaluator {
 public:
  explicit TokensEvaluator(Machine& machine) : heap_(machine.heap), paths_(*machine.paths) {}

  void admit(const Word& instance) override {
    if (instance.items()[0].items().empty()) throw NoValue("tokens([]) needs at least one stack");
  }

  Word answer(const Word& state, Attribute attribute, const Word& argument) override {
    const std::span<const Word> stacks = state.items()[0].items();
    heap_.charge(stacks.size() / 2);
    Budget& budget = heap_.budget();
    if (!std::exchange(is_noted_, true)) paths_.used(tokens_path);
    const std::optional<ProcessAttribute> common = attribute_as<ProcessAttribute>(attribute);
    if (!common) return own_attribute(stacks, required_attribute<TokensAttribute>(state, attribute));
    switch (*common) {
      case ProcessAttribute::ends: return Word::boolean(true);
      case ProcessAttribute::stopped:
        return Word::boolean(std::ranges::any_of(stacks, [](const Word& x) { return x.is_zero() || x.is_negative(); }));
      case ProcessAttribute::steps: return steps(stacks);
      case ProcessAttribute::final:
        return sibling(state, {to_list(tokens_final(to_integers(stacks, heap_), budget), heap_)}, heap_);
      case ProcessAttribute::after:
        require_natural(argument, "the time");
        return sibling(state, {to_list(tokens_after(to_integers(stacks, heap_), to_integer(argument), budget), heap_)},
                       heap_);
      case ProcessAttribute::preperiod:
      case ProcessAttribute::period: refuse_fate(state, *common, true);
    }
    ASSAY_UNREACHABLE();
  }

 private:
  Word own_attribute(std::span<const Word> stacks, TokensAttribute attribute) {
    switch (attribute) {
      case TokensAttribute::loser:
        return heap_.integer(Integer(token_loser(to_integers(stacks, heap_), heap_.budget())));
    }
    ASSAY_UNREACHABLE();
  }

  Word steps(std::span<const Word> stacks) {
    if (narrow(stacks, Word::greatest, words_)) {
      if (const std::optional<std::int64_t> rounds = token_steps(words_, heap_.budget())) return heap_.integer(*rounds);
    }
    return heap_.integer(token_steps(to_integers(stacks, heap_), heap_.budget()));
  }

  Heap& heap_;
  PathLog& paths_;
  bool is_noted_ = false;
  std::vector<std::int64_t> words_;
};

static_assert(batch::most_system_operands <= max_word_players);

std::int64_t token_steps_in_lane(std::span<const std::int64_t> stacks, std::int64_t /*question*/) {
  return token_steps(stacks);
}

class TokensAdapter final : public batch::SystemAdapter {
 public:
  batch::Form construct(const std::vector<batch::Form>& parameters, batch::Lowering& /*lowering*/) const override {
    return instance_of(operands_from(parameters[0]));
  }

  batch::Form attribute(const batch::Form& state, Attribute attribute, batch::Lowering& lowering) const override {
    const std::optional<ProcessAttribute> common = attribute_as<ProcessAttribute>(attribute);
    if (!common) refuse_attribute();
    switch (*common) {
      case ProcessAttribute::ends: return {.term = lowering.terms.constant(1)};
      case ProcessAttribute::steps: return {.term = steps(state.terms(), lowering)};
      case ProcessAttribute::stopped: return {.term = lowering.terms.is_zero(steps(state.terms(), lowering))};
      case ProcessAttribute::final:
      case ProcessAttribute::preperiod:
      case ProcessAttribute::period:
      case ProcessAttribute::after: break;
    }
    refuse_attribute();
  }

  batch::Form parameter(const batch::Form& state, const std::string& name, batch::Terms& terms) const override {
    return name == "stacks" ? batch::Form::list(state.terms()) : SystemAdapter::parameter(state, name, terms);
  }

 private:
  batch::TermId steps(std::vector<batch::TermId> stacks, batch::Lowering& lowering) const {
    // Each round discards a token, and before the last one all stacks are positive.
    std::int64_t most_steps = 0;
    for (batch::TermId& stack : stacks) {
      stack = lowering.require(stack, -batch::saturation, max_word_stack);
      most_steps += std::max<std::int64_t>(lowering.terms.range(stack).greatest, 0);
    }
    return lowering.terms.call(steps_, stacks, {0, most_steps});
  }

  batch::FormulaKernel<token_steps_in_lane> steps_{tokens_path};
};

}  // namespace

SystemModel make_tokens_model(Machine& machine) {
  return {std::make_unique<TokensEvaluator>(machine), std::make_shared<TokensAdapter>()};
}

}  // namespace assay::model
