#include <assay/properties/check/stage.hpp>
#include <assay/properties/tuning.hpp>

#include <algorithm>

namespace assay {
namespace {

bool is_searched(const Rules& rules) {
  switch (rules.kind) {
    case RulesKind::game: return !rules.system;
    case RulesKind::process: break;
  }
  return false;
}

}  // namespace

bool Stage::needs_one_engine() const {
  return has_externs() ||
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
