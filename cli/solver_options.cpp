#include <assay/cli/solver_options.hpp>
#include <assay/cli/values.hpp>
#include <assay/core/text.hpp>
#include <assay/language/syntax/mistakes.hpp>
#include <assay/properties/solvers/solvers.hpp>

#include <algorithm>

namespace assay::cli {

Options SolverOptions::options() {
  return {
      {"--solver", "NAME=COMMAND", "The program that answers an extern; may be repeated",
       [this](const std::string& text) { take_solver(text); }, true},
      {"--solver-time", "TIME", "The longest wait for one answer; by default 10s",
       [this](const std::string& text) {
         timeout_ = parse_duration(text);
         flags_.push_back("--solver-time " + text);
       }},
  };
}

void SolverOptions::take_solver(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos || equals + 1 == text.size())
    throw InputError("expected NAME=COMMAND");
  if (!commands_.emplace(text.substr(0, equals), text.substr(equals + 1)).second) {
    throw InputError("that name already has a solver");
  }
  flags_.push_back("--solver " + shell_word(text));
}

std::shared_ptr<ExternSolvers> SolverOptions::bind(std::span<const std::shared_ptr<const Program>> programs) const {
  if (commands_.empty()) return nullptr;
  std::vector<std::string> declared;
  for (const std::shared_ptr<const Program>& program : programs) {
    for (const Extern& function : program->externs) declared.push_back(function.name);
  }
  const std::shared_ptr<Solvers> solvers = std::make_shared<Solvers>();
  for (const auto& [name, command] : commands_) {
    if (std::ranges::count(declared, name) == 0) {
      throw InputError(Span{}, "--solver: there is no `extern " + name + "`", advice_for_name(name, declared));
    }
    solvers->bind_command(name, command,
                          std::chrono::duration_cast<Clock::duration>(timeout_.value_or(default_solver_patience)));
  }
  return solvers;
}

}  // namespace assay::cli
