// `--stats`: where a check's time went.
#include <assay/report/escape.hpp>
#include <assay/report/render.hpp>

#include <fmt/format.h>

namespace assay {

std::string render_stats(const Report& report) {
  std::string text;
  for (const ClaimResult& result : report.claims) {
    text += report::printable_line(
                fmt::format("{}:{}: {}, {:.3f} s", result.file, result.line, result.name, result.seconds)) +
            "\n";
    for (const StageStats& stage : result.stats) {
      const std::string work = stage.work == 0 ? "" : fmt::format("{:>16} steps", grouped(stage.work));
      text += report::printable_line(fmt::format("  {:<10}{:>9.3f} s{}", stage.name, stage.seconds, work)) + "\n";
      for (const std::string& detail : stage.details) text += "    " + report::printable_line(detail) + "\n";
    }
  }
  return text;
}

}  // namespace assay
