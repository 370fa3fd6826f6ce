// One case of a claim: what happens when it runs, and where it stands in the order of cases.
#pragma once

#include <assay/language/engine.hpp>
#include <assay/properties/verdict.hpp>

#include <utility>

namespace assay {

enum class Status { excluded, holds, fails, no_value, skipped, inconsistent };

struct Outcome {
  Status status = Status::holds;
  /// Why it has no value, was skipped, or is inconsistent.
  std::string message;
  /// Of an inconsistency: an expression that shows it, if there is one.
  std::string expression;
  /// Whether it has no value because an outside solver failed, and whether that took a long wait.
  bool solver_failed = false;
  bool solver_timed_out = false;

  /// Whether it settles the claim.
  bool is_failure() const {
    return status == Status::fails || status == Status::no_value || status == Status::inconsistent;
  }
};

struct Case {
  Integer size;
  /// The variables as declared; only the first few if a later one's range has no value.
  List values;

  /// By size, then by values; a prefix comes first.
  std::strong_ordering operator<=>(const Case&) const = default;
  bool operator==(const Case&) const = default;
};

/// A case with what happened there.
struct Event {
  Case at;
  Outcome outcome;
};

Case make_case(const Claim& claim, std::span<const Value> values);
Assignment assignment_of(const Claim& claim, const List& values);
/// The values, in a frame with room for all the claim's slots.
List frame_of(const Claim& claim, List values);

/// The same limits, but for the work.
Limits with_work(Limits limits, std::uint64_t work);
/// Whether Ctrl-C, a cancellation or the deadline has come.
bool is_out_of_time(const Limits& limits);

/// Runs `where` and then the body. Throws only Interrupted.
Outcome run_case(const Claim& claim, std::span<const Value> frame, Engine& engine, Budget& budget);

/// Inside a `catch`: what the exception means for a case. Any other, Interrupted too, is thrown on.
Outcome outcome_of_exception();

}  // namespace assay
