// The game of tokens, one round at a time.
#include <assay/core/assert.hpp>
#include <assay/oracles/costs.hpp>
#include <assay/oracles/systems/registry.hpp>

#include <algorithm>

namespace assay::oracles {
namespace {

class TokenTable final : public Simulator {
 public:
  explicit TokenTable(const Instance& start) : room_(start.parameters[0].list().size() * sizeof(Integer)) {
    stacks_.reserve(start.parameters[0].list().size());
    for (const Value& stack : start.parameters[0].list()) stacks_.push_back(stack.integer());
  }

  bool has_stopped(Budget& /*budget*/) const override { return first_broke() != stacks_.end(); }

  /// The richest player, the first in a tie, gives a token to each other player and discards one.
  bool step(Budget& budget) override {
    if (has_stopped(budget)) return false;
    const auto payer = std::max_element(stacks_.begin(), stacks_.end());
    budget.charge(stacks_.size() * pass_cost(*payer));
    for (auto other = stacks_.begin(); other != stacks_.end(); ++other) {
      if (other != payer) ++*other;
    }
    *payer -= stacks_.size();
    return true;
  }

  Value own_attribute(const Question& question, Budget& /*budget*/) const override {
    switch (attribute_as<TokensAttribute>(question.attribute).value()) {
      case TokensAttribute::loser: return first_broke() - stacks_.begin() + 1;
    }
    ASSAY_UNREACHABLE();
  }

  /// Only the richest player pays, so nobody goes broke before the largest stack is gone.
  Integer known_length() const override {
    if (first_broke() != stacks_.end()) return 0;
    return *std::max_element(stacks_.begin(), stacks_.end()) / stacks_.size();
  }

  bool in_same_state(const Simulator& other) const override {
    return stacks_ == static_cast<const TokenTable&>(other).stacks_;
  }

  std::unique_ptr<Simulator> copy() const override { return std::make_unique<TokenTable>(*this); }

  State state() const override {
    require_room(stacks_.size() * sizeof(Value));
    return {{"tokens", static_cast<std::size_t>(System::tokens), {Value(List(stacks_.begin(), stacks_.end()))}}, 0};
  }

 private:
  std::vector<Integer>::const_iterator first_broke() const {
    return std::find_if(stacks_.begin(), stacks_.end(), [](const Integer& stack) { return stack.sign() <= 0; });
  }

  Reservation room_;
  std::vector<Integer> stacks_;
};

class GameOfTokens final : public Process {
 public:
  void check(const List& parameters) const override {
    if (parameters[0].list().empty()) throw NoValue("`tokens` needs at least one stack");
  }

  bool is_about_the_end(Attribute attribute) const override { return attribute == Attribute::loser; }

  std::unique_ptr<Simulator> start(const Instance& instance, Budget& budget) const override {
    charge_pass(instance.parameters[0], budget);
    return std::make_unique<TokenTable>(instance);
  }
};

}  // namespace

std::unique_ptr<Process> game_of_tokens() { return std::make_unique<GameOfTokens>(); }

}  // namespace assay::oracles
