// Closing goals with a solver, within an allowance of effort, by a case split where one is needed.
#pragma once

#include <assay/proof/backends/smt_solver.hpp>
#include <assay/proof/kernel/methods/derivation.hpp>

namespace assay::proof {

/// In the units of `Answer::effort`.
struct Allowance {
  std::uint64_t per_question = 0;
  std::uint64_t in_all = 0;
  /// Of one goal.
  std::size_t cases = 0;
  /// From `by residues`.
  std::optional<std::size_t> modulus;
};

struct Discharge {
  Answer::Outcome outcome = Answer::Outcome::unknown;
  /// If valid: the split whose every case was closed.
  Split split;
  /// If falsified: a value for each variable of the formula.
  std::vector<Integer> model;
};

/// Remembers its answers. Throws SolverFault and Interrupted.
class Discharger {
 public:
  Discharger(Solver& solver, const Allowance& allowance) : solver_(solver), allowance_(allowance) {}

  Discharge operator()(Term formula);
  /// Counts work done elsewhere against the allowance.
  void charge(std::uint64_t effort) { spent_ += effort; }
  bool is_spent() const { return spent_ >= allowance_.in_all; }

 private:
  Discharge by_ladder(Term formula);
  Discharge by_cases(Term formula, Split split, std::uint64_t effort);

  Solver& solver_;
  Allowance allowance_;
  std::uint64_t spent_ = 0;
  std::map<std::string, Discharge> answers_;
};

/// The tuples of numbers from 0 up in an order that starts with the small ones.
std::vector<Integer> small_tuple(std::size_t index, std::size_t places);

/// The value of `value` in a model of `formula`, with 0 for all that the model leaves open; nothing if it has none.
std::optional<Value> value_in(const Symbolic& value, Term formula, const std::vector<Integer>& model);

}  // namespace assay::proof
