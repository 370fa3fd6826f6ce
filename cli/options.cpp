#include <assay/cli/options.hpp>
#include <assay/cli/tuning.hpp>
#include <assay/cli/values.hpp>

#include <tbb/global_control.h>

namespace assay::cli {
namespace {

constexpr std::uint64_t most_work = std::uint64_t{1} << 62;

}  // namespace

Option jobs_option() {
  return {"--jobs", "N", "Threads; by default one for each core",
          [cap = std::shared_ptr<tbb::global_control>()](const std::string& text) mutable {
            cap = std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                        parse_count(text, 1, tuning::most_jobs));
          }};
}

Option jobs_option(CheckOptions& options) {
  Option option = jobs_option();
  option.take = [&options, cap_threads = option.take](const std::string& text) {
    cap_threads(text);
    options.jobs = static_cast<unsigned>(parse_count(text));
  };
  return option;
}

Option time_option(CheckOptions& options, const std::string& help) {
  return {"--time", "TIME", help, [&options](const std::string& text) { options.time = parse_duration(text); }};
}

Option bound_option(CheckOptions& options, const std::string& help) {
  return {"--bound", "B", help, [&options](const std::string& text) { options.bound = parse_natural(text); }};
}

Option with_option(std::vector<std::string>& files) {
  return {"--with", "FILE", "Load this file's definitions; may be repeated",
          [&files](const std::string& text) { files.push_back(parse_path(text)); }, true};
}

Options engine_options(CheckOptions& options) {
  static constexpr const char* routes = "auto|table|formula";
  return {
      {"--route", routes, "Whether the model may use its closed forms",
       [&options](const std::string& text) { options.route = static_cast<Route>(parse_choice(text, routes)); }},
      jobs_option(options),
      {"--work", "N", "The limit on the steps of one case",
       [&options](const std::string& text) { options.work = parse_count(text, 1, most_work); }},
      {"--memory", "SIZE", "The limit on an engine's tables, such as 512M; by default 2G",
       [&options](const std::string& text) { options.memory = parse_bytes(text); }},
      {"--depth", "N", "The limit on calls of a def inside one another",
       [&options](const std::string& text) { options.depth = parse_count(text, 1, most_work); }},
  };
}

Options search_options(CheckOptions& options) {
  return {
      bound_option(options, "Run every case of size up to B"),
      time_option(options, "Go as far as this time allows, such as 30s or 2h"),
      {"--random", "N", "Random cases for each claim; by default 1000",
       [&options](const std::string& text) { options.random = parse_count(text); }},
      {"--seed", "S", "The seed of the random cases; by default 1",
       [&options](const std::string& text) { options.seed = parse_count(text); }},
      {"--only", "NAME", "Only the claim of this name; may be repeated",
       [&options](const std::string& text) { options.only.push_back(text); }, true},
      {"--all", "", "Go on past the first counterexample, and count them",
       [&options](const std::string&) { options.all = true; }},
  };
}

Limits evaluation_limits(const CheckOptions& options) {
  Limits limits{options.work.value_or(Limits().work), options.memory, options.depth};
  if (options.time) limits.deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(*options.time);
  return limits;
}

}  // namespace assay::cli
