#include <assay/core/errors.hpp>
#include <assay/properties/check/box_stage.hpp>
#include <assay/properties/check/case_map.hpp>
#include <assay/properties/check/examination.hpp>
#include <assay/properties/check/exhaustive_stages.hpp>
#include <assay/properties/check/explain.hpp>
#include <assay/properties/check/in_step.hpp>
#include <assay/properties/check/sampled_stages.hpp>
#include <assay/properties/records/storage.hpp>
#include <assay/properties/sweep/parallel.hpp>

#include <atomic>

namespace assay {
namespace {

class Examination {
 public:
  Examination(const Program& program, const Claim& claim, const CheckOptions& options, Prover& prover, const Duty& duty,
              Evidence& evidence)
      : program_(program),
        claim_(claim),
        options_(options),
        prover_(prover),
        duty_(duty),
        evidence_(evidence),
        bench_(program, claim, options) {}

  void run() {
    if (duty_.owned && !evidence_.reference) {
      stage(0.1, [&] { try_suspects(bench_, duty_.remembered, evidence_); });
      stage(0.2, [&] { run_first_cases(); });
      if (duty_.save && !interrupt_requested(options_.cancel)) duty_.save(evidence_);
    }
    // Under a clock the sweep takes whatever time the other stages leave.
    if (!options_.time) stage(1, [&] { run_sweep(); });
    if (is_open() && needs_boxes() && !ends_in_boxes()) stage(0.2, [&] { run_boxes(bench_, evidence_); });
    if (is_open() && !covers_all(evidence_, evidence_.model)) stage(0.3, [&] { add_random_cases(); });
    // An outside solver's answers count only once they are known to be in step.
    evidence_.tested = !options_.time && !interrupt_requested(options_.cancel) && bench_.dependencies().externs.empty();
    if (is_open() && options_.proof) stage(0.7, [&] { run_prover(); });
    if (options_.time) stage(ends_in_boxes() ? 0.3 : 1, [&] { run_sweep(); });
    if (is_open() && ends_in_boxes()) stage(1, [&] { run_boxes(bench_, evidence_); });
    if (!interrupt_requested(options_.cancel)) conclude();
  }

 private:
  bool is_open() const {
    return duty_.owned && evidence_.findings.empty() && !covers_all(evidence_, evidence_.reference);
  }

  /// A bound that can be reached leaves nothing out.
  bool needs_boxes() const {
    if (covers_all(evidence_, evidence_.model)) return false;
    return !options_.bound || (evidence_.finite && is_hopeless(evidence_, evidence_.size));
  }

  /// Where the sweep in order would never leave one edge of the domain, most of a clock's time goes to boxes.
  bool ends_in_boxes() const {
    return options_.time && evidence_.finite && is_hopeless(evidence_, evidence_.size) && has_boxes(claim_);
  }

  /// Runs a stage in its share of the time that is left.
  void stage(double share, const std::function<void()>& work) {
    if (duty_.deadline) {
      const Clock::time_point now = Clock::now();
      bench_.set_deadline(now + std::chrono::duration_cast<Clock::duration>((*duty_.deadline - now) * share));
    }
    try {
      work();
    } catch (const Interrupted&) {
      // What the stage established is in the evidence.
    }
    bench_.release_engines();
    bench_.add_applied_moves(evidence_);
  }

  /// The reference and the random cases each take one thread. Where all else is shared, they run at the same time.
  bool may_run_ahead() const {
    return options_.bound && !options_.time && !duty_.deadline && !evidence_.finite && !bench_.needs_one_engine();
  }

  void run_first_cases() {
    const bool has_spare_thread = may_run_ahead() && !options_.team && thread_count(options_.jobs) > 1;
    std::atomic<bool> is_settled = false;
    run_in_parallel(has_spare_thread ? 2 : 1, 2, [&](std::size_t task, unsigned /*worker*/) {
      if (task == 1) return run_random_ahead([&] { return !is_settled; });
      run_both_engines(bench_, duty_, evidence_);
      is_settled = !is_open();
    });
  }

  /// What it finds is used only if the stage's turn comes, so the report is the same as without it.
  void run_random_ahead(const std::function<bool()>& still_wanted) {
    CheckOptions silent = options_;
    silent.progress = nullptr;
    Workbench bench(program_, claim_, silent);
    try {
      run_random(bench, ahead_.emplace(), still_wanted);
    } catch (const Interrupted&) {
      ahead_.reset();
    } catch (const Inconsistency&) {
      ahead_.reset();
    }
  }

  void add_random_cases() {
    if (!ahead_) return run_random(bench_, evidence_);
    evidence_.result.random = ahead_->result.random;
    evidence_.random_skip_reason = ahead_->random_skip_reason;
    evidence_.findings = ahead_->findings;
  }

  void run_sweep() {
    if (Team* team = sweeping_team(options_)) {
      if (team->rank() == 1 && may_run_ahead()) run_random_ahead({});
      const std::vector<std::string> messages = team->exchange(duty_.owned ? store(evidence_)
                                                               : ahead_    ? store(*ahead_)
                                                                           : "");
      evidence_ = restore_evidence(messages.front());
      if (messages.size() > 1 && !messages[1].empty()) ahead_ = restore_evidence(messages[1]);
    }
    run_model(bench_, duty_, evidence_);
  }

  void run_prover() {
    if (options_.progress) options_.progress({claim_.name, "proof"});
    evidence_.result.notes = {"the search for a proof was cut short"};
    const ProofResult proof = prover_.prove(claim_);
    evidence_.result.notes.clear();
    if (proof.proved) {
      evidence_.proof = ProofSummary{proof.method, proof.obligations, proof.solvers};
      return;
    }
    try_suspects(bench_, proof.suspects, evidence_);
    if (!evidence_.findings.empty()) return;
    evidence_.result.notes = claim_.kind == ClaimKind::theorem ? proof.notes : std::vector{proof.summary};
  }

  void conclude() {
    bench_.set_deadline(std::nullopt);
    note_swept_range(bench_, evidence_);
    require_solvers_in_step(claim_, options_.solvers.get(), evidence_);
    const Verdict verdict = decide(evidence_).verdict;
    if (verdict == Verdict::refuted && claim_.kind != ClaimKind::erratum) evidence_.result.notes = likely_slips(claim_);
    if (verdict == Verdict::refuted && options_.maps) {
      evidence_.result.map =
          map_cases(claim_, bench_.new_model(bench_.exhaustive_route()), bench_.limits(budgets::sweep));
    }
    // A proved erratum is a failure, which `verify` must not turn into a pass.
    if (verdict == Verdict::proved && claim_.kind != ClaimKind::erratum && options_.certificates && duty_.owned) {
      prover_.write_certificate(claim_, *options_.certificates);
    } else if (options_.certificates && duty_.owned) {
      const bool is_settled = !evidence_.findings.empty() || covers_all(evidence_, evidence_.reference);
      prover_.retire_certificate(claim_, *options_.certificates, is_settled);
    }
    evidence_.finished = true;
  }

  const Program& program_;
  const Claim& claim_;
  const CheckOptions& options_;
  Prover& prover_;
  const Duty& duty_;
  Evidence& evidence_;
  Workbench bench_;
  /// Of the random stage alone, if it ran before its turn.
  std::optional<Evidence> ahead_;
};

}  // namespace

Evidence blank_evidence(const Claim& claim, const CheckOptions& options) {
  const char* kind = claim.kind == ClaimKind::claim     ? "claim"
                     : claim.kind == ClaimKind::theorem ? "theorem"
                                                        : "erratum";
  Evidence evidence{{claim.name, claim.title, claim.source, claim.span.source->path(), claim.span.line(), kind,
                     std::string(claim.span.text())}};
  for (const Binder& binder : claim.binders.variables) evidence.variables.push_back(binder.name);
  evidence.finite = claim.binders.is_finite();
  evidence.asked_bound = options.bound;
  evidence.counts_all = options.all;
  for (const Rules* rules : dependencies_of(claim).rules) {
    if (!rules->is_game || rules->system || rules->span.source->path() == prelude_path) continue;
    for (const Transition& move : rules->transitions) evidence.moves.push_back(move.span.place());
  }
  return evidence;
}

void examine(const Program& program, const Claim& claim, const CheckOptions& options, Prover& prover, const Duty& duty,
             Evidence& evidence) {
  const Clock::time_point start = Clock::now();
  try {
    Examination(program, claim, options, prover, duty, evidence).run();
  } catch (const Interrupted&) {
    // The evidence stays unfinished.
  } catch (const Inconsistency&) {
    evidence.findings.push_back({{{}, outcome_of_exception()}});
    evidence.finished = true;
  }
  evidence.result.seconds += std::chrono::duration<double>(Clock::now() - start).count();
}

}  // namespace assay
