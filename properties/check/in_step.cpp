#include <assay/core/errors.hpp>
#include <assay/language/dependencies.hpp>
#include <assay/properties/check/in_step.hpp>

namespace assay {

void require_solvers_in_step(const Claim& claim, ExternSolvers* solvers, Evidence& evidence, Team* team) {
  if (solvers == nullptr) return;
  Outcome fault{.status = Status::no_value, .solver_failed = true};
  try {
    for (const Extern* function : dependencies_of(claim).externs) solvers->require_in_step(*function);
  } catch (const ExternFailure&) {
    fault = outcome_of_exception();
  }
  if (team != nullptr) {
    for (const std::string& message : team->exchange(fault.message)) {
      if (fault.message.empty()) fault.message = message;
    }
  }
  if (fault.message.empty()) return;
  if (evidence.findings.empty()) evidence.findings.push_back({{{}, fault}});
  for (Finding& finding : evidence.findings) {
    if (finding.event.outcome.status != Status::fails) continue;
    finding.event.outcome = fault;
    finding.example = {.values = finding.example.values, .command = finding.example.command};
    evidence.result.notes.clear();
    evidence.result.map.reset();
  }
}

}  // namespace assay
