// Chooses the parts and shares them among threads. Each part runs on one thread, so that `--jobs` changes no report.
#include <assay/core/errors.hpp>
#include <assay/core/text.hpp>
#include <assay/properties/crosscheck/crosscheck.hpp>
#include <assay/properties/crosscheck/part_run.hpp>
#include <assay/properties/crosscheck/systems/registry.hpp>
#include <assay/properties/sweep/parallel.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

namespace assay::crosschecks {
namespace {

void append_parts(std::vector<CrosscheckPart>& parts, const std::vector<CrosscheckPart>& more) {
  parts.insert(parts.end(), more.begin(), more.end());
}

/// Keeps the parts whose `field` is one of `names`, or all if there are no names.
void keep_named(std::vector<CrosscheckPart>& parts, std::string CrosscheckPart::*field,
                const std::vector<std::string>& names, std::string_view noun) {
  if (names.empty()) return;
  std::vector<std::string> known;
  for (const CrosscheckPart& part : parts) {
    if (std::ranges::count(known, part.*field) == 0) known.push_back(part.*field);
  }
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) > 0) continue;
    throw InputError(fmt::format("there is no {} `{}` to cross-check; there are: {}", noun, printable(abridged(name)),
                                 joined(known, ", ")));
  }
  std::erase_if(parts, [&](const CrosscheckPart& part) { return std::ranges::count(names, part.*field) == 0; });
}

std::vector<CrosscheckPart> chosen_parts(const std::vector<std::string>& systems, const std::vector<std::string>& with,
                                         const CheckOptions& options) {
  std::vector<CrosscheckPart> parts = user_parts(with);
  if (!with.empty() && systems.empty() && parts.empty()) {
    throw InputError("no game or process is declared in " + printable(joined(with, ", ")));
  }
  if (with.empty() || !systems.empty()) append_parts(parts, built_in_parts());
  keep_named(parts, &CrosscheckPart::system, systems, "system");
  keep_named(parts, &CrosscheckPart::name, options.only, "part");
  const auto has_cases = [&](const CrosscheckPart& part) { return !part.generator || options.random > 0; };
  if (std::ranges::any_of(parts, has_cases)) std::erase_if(parts, std::not_fn(has_cases));
  return parts;
}

/// An equal share of the time that is left, for each part that has not begun.
CheckOptions with_share_of_time(CheckOptions options, Clock::time_point start, std::size_t parts_left,
                                unsigned threads) {
  if (!options.time) return options;
  const std::chrono::duration<double> left = *options.time - (Clock::now() - start);
  options.time = left / ((parts_left + threads - 1) / threads);
  return options;
}

}  // namespace

std::vector<CrosscheckPart> built_in_parts() {
  std::vector<CrosscheckPart> parts;
  for (const auto& list : {evaluator_parts, generated_rules_parts, value_parts, partisan_parts, graph_parts,
                           batch_parts, fast_path_parts, system_parts})
    append_parts(parts, list());
  append_parts(parts, compiled_shape_parts());
  append_parts(parts, compiled_parts(parts));
  return parts;
}

}  // namespace assay::crosschecks

namespace assay {

Report crosscheck(const std::vector<std::string>& systems, const std::vector<std::string>& with,
                  const CheckOptions& options) {
  const Clock::time_point start = Clock::now();
  const std::vector<crosschecks::CrosscheckPart> parts = crosschecks::chosen_parts(systems, with, options);
  const unsigned threads = thread_count(options.jobs);
  std::vector<std::optional<ClaimResult>> results(parts.size());
  std::atomic<std::size_t> wanted = parts.size();

  const auto run = [&](std::size_t i, unsigned /*worker*/) {
    if (i >= wanted || (i > 0 && interrupt_requested(options.cancel))) return;
    const CheckOptions own = crosschecks::with_share_of_time(options, start, parts.size() - i, threads);
    results[i] = crosschecks::run_part(parts[i], own, [&] { return i < wanted; });
    if (results[i]->verdict != Verdict::disagreement || options.all) return;
    std::size_t before = wanted;
    while (i < before && !wanted.compare_exchange_weak(before, i + 1)) {
    }
  };
  with_threads(threads, [&] { run_in_parallel(parts.size(), threads, run); });

  Report report{.seed = options.seed,
                .route = std::string(name_of(options.route)),
                .interrupted = interrupt_requested(options.cancel)};
  for (std::size_t i = 0; i < wanted; ++i) {
    if (results[i]) report.claims.push_back(std::move(*results[i]));
  }
  if (wanted < parts.size()) {
    report.warnings.push_back(
        fmt::format("{} more parts were not run; --all goes on past a difference", parts.size() - wanted));
  }
  return report;
}

}  // namespace assay
