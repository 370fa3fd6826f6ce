// assay trace EXPR
#include <assay/cli/options.hpp>
#include <assay/cli/output.hpp>
#include <assay/cli/progress.hpp>
#include <assay/cli/query.hpp>
#include <assay/cli/tuning.hpp>
#include <assay/cli/values.hpp>
#include <assay/core/errors.hpp>
#include <assay/properties/queries/trace.hpp>
#include <assay/report/listing.hpp>

namespace assay::cli {
namespace {

struct TraceSettings {
  QuerySettings query;
  std::size_t steps = 1000;
  Output output{"text|html"};
};

Trace trace_query(const TraceSettings& settings) {
  LoadedQuery query(settings.query);
  const Expr& body = query.claim().body;
  if (!body.type.is_position() && !body.type.is_state()) {
    throw InputError(body.span, "a trace starts from a position or a state, and this is " + body.type.str(),
                     "for its value use `assay eval`");
  }
  const ProgressLine progress(settings.query.check.time);
  Budget budget(evaluation_limits(settings.query.check));
  Trace traced = trace(query.engine(), query.evaluate(budget), settings.steps, budget);
  query.finish_solvers();
  return traced;
}

ExitCode run_trace(const TraceSettings& settings) {
  Trace traced = trace_query(settings);
  if (!traced.complete) traced.ending = "... (more with --steps)\n" + traced.ending;
  const Listing listing{settings.query.query.expression, traced.columns, std::move(traced.rows), traced.ending};
  settings.output.write(settings.output.format() == "html" ? render_trace_html(listing) : render_text(listing));
  return ExitCode::passed;
}

}  // namespace

Command trace_command() {
  const auto settings = std::make_shared<TraceSettings>();
  Command command{"trace",
                  "Show a process step by step, or a game's best play",
                  {"assay trace 'tokens([15, 14, 13])'", "assay trace 'slow_nim([1, 2, 2, 4], 2)'",
                   "assay trace 'collatz(27)' --with collatz.assay --steps 20"},
                  settings->query.options("A state of a process, or a position of a game"),
                  [settings] { return run_trace(*settings); }};
  command.add(
      {{"--steps", "N", "Show at most so many steps or moves; by default 1000",
        [settings](const std::string& text) { settings->steps = parse_count(text, 0, tuning::longest_trace); }}});
  command.add(settings->output.options());
  return command;
}

}  // namespace assay::cli
