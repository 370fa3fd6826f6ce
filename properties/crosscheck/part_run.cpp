#include <assay/core/assert.hpp>
#include <assay/core/errors.hpp>
#include <assay/properties/cases/domain.hpp>
#include <assay/properties/cases/random_search.hpp>
#include <assay/properties/crosscheck/comparer.hpp>
#include <assay/properties/crosscheck/part_run.hpp>
#include <assay/properties/crosscheck/sweeps.hpp>
#include <assay/properties/crosscheck/tuning.hpp>
#include <assay/properties/generators.hpp>

#include <algorithm>
#include <array>

namespace assay::crosschecks {
namespace {

/// Hands the cases of a domain to a function, which says whether to go on.
class CaseFeed final : public CaseVisitor {
 public:
  explicit CaseFeed(std::function<bool(std::span<const Value>)> run) : run_(std::move(run)) {}

  bool visit(std::span<const Value> frame) override { return run_(frame); }
  bool fault(std::span<const Value> /*variables*/, Outcome outcome) override { throw LimitReached(outcome.message); }
  bool spend(std::uint64_t /*work*/) override { return true; }

 private:
  std::function<bool(std::span<const Value>)> run_;
};

class PartRun {
 public:
  PartRun(const CrosscheckPart& part, const CheckOptions& options, const std::function<bool()>& still_wanted)
      : part_(part), options_(options), still_wanted_(still_wanted) {}

  ClaimResult run() {
    if (part_.generator) {
      until(1, [&] { run_generated(); });
    } else {
      Comparer comparer(part_.probe_set, options_);
      until(random_cases() > 0 ? 0.75 : 1, [&] { run_in_order(comparer); });
      if (!result_.counterexample && random_cases() > 0) until(1, [&] { run_at_random(comparer); });
    }
    judge();
    result_.seconds = std::chrono::duration<double>(Clock::now() - start_).count();
    return result_;
  }

 private:
  /// Runs a stage until it ends, or that share of the part's time has gone.
  void until(double share, const std::function<void()>& stage) {
    if (options_.time) deadline_ = start_ + std::chrono::duration_cast<Clock::duration>(*options_.time * share);
    try {
      stage();
    } catch (const Interrupted&) {
      // What was compared so far stands.
    } catch (const LimitReached& limit) {
      shortfall_ = limit.what();
    }
  }

  void tick(const char* stage, std::optional<double> total = std::nullopt) {
    Budget(limits(0)).poll();
    if (!still_wanted_()) throw Interrupted();
    if (ticks_++ % tuning::cases_between_reports == 0 && options_.progress)
      options_.progress({part_.name, stage, ticks_, total});
  }

  Limits limits(std::uint64_t work) const {
    return {options_.work.value_or(work), options_.memory, options_.depth, deadline_, options_.cancel};
  }

  ProbeLimits limits_in_order(const ProbeSet& probe_set) const {
    if (std::optional<Limits> shared = probe_set.shared_limits) {
      shared->deadline = deadline_;
      shared->cancel = options_.cancel;
      return {*shared, *shared};
    }
    const std::uint64_t work = probe_set.work * (options_.bound && part_.total_work ? tuning::asked_work_factor : 1);
    return {limits(work), limits(work * tuning::model_work_factor)};
  }

  std::uint64_t random_cases() const {
    const Integer count = (Integer(options_.random) * part_.random_share + 999) / 1000;
    return count.to_int64().value_or(INT64_MAX);
  }

  /// Nothing if only the domain or the time sets an end.
  std::optional<Integer> last_size() const {
    const bool extends = part_.extends || !options_.only.empty();
    if (!part_.bound || (extends && options_.time && !options_.bound)) return std::nullopt;
    if (!options_.bound) return part_.bound;
    return extends ? options_.bound : std::min(options_.bound, part_.bound);
  }

  void note_difference(Comparer& comparer, const Outcome& outcome, bool smallest) {
    result_.message = outcome.message;
    result_.counterexample = comparer.difference();
    result_.counterexample->smallest = smallest;
  }

  void run_in_order(Comparer& comparer) {
    Coverage& coverage = result_.exhaustive.emplace();
    const bool is_finite = comparer.query().binders.is_finite();
    const ProbeLimits allowed = limits_in_order(part_.probe_set);
    // Unless a bound was asked for, users' rules go as far as they easily can.
    const bool is_open_ended = part_.total_work && !options_.bound;
    Integer in_layer = 0;
    CaseFeed feed([&](std::span<const Value> frame) {
      tick("exhaustive");
      const Outcome outcome = comparer.compare(frame, allowed);
      if (outcome.status == Status::inconsistent) note_difference(comparer, outcome, true);
      if (outcome.status == Status::holds) ++(is_finite ? coverage.cases : in_layer);
      if (outcome.status == Status::skipped) {
        ++coverage.skipped;
        if (!is_open_ended || coverage.cases == 0) shortfall_ = "a case was skipped: " + outcome.message;
      }
      const bool is_spent =
          is_open_ended && !options_.time && coverage.cases > 0 && comparer.work() > *part_.total_work;
      return outcome.status == Status::holds && !is_spent;
    });
    Domain domain(comparer.query(), comparer.reference(), limits(Limits().work));
    const std::optional<Integer> last = last_size();
    for (std::optional<Integer> size = domain.least_size(); size && (!last || *size <= *last);
         size = domain.next_size()) {
      if (!domain.walk(*size, {}, feed)) return;
      coverage.cases += std::exchange(in_layer, 0);
      if (!is_finite) coverage.bound = size;
    }
    coverage.complete = is_finite;
  }

  void run_at_random(Comparer& comparer) {
    RandomCoverage& coverage = result_.random.emplace();
    const Claim& query = comparer.query();
    const ProbeLimits allowed{limits(tuning::reference_work_at_random), limits(tuning::model_work_at_random), true};
    Sampler sampler(query, comparer.reference(), allowed.reference);
    rc::Random stream(rc::Random::Key{options_.seed, part_.name.size(), 0, 0});
    ticks_ = 0;
    for (std::uint64_t i = 0; i < random_cases(); ++i) {
      tick("random", static_cast<double>(random_cases()));
      rc::Random random = stream.split();
      const Sample sample =
          sampler.draw(random, random_lengths(random, query, tuning::random_scales[i % tuning::random_scales.size()]));
      if (sample.outcome.status != Status::holds) continue;
      const Outcome outcome = comparer.compare(frame_of(query, sample.values), allowed);
      if (outcome.status == Status::inconsistent) {
        note_difference(comparer, outcome, false);
        return shrink_difference(comparer, sampler, {make_case(query, sample.values), outcome}, allowed);
      }
      if (outcome.status == Status::holds) {
        coverage.add(assignment_of(query, sample.values));
      } else {
        ++coverage.skipped;
      }
    }
  }

  /// Most variables share the scale; now and then one is small beside the others.
  static std::vector<std::uint64_t> random_lengths(rc::Random& random, const Claim& query, std::uint64_t scale) {
    std::vector<std::uint64_t> bits(query.binders.variables.size(), scale);
    if (bits.size() > 1 && gen::draw_below(random, 3) == 0) bits[gen::draw_below(random, bits.size())] = 4;
    return bits;
  }

  void shrink_difference(Comparer& comparer, Sampler& sampler, const Event& failure, const ProbeLimits& allowed) {
    RandomSetup setup;
    setup.limits = allowed.model;
    // Shrinking moves on from each case that fails, so the last one noted is the smallest.
    setup.run_to_shrink = [&](Status /*wanted*/, std::span<const Value> frame, Budget& budget) {
      const std::uint64_t before = comparer.work();
      Outcome outcome = comparer.compare(frame, allowed);
      if (outcome.status == Status::inconsistent) note_difference(comparer, outcome, false);
      budget.charge(std::min(comparer.work() - before, budget.limits().work));
      return outcome;
    };
    shrink(comparer.query(), failure, sampler, setup);
  }

  void run_generated() {
    RandomCoverage& coverage = result_.random.emplace();
    for (std::uint64_t i = 0; i < random_cases() && !result_.counterexample; ++i) {
      tick("random", static_cast<double>(random_cases()));
      const ProbeSet probe_set = part_.generator(options_.seed, i);
      const bool compared = probe_set.swept_to ? sweep_whole(probe_set) : compare_whole(probe_set);
      ++(compared ? coverage.cases : coverage.skipped);
    }
  }

  // These two return whether every case was compared, and agreed.

  bool compare_whole(const ProbeSet& probe_set) {
    Comparer comparer(probe_set, options_);
    const ProbeLimits allowed = limits_in_order(probe_set);
    CaseFeed feed([&](std::span<const Value> frame) {
      const Outcome outcome = comparer.compare(frame, allowed);
      if (outcome.status == Status::inconsistent)
        note_difference(comparer, comparer.narrow(outcome, frame, allowed), false);
      return outcome.status == Status::holds;
    });
    return Domain(comparer.query(), comparer.reference(), allowed.reference).walk(0, {}, feed);
  }

  bool sweep_whole(const ProbeSet& probe_set) {
    Counterexample difference;
    const Outcome outcome = compare_sweeps(probe_set, options_, limits(probe_set.work), difference);
    if (outcome.status == Status::inconsistent) {
      result_.message = outcome.message;
      result_.counterexample = difference;
    }
    return outcome.status == Status::holds;
  }

  void judge() {
    result_.name = part_.name;
    result_.title = part_.title;
    result_.kind = "crosscheck";
    const std::optional<Coverage>& in_order = result_.exhaustive;
    if (shortfall_.empty() && (in_order ? in_order->cases : result_.random->cases) == 0) {
      shortfall_ = "no case was compared";
    }
    if (shortfall_.empty() && options_.bound && last_size() && in_order->bound < last_size()) {
      shortfall_ = "the bound " + last_size()->str() + " was not reached";
    }
    if (result_.counterexample) {
      result_.verdict = Verdict::disagreement;
    } else {
      result_.verdict = shortfall_.empty() ? Verdict::checked : Verdict::unknown;
      result_.message = shortfall_;
    }
    result_.passed = passes(result_.kind, result_.verdict);
  }

  const CrosscheckPart& part_;
  const CheckOptions& options_;
  const std::function<bool()>& still_wanted_;
  const Clock::time_point start_ = Clock::now();
  std::optional<Clock::time_point> deadline_;
  std::uint64_t ticks_ = 0;
  /// Why it cannot pass, even without a difference.
  std::string shortfall_;
  ClaimResult result_;
};

}  // namespace

ClaimResult run_part(const CrosscheckPart& part, const CheckOptions& options,
                     const std::function<bool()>& still_wanted) {
  ASSAY_ASSERT(part.generator || !part.probe_set.probes.empty());
  return PartRun(part, options, still_wanted).run();
}

}  // namespace assay::crosschecks
