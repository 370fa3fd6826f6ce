#include <assay/core/text.hpp>
#include <assay/model/model.hpp>
#include <assay/oracles/reference.hpp>
#include <assay/properties/cases/referee.hpp>
#include <assay/properties/check/explain.hpp>
#include <assay/properties/check/workbench.hpp>
#include <assay/properties/externs/lookahead.hpp>
#include <assay/properties/systems/laws.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace assay {
namespace {

bool is_about_a_system(const Question& question) {
  const auto is_built_in = [](const Instance& instance) { return instance.rules < system_signatures().size(); };
  if (question.subject.is_state()) return is_built_in(question.subject.state().instance);
  const std::vector<Instance>& components = question.subject.position().components;
  return components.size() == 1 && is_built_in(components[0]);
}

// Of a whole case, or of the range after its first few variables.
Outcome run_again(const Claim& claim, const List& values, Engine& engine, Budget& budget) {
  const List frame = frame_of(claim, values);
  if (values.size() == claim.binders.variables.size()) return run_case(claim, frame, engine, budget);
  try {
    range_of(claim.binders.variables[values.size()], frame, engine, budget);
    return {};
  } catch (...) {
    return outcome_of_exception();
  }
}

}  // namespace

Workbench::Workbench(const Program& program, const Claim& claim, const CheckOptions& options)
    : program_(program), claim_(claim), options_(options), dependencies_(dependencies_of(claim)) {}

bool Workbench::needs_one_engine() const {
  return !dependencies_.externs.empty() ||
         std::ranges::any_of(dependencies_.rules, [](const Rules* rules) { return rules->is_game && !rules->system; });
}

Engine& Workbench::new_reference() { return *engines_.emplace_back(make_reference(program_, options_.solvers.get())); }

Engine& Workbench::new_model(Route route) {
  ExternSolvers* solvers = options_.solvers.get();
  return *engines_.emplace_back(options_.model ? options_.model(program_, route, solvers)
                                               : make_model(program_, route, solvers));
}

Engine& Workbench::new_team_model() {
  if (options_.model) return new_model(exhaustive_route());
  if (!team_) team_ = make_model_team(program_, exhaustive_route(), options_.solvers.get());
  return *engines_.emplace_back(team_());
}

SliceWalk Workbench::new_walk(const Limits& limits) const {
  return walk_with_lookahead(program_, claim_, exhaustive_route(), options_.solvers.get(), limits);
}

void Workbench::release_engines() {
  collect_applied_moves();
  engines_.clear();
  team_ = nullptr;
}

void Workbench::collect_applied_moves() {
  for (const std::unique_ptr<Engine>& engine : engines_) {
    for (const Transition* move : engine->applied_moves()) applied_.insert(move->span.place());
  }
}

void Workbench::add_applied_moves(Evidence& evidence) {
  collect_applied_moves();
  applied_.insert(evidence.applied_moves.begin(), evidence.applied_moves.end());
  evidence.applied_moves.assign(applied_.begin(), applied_.end());
}

Limits Workbench::limits(std::uint64_t work) const {
  const std::uint64_t allowed = options_.work.value_or(work);
  // Leaving a deep recursion is slow, so where little work is allowed, so is little depth.
  const std::uint64_t depth = options_.depth == Limits().depth
                                  ? std::clamp<std::uint64_t>(allowed / 1000, 2000, options_.depth)
                                  : options_.depth;
  return {allowed, options_.memory, depth, deadline_, options_.cancel};
}

std::function<void(std::uint64_t)> Workbench::progress(const std::string& stage, std::optional<double> total) const {
  if (!options_.progress) return {};
  return [this, stage, total](std::uint64_t cases) { options_.progress({claim_.name, stage, cases, total}); };
}

Outcome Workbench::run_lawfully(std::span<const Value> frame, Engine& model, Engine& reference, Budget& budget) const {
  std::vector<std::pair<Question, Value>> answers;
  Outcome outcome;
  {
    const Observation observation(model, [&](const Question& question, const Value& answer) {
      if (is_about_a_system(question)) answers.emplace_back(question, answer);
    });
    outcome = run_case(claim_, frame, model, budget);
  }
  if (outcome.status == Status::skipped) return outcome;
  try {
    for (const auto& [question, answer] : answers) check_laws(question, answer, model, reference, budget);
  } catch (...) {
    return outcome_of_exception();
  }
  return outcome;
}

Finding Workbench::confirm(const Event& event, Engine& model) {
  Finding finding{event, {assignment_of(claim_, event.at.values)}};
  Outcome& outcome = finding.event.outcome;
  // A failure that was found in time is worth a moment more.
  const std::optional<Clock::time_point> deadline = std::exchange(deadline_, std::nullopt);
  const Limits generous = limits(Limits().work);
  Engine& reference = new_reference();
  try {
    Referee referee(reference, model, generous);
    Budget budget(limits(claim_.binders.is_finite() ? budgets::finite_reference : budgets::replay));
    Outcome replay =
        outcome.status == Status::inconsistent ? outcome : run_again(claim_, event.at.values, referee, budget);
    finding.example.replayed = replay.status != Status::skipped && outcome.status != Status::inconsistent;
    if (finding.example.replayed) {
      for (const std::string& assumption : reference.assumptions())
        finding.example.explanation.push_back("only a probable-prime test says that " + assumption);
    }
    if (replay.status == Status::skipped && event.at.values.size() == claim_.binders.variables.size()) {
      Budget afresh(limits(budgets::exhaustive_case));
      replay = run_lawfully(frame_of(claim_, event.at.values), model, reference, afresh);
    }
    // An outside solver may fail once and answer the next time.
    const bool may_differ =
        !dependencies_.externs.empty() && (outcome.status == Status::no_value || replay.status == Status::no_value);
    if (replay.status == Status::inconsistent) {
      outcome = replay;
    } else if (replay.status != outcome.status && may_differ) {
      finding.example.replayed = false;
    } else if (replay.status != outcome.status && replay.status != Status::skipped) {
      outcome = {Status::inconsistent, "this case failed among others, but does otherwise by itself"};
    }
  } catch (const Interrupted&) {
    // It stands as the model found it.
  }
  if (outcome.status == Status::fails) explain_refutation(claim_, event.at.values, model, generous, finding.example);
  finding.example.command = command_for(finding.event);
  deadline_ = deadline;
  return finding;
}

std::string Workbench::command_for(const Event& event) const {
  const std::string& file = program_.files.front().path;
  const bool on_disk = !file.starts_with('<');
  const std::string path = shell_word(file.starts_with('-') ? "./" + file : file);
  if (!event.outcome.expression.empty()) {
    const bool needs_file = std::ranges::any_of(dependencies_.rules, [](const Rules* rules) { return !rules->system; });
    const std::string eval =
        "assay eval " + shell_word(event.outcome.expression) + (needs_file && on_disk ? " --with " + path : "");
    return fmt::format("{0} --route {1}; {0} --engine reference", eval,
                       name_of(event.at.size.bits() > 16 ? options_.route : exhaustive_route()));
  }
  CheckOptions again = options_;
  again.only = {claim_.name};
  // A clock does not repeat; the size that it reached does.
  if (again.time && !again.bound && event.at.size.bits() < 40) again.bound = event.at.size;
  again.time.reset();
  std::vector<std::string> words = flags_of(again);
  words.insert(words.end(), options_.repeat_flags.begin(), options_.repeat_flags.end());
  return fmt::format("assay check {} {}", on_disk ? path : "-", joined(words, " "));
}

std::vector<std::string> flags_of(const CheckOptions& options) {
  const CheckOptions usual;
  std::vector<std::string> flags;
  flags.reserve(options.only.size());
  for (const std::string& name : options.only) flags.push_back("--only " + shell_word(name));
  if (options.bound) flags.push_back("--bound " + options.bound->str());
  if (options.time) flags.push_back(fmt::format("--time {}s", options.time->count()));
  if (options.random != usual.random) flags.push_back(fmt::format("--random {}", options.random));
  if (options.seed != usual.seed) flags.push_back(fmt::format("--seed {}", options.seed));
  if (options.route != usual.route) flags.push_back(fmt::format("--route {}", name_of(options.route)));
  if (!options.proof) flags.emplace_back("--no-proof");
  if (options.all) flags.emplace_back("--all");
  if (options.work) flags.push_back(fmt::format("--work {}", *options.work));
  if (options.memory != usual.memory) flags.push_back(fmt::format("--memory {}", options.memory));
  if (options.depth != usual.depth) flags.push_back(fmt::format("--depth {}", options.depth));
  return flags;
}

}  // namespace assay
