// What a run over cases in order has seen. Tallies add up, so the order in which slices finish does not matter.
#pragma once

#include <assay/properties/cases/case.hpp>

namespace assay {

struct Counts {
  /// Before `where`.
  std::uint64_t visited = 0;
  /// Those that met the conditions and were decided.
  std::uint64_t decided = 0;

  Counts operator+(const Counts& other) const { return {visited + other.visited, decided + other.decided}; }
};

struct Tally {
  Counts seen;
  /// Every case up to this size ran, with no skip, and no failure unless failures are being counted.
  std::optional<Integer> bound;
  /// The cases up to `bound`.
  Counts covered;
  /// The bound can rise no further.
  bool broken = false;
  /// It stopped before its last case, and nothing after it may count.
  bool cut_short = false;
  /// Time ran out in a layer that was not run in order, so a failure there may not be its first.
  bool out_of_order = false;

  std::uint64_t work = 0;
  std::uint64_t skipped = 0;
  /// Skips, weighted by what they cost.
  std::uint64_t skip_load = 0;
  std::optional<Event> first_skip;
  std::optional<Event> first_failure;
  std::uint64_t counterexamples = 0;
  std::optional<Case> last_counterexample;

  /// Notes a case, or a fault in a range, that did not simply pass. With `all`, a counterexample does not end the run.
  void record(Event event, std::uint64_t cost, bool all);
  /// All cases up to this size have been run.
  void close_layer(const Integer& size);
  /// Adds the tally of larger sizes.
  void append(const Tally& later);
  /// Adds the tally of another part of the same layer.
  void join(const Tally& beside);

  /// Whether so many cases were skipped that going on is a waste.
  bool skips_too_much() const;
  /// Whether all cases before the first failure ran.
  bool failure_is_smallest() const {
    return first_failure && !out_of_order && (!first_skip || first_failure->at < first_skip->at);
  }
};

}  // namespace assay
