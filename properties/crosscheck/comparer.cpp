#include <assay/core/text.hpp>
#include <assay/language/dependencies.hpp>
#include <assay/model/model.hpp>
#include <assay/oracles/reference.hpp>
#include <assay/properties/cases/referee.hpp>
#include <assay/properties/crosscheck/comparer.hpp>
#include <assay/properties/crosscheck/tuning.hpp>
#include <assay/properties/systems/laws.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace assay::crosschecks {
namespace {

/// One query holds all the probes, as the values of a chain of `let`s: so they may have any types, and share engines.
std::shared_ptr<const Program> load_set(const ProbeSet& probe_set) {
  Query query{"", probe_set.binders, probe_set.with};
  std::size_t count = 0;
  for (const Probe& probe : probe_set.probes) {
    query.expression += fmt::format("let probe_{} = {};\n", count++, probe.expression);
    if (!probe.twin.empty()) query.expression += fmt::format("let probe_{} = {};\n", count++, probe.twin);
  }
  query.expression += "true";
  if (probe_set.definitions.empty()) return load_query(query);
  query.with = {"generated.assay"};
  return load_query(query, [&](const std::string& /*path*/) { return probe_set.definitions; });
}

/// A number that depends on each element of a list of this depth, and on its place.
std::string checksum_of(const std::string& list, int depth) {
  if (depth == 0) return list;
  return fmt::format("(len({0}) + 31 * sum((place_{1} + 2)^2 * {2} for place_{1} in 0..len({0}) - 1))", list, depth,
                     checksum_of(fmt::format("{}[place_{}]", list, depth), depth - 1));
}

/// Only an expression that gives a word is compiled, so a probe that gives a list is asked for its checksum.
ProbeSet fit_for_compiling(ProbeSet probe_set) {
  if (!probe_set.is_compiled) return probe_set;
  const std::shared_ptr<const Program> program = load_set(probe_set);
  const Expr* rest = &program->claims.front()->body;
  for (Probe& probe : probe_set.probes) {
    const Type& type = rest->operands[0].type;
    if (probe.twin.empty() && type.is_list() && type.kind == Type::Kind::integer)
      probe.expression =
          fmt::format("let whole_list = ({}); {}", probe.expression, checksum_of("whole_list", type.depth));
    for (int texts = probe.twin.empty() ? 1 : 2; texts > 0; --texts) rest = &rest->operands[1];
  }
  return probe_set;
}

std::optional<std::string> refusal_of_code(const Engine& engine) {
  for (const std::string& line : engine.paths()) {
    if (line.starts_with("no machine code")) return line;
  }
  return std::nullopt;
}

std::string engine_name(const std::optional<Route>& route) {
  return route ? fmt::format("the model (route {})", name_of(*route)) : "the reference";
}

}  // namespace

Comparer::Comparer(ProbeSet probe_set, const CheckOptions& options)
    : probe_set_(fit_for_compiling(std::move(probe_set))),
      program_(load_set(probe_set_)),
      reference_(make_reference(*program_, options.solvers.get())) {
  const Expr* rest = &query().body;
  const auto next_probe = [&] { return std::exchange(rest, &rest->operands[1])->operands.data(); };
  for (const Probe& probe : probe_set_.probes) {
    const Expr* expr = next_probe();
    probes_.emplace_back(expr, probe.twin.empty() ? nullptr : next_probe());
  }
  const EngineFactory make = options.model ? options.model : probe_set_.is_compiled ? make_audited_model : make_model;
  for (const Route route : options.route == Route::automatic ? probe_set_.routes : std::vector{options.route}) {
    models_.push_back({route, make(*program_, route, options.solvers.get())});
  }
}

Outcome Comparer::compare(std::span<const Value> frame, const ProbeLimits& allowed) {
  reference_exhausted_ = false;
  for (Model& model : models_) model.exhausted = false;
  bool compared_some = false;
  bool missed_one_in_reach = false;
  Outcome skip{Status::skipped};
  for (const auto& [expr, twin] : probes_) {
    Outcome outcome = compare_probe(*expr, twin, frame, allowed);
    if (outcome.status == Status::inconsistent) return outcome;
    if (outcome.status == Status::holds) {
      compared_some = true;
    } else if (!missed_one_in_reach) {
      missed_one_in_reach = !allowed.by_laws && (outcome.status == Status::skipped || !probe_set_.meets_limits);
      skip.message = fmt::format("`{}`: {}", expr->span.text(), outcome.message);
    }
  }
  return compared_some && !missed_one_in_reach ? Outcome{} : skip;
}

// `excluded` if the reference cannot reach it, and `skipped` if only the other side cannot.
Outcome Comparer::compare_probe(const Expr& expr, const Expr* twin, std::span<const Value> frame,
                                const ProbeLimits& allowed) {
  Model& first = models_.front();
  const Side judge = probe_set_.model_alone ? Side{first.route, first.engine.get(), &expr, &first.exhausted}
                                            : Side{std::nullopt, reference_.get(), &expr, &reference_exhausted_};
  std::vector<Side> others;
  if (twin != nullptr) {
    others.push_back({judge.route, judge.engine, twin, judge.exhausted});
  } else {
    for (Model& model : models_) others.push_back({model.route, model.engine.get(), &expr, &model.exhausted});
  }

  const Reply truth = ask(judge, frame, allowed.reference);
  if (truth.kind == Reply::Kind::crash) return differ({{judge, truth}}, frame);
  if (truth.kind == Reply::Kind::out_of_reach) {
    if (probe_set_.shared_limits && !probe_set_.model_alone)
      return compare_refusals({judge, truth}, others, frame, allowed);
    return allowed.by_laws ? compare_by_laws(others, frame, allowed) : Outcome{Status::excluded, truth.message};
  }
  Outcome outcome;
  for (const Side& side : others) {
    const Reply reply = ask(side, frame, allowed.model);
    if (reply.kind == Reply::Kind::out_of_reach) {
      outcome = {Status::skipped, "for " + engine_name(side.route) + " " + reply.message};
    } else if (reply.kind != truth.kind || reply.value != truth.value) {
      return differ({{judge, truth}, {side, reply}}, frame);
    } else if (probe_set_.fast_work && reply.work > *probe_set_.fast_work) {
      outcome = {Status::skipped, "the model took no fast path, so none was compared"};
    } else if (const std::optional<std::string> refusal =
                   probe_set_.stays_compiled ? refusal_of_code(*side.engine) : std::nullopt) {
      outcome = {Status::skipped, *refusal};
    }
  }
  return outcome;
}

Outcome Comparer::compare_refusals(const std::pair<Side, Reply>& truth, const std::vector<Side>& models,
                                   std::span<const Value> frame, const ProbeLimits& allowed) {
  for (const Side& side : models) {
    const Reply reply = ask(side, frame, allowed.model);
    if (reply.kind != Reply::Kind::out_of_reach) return differ({truth, {side, reply}}, frame);
  }
  return {};
}

Outcome Comparer::compare_by_laws(const std::vector<Side>& models, std::span<const Value> frame,
                                  const ProbeLimits& allowed) {
  Outcome outcome{Status::excluded, "no engine reaches it"};
  std::optional<std::pair<Side, Reply>> first;
  for (const Side& side : models) {
    std::vector<std::pair<Question, Value>> answers;
    Reply reply;
    {
      const Observation observation(
          *side.engine, [&](const Question& question, const Value& answer) { answers.emplace_back(question, answer); });
      reply = ask(side, frame, allowed.model);
    }
    if (reply.kind == Reply::Kind::out_of_reach) continue;
    if (reply.kind == Reply::Kind::crash) return differ({{side, reply}}, frame);
    if (!first) first.emplace(side, reply);
    if (reply.kind != first->second.kind || reply.value != first->second.value) {
      return differ({*first, {side, reply}}, frame);
    }
    Budget budget(allowed.model);
    try {
      for (const auto& [question, answer] : answers) check_laws(question, answer, *side.engine, *reference_, budget);
      if (!answers.empty()) outcome = {};
    } catch (...) {
      Outcome broken = outcome_of_exception();
      if (broken.status == Status::inconsistent) {
        differ({{side, reply}}, frame);
        return broken;
      }
    }
    work_ += budget.spent();
  }
  return outcome;
}

Comparer::Reply Comparer::ask(const Side& side, std::span<const Value> frame, Limits limits) {
  if (*side.exhausted) limits.work /= tuning::work_divisor_after_exhaustion;
  Budget budget(limits);
  Reply reply;
  try {
    reply.value = side.engine->evaluate(*side.expr, frame, budget);
  } catch (const Interrupted&) {
    throw;
  } catch (const ExternFailure& failure) {
    reply = {Reply::Kind::out_of_reach, {}, failure.what()};
  } catch (const NoValue& error) {
    reply = {Reply::Kind::no_value, {}, error.what()};
  } catch (const LimitReached& limit) {
    reply = {Reply::Kind::out_of_reach, {}, limit.what()};
    *side.exhausted = *side.exhausted || budget.spent() > limits.work / 2;
  } catch (const std::bad_alloc&) {
    reply = {Reply::Kind::out_of_reach, {}, "this needs more memory than the system allows"};
  } catch (const std::exception& fault) {
    reply = {Reply::Kind::crash, {}, fault.what()};
  }
  reply.work = budget.spent();
  work_ += reply.work;
  return reply;
}

Outcome Comparer::differ(const std::vector<std::pair<Side, Reply>>& replies, std::span<const Value> frame) {
  const Side& suspect = replies.back().first;
  differing_ = suspect.route ? suspect.expr : nullptr;
  const std::span<const Value> variables = frame.first(query().binders.variables.size());
  difference_ = {assignment_of(query(), {variables.begin(), variables.end()})};
  std::vector<std::string> names;
  std::vector<std::string> commands;
  for (const auto& [side, reply] : replies) {
    const char* twin_name = probe_set_.model_alone ? "the model by another way" : "the prelude";
    names.push_back(side.expr == replies.front().first.expr ? engine_name(side.route) : twin_name);
    commands.push_back(command_for(side, variables));
    if (reply.kind == Reply::Kind::value) {
      difference_.sides.push_back({"by " + names.back(), reply.value});
    } else {
      const char* verb = reply.kind == Reply::Kind::crash ? "fails" : "gives no value";
      difference_.explanation.push_back(fmt::format("{} {}: {}", names.back(), verb, reply.message));
    }
  }
  if (!probe_set_.definitions.empty()) commands.insert(commands.begin(), "rules=" + shell_word(probe_set_.definitions));
  difference_.command = joined(commands, "; ");
  return {Status::inconsistent,
          fmt::format("{} {} on `{}`", joined(names, " and "), names.size() > 1 ? "differ" : "fails",
                      replies.front().first.expr->span.text())};
}

std::string Comparer::command_for(const Side& side, std::span<const Value> frame) const {
  std::string expression;
  for (const Binder& variable : query().binders.variables) {
    expression += fmt::format("let {} = {}; ", variable.name, frame[variable.slot].str());
  }
  expression += side.expr->span.text();
  std::string command = "assay eval " + shell_word(expression);
  command += side.route ? fmt::format(" --engine model --route {}", name_of(*side.route)) : " --engine reference";
  for (const std::string& path : probe_set_.with) command += " --with " + shell_word(path);
  return probe_set_.definitions.empty() ? command : "echo \"$rules\" | " + command + " --with -";
}

Outcome Comparer::narrow(const Outcome& outcome, std::span<const Value> frame, const ProbeLimits& allowed) {
  if (differing_ == nullptr) return outcome;
  for (const Expr& operand : differing_->operands) {
    const std::set<std::size_t> slots = free_slots(operand);
    const bool stands_alone = slots.empty() || *slots.rbegin() < query().binders.variables.size();
    if (!stands_alone || operand.op == Op::comprehension) continue;
    const Outcome inner = compare_probe(operand, nullptr, frame, allowed);
    if (inner.status == Status::inconsistent) return narrow(inner, frame, allowed);
  }
  return outcome;
}

}  // namespace assay::crosschecks
