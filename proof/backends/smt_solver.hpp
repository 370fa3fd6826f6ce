// A conversation with Z3 or cvc5. Only a reply that is exactly `unsat` proves anything.
#pragma once

#include <assay/core/budget.hpp>
#include <assay/core/process.hpp>
#include <assay/proof/kernel/terms/script.hpp>

#include <memory>

namespace assay::proof {

/// The solver is missing, died, hung or said something that is no answer. The message is for the reader.
class SolverFault : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Brand { z3, cvc5 };

struct Answer {
  enum class Outcome { valid, falsified, unknown };
  Outcome outcome = Outcome::unknown;
  /// If falsified: a value for each of the script's variables.
  std::vector<Integer> model;
  /// In Z3's resource units, of which a few million take a second.
  std::uint64_t effort = 0;
};

struct SolverOptions {
  Brand brand = Brand::z3;
  /// Stands in for the brand's program on PATH.
  std::string program;
  std::optional<Clock::time_point> deadline;
  /// How long a solver may stay silent without using the processor.
  std::chrono::milliseconds patience = std::chrono::seconds(10);
  const CancelFlag* cancel = nullptr;
};

/// Starts its process at the first question, and keeps it for the next. Throws SolverFault and Interrupted.
class Solver {
 public:
  explicit Solver(SolverOptions options);

  Answer ask(const Script& script, std::uint64_t effort);
  /// "z3 4.8.12".
  const std::string& version();

 private:
  void start();
  Answer ask_z3(const Script& script, std::uint64_t effort);
  Answer ask_cvc5(const Script& script, std::uint64_t effort);
  Answer answer_to(const std::string& question, const Script& script, std::uint64_t effort);
  /// What it prints for these commands; nothing if it used more processor time than `effort` can explain.
  std::optional<std::string> reply_to(const std::string& commands, std::uint64_t effort);
  [[noreturn]] void fail(const std::string& cause);

  SolverOptions options_;
  std::string name_;
  std::string version_;
  std::unique_ptr<ChildProcess> child_;
  std::uint64_t exchanges_ = 0;
  std::uint64_t effort_so_far_ = 0;
};

}  // namespace assay::proof
