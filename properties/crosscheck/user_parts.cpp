// Users' games and processes: every attribute, for parameters of every shape.
#include <assay/core/text.hpp>
#include <assay/properties/crosscheck/parts.hpp>
#include <assay/properties/crosscheck/tuning.hpp>

#include <fmt/core.h>

namespace assay::crosschecks {
namespace {

/// The parameters' own names, where no other name of a probe is hidden by them.
std::vector<std::string> variables_for(const Rules& rules) {
  std::vector<std::string> names;
  names.reserve(rules.parameter_names.size());
  for (const std::string& name : rules.parameter_names) {
    names.push_back(name == rules.name || name == "misere" || name == "lists" ? name + "_value" : name);
  }
  return names;
}

std::string binders_for(const Rules& rules) {
  const std::vector<std::string> names = variables_for(rules);
  std::vector<std::string> binders;
  for (std::size_t i = 0; i < names.size(); ++i) {
    binders.push_back(rules.parameter_types[i].is_list() ? fmt::format("{0}_length in 0..{1}, {0} in lists({0}_length)",
                                                                       names[i], tuning::longest_user_list)
                                                         : names[i] + " >= 0");
  }
  return joined(binders, ", ");
}

/// With `lowered`, each integer parameter is 3 less than its variable, since a process takes negative ones too.
std::string instance_of(const Rules& rules, bool lowered = false) {
  std::vector<std::string> arguments = variables_for(rules);
  for (std::size_t i = 0; lowered && i < arguments.size(); ++i) {
    if (!rules.parameter_types[i].is_list()) arguments[i] += " - 3";
  }
  return rules.name + "(" + joined(arguments, ", ") + ")";
}

}  // namespace

std::vector<CrosscheckPart> user_parts(const std::vector<std::string>& with) {
  const std::shared_ptr<const Program> program = load_query({"0", "", with});
  std::vector<CrosscheckPart> parts;
  for (const Rules* rules : program->own_rules) {
    const auto add = [&](const std::string& suffix, const std::string& title, std::vector<Probe> probes, bool main) {
      parts.push_back({.system = rules->name,
                       .name = rules->name + suffix,
                       .title = title,
                       .probe_set = {.binders = binders_for(*rules),
                                     .probes = std::move(probes),
                                     .with = with,
                                     .work = tuning::work_of_a_user_probe},
                       .bound = tuning::user_bound,
                       .extends = main,
                       .total_work = main ? tuning::work_of_a_user_part : tuning::work_of_a_user_part / 4,
                       .random_share = main ? 100U : 0U});
    };
    const std::string instance = instance_of(*rules);
    const std::string lowered = instance_of(*rules, true);
    switch (rules->kind) {
      case RulesKind::game:
        add("", "Every attribute, in normal and misère play", game_probes(instance), true);
        add("_sums", "The same for the sum of a position and itself", sum_probes(instance, instance), false);
        break;
      case RulesKind::process:
        add("", "Every attribute", process_probes(instance), true);
        if (lowered != instance) add("_negative", "The same from -3 up", process_probes(lowered), false);
        break;
    }
  }
  return parts;
}

}  // namespace assay::crosschecks
