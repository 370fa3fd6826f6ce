// Differential testing of one probe set: runs a case on the reference and on each route of the model, and compares the
// values. Where the reference runs out of work, the routes are compared with each other and held to the local laws,
// which cost a few steps or moves at any size.
#pragma once

#include <assay/properties/cases/case.hpp>
#include <assay/properties/check.hpp>
#include <assay/properties/crosscheck/parts.hpp>

namespace assay::crosschecks {

/// What each engine may spend on one probe.
struct ProbeLimits {
  Limits reference;
  Limits model;
  /// Whether, past the reference's reach, the routes are held to the local laws and to each other.
  bool by_laws = false;
};

class Comparer {
 public:
  Comparer(ProbeSet probe_set, const CheckOptions& options);

  /// Its binders are the probe set's.
  const Claim& query() const { return *program_->claims[0]; }
  Engine& reference() { return *reference_; }

  /// `holds` if all agree, `skipped` if too little could be compared, or `inconsistent`. Throws only Interrupted.
  Outcome compare(std::span<const Value> frame, const ProbeLimits& allowed);
  /// What the last inconsistent case showed.
  const Counterexample& difference() const { return difference_; }
  /// The same case again, with its probe cut down to the innermost expression that still differs.
  Outcome narrow(const Outcome& outcome, std::span<const Value> frame, const ProbeLimits& allowed);
  /// All the work so far.
  std::uint64_t work() const { return work_; }

 private:
  struct Side {
    /// Nothing for the reference.
    std::optional<Route> route;
    Engine* engine = nullptr;
    const Expr* expr = nullptr;
    /// Whether it ran out of work earlier in this case, so that it is given little for the rest.
    bool* exhausted = nullptr;
  };
  struct Reply {
    enum class Kind { value, no_value, out_of_reach, crash };
    Kind kind = Kind::value;
    Value value;
    std::string message;
    std::uint64_t work = 0;
  };
  struct Model {
    Route route;
    std::unique_ptr<Engine> engine;
    bool exhausted = false;
  };

  Outcome compare_probe(const Expr& expr, const Expr* twin, std::span<const Value> frame, const ProbeLimits& allowed);
  Outcome compare_by_laws(const std::vector<Side>& models, std::span<const Value> frame, const ProbeLimits& allowed);
  Outcome compare_refusals(const std::pair<Side, Reply>& truth, const std::vector<Side>& models,
                           std::span<const Value> frame, const ProbeLimits& allowed);
  Reply ask(const Side& side, std::span<const Value> frame, Limits limits);
  Outcome differ(const std::vector<std::pair<Side, Reply>>& replies, std::span<const Value> frame);
  std::string command_for(const Side& side, std::span<const Value> frame) const;

  ProbeSet probe_set_;
  std::shared_ptr<const Program> program_;
  /// Each probe, and its twin or null.
  std::vector<std::pair<const Expr*, const Expr*>> probes_;
  std::unique_ptr<Engine> reference_;
  bool reference_exhausted_ = false;
  std::vector<Model> models_;
  Counterexample difference_;
  const Expr* differing_ = nullptr;
  std::uint64_t work_ = 0;
};

}  // namespace assay::crosschecks
