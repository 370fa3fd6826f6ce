#include <assay/core/assert.hpp>
#include <assay/model/exact/compiler.hpp>
#include <assay/model/exact/machine.hpp>
#include <assay/model/exact/rule_runner.hpp>
#include <assay/model/exact/rules_evaluator.hpp>

namespace assay::model {

Machine::Machine(const Program& source, ExternSolvers* outside, FastPaths& faster, const std::shared_ptr<Turns>& turns)
    : program(source),
      solvers(outside),
      fast_paths(faster),
      heap(turns),
      compiler(std::make_unique<Compiler>(*this)),
      runner(std::make_unique<RuleRunner>(*this)) {}

Machine::~Machine() = default;

Word Machine::answer(const Word& subject, Attribute attribute, const Word& argument) {
  const std::span<const Word> components = components_of(subject);
  if (components.size() != 1) return games->answer(subject, attribute, argument);
  const Rules& rules = *components[0].cell().rules;
  if (rules.system) return systems[rules.id]->answer(subject, attribute, argument);
  switch (rules.kind) {
    case RulesKind::game: return games->answer(subject, attribute, argument);
    case RulesKind::process: return processes->answer(subject, attribute, argument);
  }
  ASSAY_UNREACHABLE();
}

}  // namespace assay::model
