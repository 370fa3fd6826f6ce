// What the cross-check compares. Every comparison is an expression of the claim language over some binders, so that
// a difference can be shown again with `assay eval`.
#pragma once

#include <assay/language/engine.hpp>
#include <assay/properties/crosscheck/probes.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace assay::crosschecks {

/// Some expressions, and the cases in which to compare them.
struct ProbeSet {
  std::string binders;
  std::vector<Probe> probes;
  /// Text that the probes may use, and files.
  std::string definitions;
  std::vector<std::string> with;
  std::vector<Route> routes = {Route::automatic};
  /// The work that the reference may spend on one probe of an exhaustive case.
  std::uint64_t work = Limits().work;
  /// Whether some probes are expected to be past the reference's limits, as a power of two large numbers is. If not,
  /// a case with such a probe is skipped.
  bool meets_limits = false;
  /// If set, its one probe is run over all cases up to this size at once.
  std::optional<Integer> swept_to;
  /// Of a swept probe set: it counts only if a shard checks it by the recurrence.
  bool has_recurrence = false;
  /// If set, the model must charge less for each probe, as only a fast path does.
  std::optional<std::uint64_t> fast_work;
  /// The reference cannot reach it, so the model must answer, and give each probe the value of its twin.
  bool model_alone = false;
  /// The model compiles all that it can at once, and tests each range that it has inferred against the values that
  /// occur.
  bool is_compiled = false;
  /// It must also leave nothing to the exact path.
  bool stays_compiled = false;
  /// If set, both engines run under these limits, and the model must refuse what the reference refuses.
  std::optional<Limits> shared_limits;
};

/// One line of the report.
struct CrosscheckPart {
  /// What `assay crosscheck` calls the group that it belongs to.
  std::string system;
  std::string name;
  std::string title;
  ProbeSet probe_set;
  /// How far its cases run by default; nothing for a finite domain.
  std::optional<Integer> bound;
  /// Whether `--bound` and `--time` may take it further than that. Others grow too fast, unless `--only` asks for them.
  bool extends = false;
  /// If set, the default bound is only reached if the reference needs less work than this for it.
  std::optional<std::uint64_t> total_work;
  /// Its random cases, for every 1,000 that `--random` asks for.
  std::uint64_t random_share = 0;
  /// If set, each random case is a whole probe set that is finite or swept, and `probe_set` is not used.
  std::function<ProbeSet(std::uint64_t seed, std::uint64_t index)> generator;
};

/// All but those of `user_parts`.
std::vector<CrosscheckPart> built_in_parts();

// Each list has its cheap parts first.
std::vector<CrosscheckPart> evaluator_parts();
std::vector<CrosscheckPart> generated_rules_parts();
std::vector<CrosscheckPart> value_parts();
std::vector<CrosscheckPart> partisan_parts();
std::vector<CrosscheckPart> graph_parts();
std::vector<CrosscheckPart> batch_parts();
std::vector<CrosscheckPart> fast_path_parts();
/// Twins of those `parts` that suit machine code; none without LLVM.
std::vector<CrosscheckPart> compiled_parts(const std::vector<CrosscheckPart>& parts);
/// Nor are there any of these.
std::vector<CrosscheckPart> compiled_shape_parts();
std::vector<CrosscheckPart> user_parts(const std::vector<std::string>& with);

}  // namespace assay::crosschecks
