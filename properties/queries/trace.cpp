#include <assay/core/errors.hpp>
#include <assay/core/text.hpp>
#include <assay/properties/queries/trace.hpp>
#include <assay/properties/systems/registry.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace assay {
namespace {

/// For what a trace can do without: the end of a process beyond the last row, the remoteness of a long sum of games.
constexpr std::uint64_t optional_trace_work = 20'000'000;

std::string steps_phrase(const Integer& count, std::string_view unit) {
  return fmt::format("{} {}{}", abridged(count.str()), unit, count == 1 ? "" : "s");
}

std::string cycle_phrase(const Integer& preperiod, const Integer& period) {
  return fmt::format("never stops: enters a cycle of {} after {}", steps_phrase(period, "step"),
                     steps_phrase(preperiod, "step"));
}

class Tracer {
 public:
  Tracer(Engine& engine, std::size_t most_steps, Budget& budget)
      : engine_(engine), most_steps_(most_steps), budget_(budget) {}

  Trace follow_process(const Value& start) {
    const std::vector<Attribute> shown = adapter_of(start).traced_attributes({engine_, budget_}, start);
    Trace trace{process_columns(start, shown)};
    std::map<Value, std::size_t> seen;
    Value state = start;
    for (std::size_t step = 0;; ++step) {
      add_row(trace, process_row(step, state, shown));
      const auto [earlier, is_new] = seen.emplace(state, step);
      if (!is_new) return finished(std::move(trace), cycle_phrase(earlier->second, step - earlier->second));
      if (ask(state, Attribute::stopped).boolean()) {
        return finished(std::move(trace), "stops after " + steps_phrase(step, "step") + result_of(state));
      }
      if (step == most_steps_) break;
      state = engine_.answer({state, Attribute::after, 1}, budget_);
    }
    trace.ending = distant_end(start);
    return trace;
  }

  Trace follow_game(const Value& start) {
    const std::optional<Value> length = ask_if_cheap(start, Attribute::remoteness);
    const std::string winner = ask(start, Attribute::losing).boolean() ? "the second" : "the first";
    Trace trace{{"move", "position", "winning"}};
    if (length) trace.columns.emplace_back("remoteness");
    Value position = start;
    for (std::size_t move = 0;; ++move) {
      List row{move, position, ask(position, Attribute::winning)};
      if (length) row.push_back(length->integer() - move);
      add_row(trace, std::move(row));
      if (ask(position, Attribute::terminal).boolean()) {
        return finished(std::move(trace), winner + " player wins after " + steps_phrase(move, "move"));
      }
      if (move == most_steps_) break;
      position = length ? option_at(position, length->integer() - move - 1) : option_by_outcome(position);
    }
    trace.ending = winner + " player wins" + (length ? " after " + steps_phrase(length->integer(), "move") : "");
    return trace;
  }

 private:
  static const systems::Adapter& adapter_of(const Value& state) {
    return systems::adapter_of(state.state().instance.rules);
  }

  static Trace finished(Trace trace, std::string ending) {
    trace.ending = std::move(ending);
    trace.complete = true;
    return trace;
  }

  static std::uint64_t bytes_of(const List& values) {
    std::uint64_t bytes = values.size() * sizeof(Value);
    for (const Value& value : values) {
      if (value.is_integer()) bytes += value.integer().words() * 8;
      if (value.is_list()) bytes += bytes_of(value.list());
      if (value.is_state()) bytes += bytes_of(value.state().instance.parameters);
      if (!value.is_position()) continue;
      for (const Instance& component : value.position().components) bytes += bytes_of(component.parameters);
    }
    return bytes;
  }

  void add_row(Trace& trace, List row) {
    bytes_ += bytes_of(row);
    budget_.require_memory(bytes_);
    trace.rows.push_back(std::move(row));
  }

  Value ask(const Value& subject, Attribute attribute) { return engine_.answer({subject, attribute}, budget_); }

  std::optional<Value> ask_if_cheap(const Value& subject, Attribute attribute) {
    Limits limits = budget_.limits();
    const bool is_single_game = subject.is_position() && subject.position().components.size() == 1;
    if (!is_single_game) limits.work = std::min(limits.work, optional_trace_work);
    Budget budget(limits);
    try {
      return engine_.answer({subject, attribute}, budget);
    } catch (const LimitReached&) {
      return std::nullopt;
    }
  }

  static std::vector<std::string> process_columns(const Value& start, const std::vector<Attribute>& shown) {
    if (shown.empty()) return {"step", adapter_of(start).state_heading()};
    std::vector<std::string> columns{"step"};
    for (const Attribute attribute : shown) columns.emplace_back(signature_of(attribute).name);
    return columns;
  }

  List process_row(std::size_t step, const Value& state, const std::vector<Attribute>& shown) {
    if (shown.empty()) return {step, adapter_of(state).shown(state)};
    List row{step};
    for (const Attribute attribute : shown) row.push_back(ask(state, attribute));
    return row;
  }

  std::string result_of(const Value& stopped) {
    const std::string result = adapter_of(stopped).result({engine_, budget_}, stopped);
    return result.empty() ? "" : "; " + result;
  }

  std::string distant_end(const Value& start) {
    try {
      const std::optional<Value> ends = ask_if_cheap(start, Attribute::ends);
      if (!ends) return "goes on; whether it ever stops is not known";
      if (ends->boolean()) {
        return "stops after " + steps_phrase(ask(start, Attribute::steps).integer(), "step") + result_of(start);
      }
      return cycle_phrase(ask(start, Attribute::preperiod).integer(), ask(start, Attribute::period).integer());
    } catch (const NoValue& fault) {
      return fmt::format("a later step has no value: {}", fault.what());
    }
  }

  Value option_at(const Value& position, const Integer& remoteness) {
    const Value options = ask(position, Attribute::options);
    for (const Value& option : options.list()) {
      if (ask(option, Attribute::remoteness).integer() == remoteness) return option;
    }
    throw Inconsistency(fmt::format("no option of {} has the remoteness {}", position.str(), remoteness.str()));
  }

  Value option_by_outcome(const Value& position) {
    const Value options = ask(position, Attribute::options);
    for (const Value& option : options.list()) {
      if (ask(option, Attribute::losing).boolean()) return option;
    }
    return options.list().front();
  }

  Engine& engine_;
  std::size_t most_steps_;
  Budget& budget_;
  std::uint64_t bytes_ = 0;
};

}  // namespace

Trace trace(Engine& engine, const Value& start, std::size_t most_steps, Budget& budget) {
  Tracer tracer(engine, most_steps, budget);
  return start.is_state() ? tracer.follow_process(start) : tracer.follow_game(start);
}

std::vector<std::string> lines_of(const Trace& trace) {
  std::vector<std::string> lines;
  for (const List& row : trace.rows) {
    std::vector<std::string> cells;
    for (std::size_t i = 1; i < row.size(); ++i) cells.push_back(trace.columns[i] + " = " + abridged(row[i].str()));
    lines.push_back(fmt::format("{} {}: {}", trace.columns[0], row[0].str(), joined(cells, ", ")));
  }
  lines.push_back((trace.complete ? "" : "... ") + trace.ending);
  return lines;
}

}  // namespace assay
