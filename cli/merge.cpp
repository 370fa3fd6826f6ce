// assay merge REPORT...
#include <assay/cli/options.hpp>
#include <assay/cli/output.hpp>
#include <assay/cli/values.hpp>
#include <assay/properties/records/merge.hpp>
#include <assay/report/json.hpp>

#include <memory>

namespace assay::cli {
namespace {

struct MergeSettings {
  std::vector<ShardReport> shards;
  ReportOutput output;
};

}  // namespace

Command merge_command() {
  const auto settings = std::make_shared<MergeSettings>();
  Command command{
      "merge",
      "Join the JSON reports of shards",
      {"assay merge shard-1.json shard-2.json", "assay merge shard-*.json --output report.html"},
      {{"REPORT", "", "From `assay check --shard I/N --format json`, one for each I",
        [settings](const std::string& text) { settings->shards.push_back({parse_path(text)}); }, true, true}},
      [settings] {
        for (ShardReport& shard : settings->shards) shard.report = read_json_file(shard.path);
        return settings->output.emit(merge(settings->shards));
      }};
  command.add({settings->output.baseline_option(), jobs_option()});
  command.add(settings->output.options());
  return command;
}

}  // namespace assay::cli
