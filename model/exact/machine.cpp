#include <assay/core/assert.hpp>
#include <assay/model/exact/compiler.hpp>
#include <assay/model/exact/machine.hpp>
#include <assay/model/exact/rulebook.hpp>
#include <assay/model/exact/rules_evaluator.hpp>
#include <assay/model/games/games.hpp>
#include <assay/model/games/processes.hpp>
#include <assay/model/values/conversion.hpp>

#include <algorithm>

namespace assay::model {

Machine::Machine(const Program& source, Route route, ExternSolvers* outside, const std::shared_ptr<NimTables>& tables,
                 const std::shared_ptr<Turns>& turns)
    : program(source),
      solvers(outside),
      nim_route(route),
      nim_tables(tables),
      heap(turns),
      compiler(std::make_unique<Compiler>(*this)),
      systems(make_builtin_rules(heap, route, tables)),
      rulebook(std::make_unique<Rulebook>(*this)),
      games(std::make_unique<Games>(*this)),
      processes(std::make_unique<Processes>(*this)) {}

Machine::~Machine() = default;

Word Machine::answer(const Word& subject, Attribute attribute, const Word& argument) {
  const std::span<const Word> components = components_of(subject);
  if (components.size() != 1) return games->answer(subject, attribute);
  const Rules& rules = *components[0].cell().rules;
  if (rules.system) return systems[rules.id]->answer(subject, attribute, argument);
  switch (rules.kind) {
    case RulesKind::game: return games->answer(subject, attribute);
    case RulesKind::process: return processes->answer(subject, attribute, argument);
  }
  ASSAY_UNREACHABLE();
}

}  // namespace assay::model
