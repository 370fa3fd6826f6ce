#include <assay/language/recursion.hpp>
#include <assay/properties/check/stage.hpp>
#include <assay/properties/tuning.hpp>

#include <algorithm>

namespace assay {
namespace {

bool is_searched(const Rules& rules) {
  switch (rules.kind) {
    case RulesKind::game: return !rules.system;
    case RulesKind::partisan_game:
    case RulesKind::loopy_game:
    case RulesKind::puzzle: return true;
    case RulesKind::process: break;
  }
  return false;
}

/// The model keeps canonical forms, and how they compare and add.
bool has_game_values(const Claim& claim, const Dependencies& dependencies) {
  bool found = false;
  const auto look_at = [&](const Expr& node) { found = found || node.type.kind == Type::Kind::game_value; };
  for (const Binder& binder : claim.binders.variables) {
    for (const Expr& operand : binder.operands) for_each_node(operand, look_at);
  }
  if (claim.binders.where) for_each_node(*claim.binders.where, look_at);
  for_each_node(claim.body, look_at);
  for (const Function* function : dependencies.functions) for_each_node(function->body, look_at);
  for (const Rules* rules : dependencies.rules) for_each_node(*rules, look_at);
  return found;
}

bool remembers_values(const Claim& claim, const Dependencies& dependencies) {
  RecursionFinder finder;
  const auto is_remembered = [&](const Function* function) { return finder.is_recursive(*function); };
  return std::ranges::any_of(dependencies.functions, is_remembered) || has_game_values(claim, dependencies);
}

}  // namespace

bool Stage::gains_from_threads() const {
  // In a game on one number, each value needs those just before it.
  const auto is_lone_work = [](const Rules* rules) {
    const bool has_shared_store = rules->kind == RulesKind::game || rules->kind == RulesKind::partisan_game;
    return is_searched(*rules) && (!has_shared_store || rules->parameter_types == std::vector{Type::integer()});
  };
  return !has_externs() && !remembers_values(claim, dependencies) &&
         std::ranges::none_of(dependencies.rules, is_lone_work);
}

bool Stage::builds_on_earlier_cases() const {
  return has_externs() || remembers_values(claim, dependencies) ||
         std::ranges::any_of(dependencies.rules, [](const Rules* rules) { return is_searched(*rules); });
}

Limits Stage::limits(std::uint64_t work) const {
  const std::uint64_t allowed = options.work.value_or(work);
  const std::uint64_t depth = options.depth == Limits().depth
                                  ? std::clamp(allowed / tuning::work_per_open_call, tuning::least_depth, options.depth)
                                  : options.depth;
  return {allowed, options.memory, depth, deadline, options.cancel};
}

std::function<void(std::uint64_t)> Stage::progress(const std::string& name, std::optional<double> total) const {
  if (!options.progress) return {};
  return [this, name, total](std::uint64_t cases) { options.progress({claim.name, name, cases, total}); };
}

}  // namespace assay
