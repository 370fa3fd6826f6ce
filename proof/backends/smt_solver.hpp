// Z3 or cvc5 as a decider, in a child process so that a crash or a runaway costs only one question. Only a reply that
// is exactly `unsat` proves anything.
#pragma once

#include <assay/core/budget.hpp>
#include <assay/core/process.hpp>
#include <assay/proof/backends/decider.hpp>
#include <assay/proof/kernel/terms/script.hpp>

#include <memory>

namespace assay::proof {

enum class SmtProgram { z3, cvc5 };

struct SmtOptions {
  SmtProgram which = SmtProgram::z3;
  /// Stands in for its program on PATH.
  std::string program;
  std::optional<Clock::time_point> deadline;
  /// How long an SMT solver may stay silent without using the processor.
  std::chrono::milliseconds patience = std::chrono::seconds(10);
  const CancelFlag* cancel = nullptr;
};

/// Starts its process at the first question, and keeps it for the next. Throws DeciderFault and Interrupted.
class SmtSolver final : public Decider {
 public:
  explicit SmtSolver(SmtOptions options);

  bool accepts(Term /*formula*/) const override { return true; }
  Answer decide(Term formula, std::uint64_t effort) override;
  const std::string& version() override;

 private:
  void start();
  Answer ask_z3(const Script& script, std::uint64_t effort);
  Answer ask_cvc5(const Script& script, std::uint64_t effort);
  Answer answer_to(const std::string& question, const Script& script, std::uint64_t effort);
  /// What it prints for these commands; nothing if it used more processor time than `effort` can explain.
  std::optional<std::string> reply_to(const std::string& commands, std::uint64_t effort);
  [[noreturn]] void fail(const std::string& cause);

  SmtOptions options_;
  std::string name_;
  std::string version_;
  std::unique_ptr<ChildProcess> child_;
  std::uint64_t exchanges_ = 0;
  std::uint64_t effort_so_far_ = 0;
};

}  // namespace assay::proof
