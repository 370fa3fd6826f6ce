// MONA as a decider on digits, in a child process for each question: it aborts on large automata, and counts no work.
// Only the reply `Formula is valid` proves anything, since it exits with 0 on any formula.
#pragma once

#include <assay/core/budget.hpp>
#include <assay/proof/backends/decider.hpp>

#include <optional>

namespace assay::proof {

struct MonaOptions {
  /// Stands in for `mona` on PATH.
  std::string program;
  std::optional<Clock::time_point> deadline;
  /// How long it may stay silent without using the processor.
  std::chrono::milliseconds patience = std::chrono::seconds(10);
  const CancelFlag* cancel = nullptr;
};

/// An SMT solver may yet close what this leaves open, so a fault of MONA's is kept and not thrown. It gives no model.
class Mona final : public Decider {
 public:
  explicit Mona(MonaOptions options) : options_(std::move(options)) {}

  bool accepts(Term /*formula*/) const override { return true; }
  Answer decide(Term formula, std::uint64_t effort) override;
  const std::string& version() override { return name_; }
  /// Why the last question had no answer, if that is MONA's doing. It is then forgotten.
  std::string take_fault();

  /// What MONA prints for a script. Throws DeciderFault.
  std::string reply_to(const std::string& script) const;

 private:
  MonaOptions options_;
  std::string name_ = "mona";
  std::string fault_;
};

}  // namespace assay::proof
