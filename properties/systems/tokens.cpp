#include <assay/core/assert.hpp>
#include <assay/properties/systems/registry.hpp>

namespace assay::systems {
namespace {

class TokensAdapter final : public Adapter {
 public:
  bool is_about_the_end(Attribute attribute) const override {
    switch (attribute_as<TokensAttribute>(attribute).value()) {
      case TokensAttribute::loser: return true;
    }
    ASSAY_UNREACHABLE();
  }

  void check_end(const LawContext& laws, const Value& start, const Value& end) const override {
    const Value loser = laws.model.ask(start, Attribute::loser);
    laws.require(loser == laws.reference.ask(end, Attribute::loser), "the loser is broke at the end");
  }

  std::string state_heading() const override { return "stacks"; }
  Value shown(const Value& state) const override { return state.state().instance.parameters[0]; }

  std::string result(const Respondent& engine, const Value& state) const override {
    return "player " + engine.ask(state, Attribute::loser).str() + " loses";
  }
};

}  // namespace

const Adapter& tokens_adapter() {
  static const TokensAdapter adapter;
  return adapter;
}

}  // namespace assay::systems
