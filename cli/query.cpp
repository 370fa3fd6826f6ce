#include <assay/cli/options.hpp>
#include <assay/cli/query.hpp>
#include <assay/cli/streams.hpp>
#include <assay/cli/values.hpp>
#include <assay/core/text.hpp>
#include <assay/language/dependencies.hpp>
#include <assay/language/tables/table_gaps.hpp>
#include <assay/model/model.hpp>
#include <assay/oracles/reference.hpp>
#include <assay/properties/solvers/solvers.hpp>

namespace assay::cli {

Options QuerySettings::options(const std::string& expression_help) {
  static constexpr const char* engines = "model|reference";
  Options options{
      {"EXPR", "", expression_help, [this](const std::string& text) { query.expression = text; }, false, true},
      with_option(query.with),
      {"--engine", engines, "The fast model, by default, or the literal reference",
       [this](const std::string& text) { by_reference = parse_choice(text, engines) == 1; }},
      time_option(check, "Give up after this time, such as 30s"),
      {"--stats", "", "Show on standard error which paths the model took, and why it refused faster ones",
       [this](const std::string&) { shows_stats = true; }},
  };
  for (Option& option : solvers.options()) options.push_back(std::move(option));
  for (Option& option : engine_options(check)) options.push_back(std::move(option));
  return options;
}

LoadedQuery::LoadedQuery(const QuerySettings& settings)
    : program_(load_query(settings.query)),
      solvers_(settings.solvers.bind({&program_, 1})),
      shows_stats_(settings.shows_stats) {
  require_bound_externs(claim(), solvers_.get());
  for (const std::string& warning : table_warnings({&program_, 1})) warn(warning);
  engine_ = settings.by_reference ? make_reference(*program_, solvers_.get())
                                  : make_model(*program_, settings.check.route, solvers_.get());
}

LoadedQuery::~LoadedQuery() {
  if (!shows_stats_) return;
  for (const std::string& path : engine_->paths()) tell(printable(path) + "\n");
}

Value LoadedQuery::evaluate(Budget& budget) { return engine_->evaluate(claim().body, List(claim().slots), budget); }

void LoadedQuery::finish_solvers() {
  finish_outside_solvers(solvers_.get());
  for (const Extern* function : dependencies_of(claim()).externs) solvers_->require_in_step(*function);
}

}  // namespace assay::cli
