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

/// Each round discards a token, and before the last one all stacks are positive.
std::int64_t most_token_steps(std::span<const ir::Range> stacks, std::int64_t /*question*/) {
  std::int64_t tokens = 0;
  for (const ir::Range& stack : stacks) tokens += std::max<std::int64_t>(stack.greatest, 0);
  return tokens;
}

class TokensAdapter final : public batch::SystemAdapter {
 public:
  ir::Data construct(ir::Lowering& code, const ir::Data& parameters) const override {
    return {operands_from(code, parameters[0])};
  }

  ir::Datum attribute(ir::Lowering& code, const ir::Datum& state, Attribute attribute) const override {
    const std::optional<ProcessAttribute> common = attribute_as<ProcessAttribute>(attribute);
    if (!common) refuse_attribute();
    switch (*common) {
      case ProcessAttribute::ends: return ir::Datum::word(code.constant(1));
      case ProcessAttribute::steps: return ir::Datum::word(steps(code, state));
      case ProcessAttribute::stopped: return ir::Datum::word(code.is(steps(code, state), 0));
      case ProcessAttribute::final:
      case ProcessAttribute::preperiod:
      case ProcessAttribute::period:
      case ProcessAttribute::after: break;
    }
    refuse_attribute();
  }

 private:
  ir::Id steps(ir::Lowering& code, const ir::Datum& state) const {
    std::vector<ir::Id> stacks = ir::words_in(state.items[0].items);
    for (ir::Id& stack : stacks) stack = required(code, stack, {-Word::greatest, max_word_stack});
    return code.look_up(steps_, stacks);
  }

  batch::FormulaKernel<token_steps_in_lane> steps_{tokens_path, most_token_steps};
};

}  // namespace

SystemModel make_tokens_model(Machine& machine) {
  return {std::make_unique<TokensEvaluator>(machine), std::make_shared<TokensAdapter>()};
}

}  // namespace assay::model
