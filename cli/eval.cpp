// assay eval EXPR
#include <assay/cli/options.hpp>
#include <assay/cli/progress.hpp>
#include <assay/cli/query.hpp>
#include <assay/cli/streams.hpp>

namespace assay::cli {
namespace {

Value evaluate_query(const QuerySettings& settings) {
  LoadedQuery query(settings);
  const ProgressLine progress(settings.check.time);
  Budget budget(evaluation_limits(settings.check));
  Value value = query.evaluate(budget);
  query.finish_solvers();
  return value;
}

}  // namespace

Command eval_command() {
  const auto settings = std::make_shared<QuerySettings>();
  return {"eval",
          "Print the value of an expression",
          {"assay eval 'tokens([100, 99, 98]).steps'", "assay eval 'pennies(14).after(29).coins' --engine reference",
           "assay eval 'wythoff(3, 5).losing' --with wythoff.assay"},
          settings->options("Any expression"),
          [settings] {
            print(evaluate_query(*settings).str() + "\n");
            return ExitCode::passed;
          }};
}

}  // namespace assay::cli
