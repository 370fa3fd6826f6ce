#include <assay/core/assert.hpp>
#include <assay/properties/sweep/tally.hpp>
#include <assay/properties/tuning.hpp>

namespace assay {
namespace {

// An inconsistency outranks any verdict, wherever it stands.
void keep_first(std::optional<Event>& kept, const std::optional<Event>& other) {
  const auto is_verdict = [](const Event& event) { return event.outcome.status != Status::inconsistent; };
  if (!other) return;
  if (!kept || (is_verdict(*kept) == is_verdict(*other) ? other->at < kept->at : is_verdict(*kept))) kept = other;
}

void add_findings(Tally& sum, const Tally& other) {
  ASSAY_ASSERT(other.covered.decided <= other.covered.visited);
  sum.seen = sum.seen + other.seen;
  sum.broken = sum.broken || other.broken;
  sum.cut_short = sum.cut_short || other.cut_short;
  sum.work += other.work;
  sum.skipped += other.skipped;
  sum.skip_load += other.skip_load;
  sum.counterexamples += other.counterexamples;
  keep_first(sum.first_skip, other.first_skip);
  keep_first(sum.first_failure, other.first_failure);
  if (other.last_counterexample > sum.last_counterexample) sum.last_counterexample = other.last_counterexample;
}

}  // namespace

void Tally::record(Event event, std::uint64_t cost, bool all) {
  if (event.outcome.status == Status::skipped) {
    ++skipped;
    skip_load += cost > tuning::costly_skip_work ? tuning::costly_skip_load : 1;
    broken = true;
    keep_first(first_skip, std::move(event));
    return;
  }
  if (event.outcome.status == Status::fails) {
    ++seen.decided;
    ++counterexamples;
    if (event.at > last_counterexample) last_counterexample = event.at;
  }
  if (event.outcome.status != Status::fails || !all) broken = cut_short = true;
  keep_first(first_failure, std::move(event));
}

void Tally::close_layer(const Integer& size) {
  if (broken) return;
  bound = size;
  covered = seen;
}

void Tally::append(const Tally& later) {
  out_of_order = out_of_order || (later.out_of_order && !first_failure);
  if (!broken && later.bound) {
    ASSAY_ASSERT(bound < later.bound);
    bound = later.bound;
    covered = seen + later.covered;
  }
  add_findings(*this, later);
}

void Tally::join(const Tally& beside) {
  add_findings(*this, beside);
  out_of_order = out_of_order || beside.out_of_order;
  covered = broken ? Counts() : covered + beside.covered;
  if (broken) bound.reset();
}

bool Tally::skips_too_much() const { return skip_load >= tuning::most_skip_load; }

}  // namespace assay
