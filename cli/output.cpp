#include <assay/cli/output.hpp>
#include <assay/cli/streams.hpp>
#include <assay/cli/values.hpp>
#include <assay/core/files.hpp>
#include <assay/language/tables/table_gaps.hpp>
#include <assay/properties/records/baseline.hpp>
#include <assay/report/json.hpp>
#include <assay/report/phrases.hpp>
#include <assay/report/render.hpp>

#include <boost/algorithm/string/case_conv.hpp>

namespace assay::cli {
namespace {

std::string format_of_name(const std::string& file) {
  if (is_named_as_b_file(file)) return "bfile";
  const std::string extension = boost::to_lower_copy(std::filesystem::path(file).extension().string());
  if (extension == ".xml") return "junit";
  if (extension == ".md") return "markdown";
  if (extension == ".htm") return "html";
  return extension.empty() ? "" : extension.substr(1);
}

std::string rendered_as(const std::string& format, const Report& report, bool colour) {
  if (format == "json") return render_json(report);
  if (format == "junit") return render_junit(report);
  if (format == "markdown") return render_markdown(report);
  if (format == "html") return render_html(report);
  return render_text(report, colour);
}

}  // namespace

Options Output::options() {
  return {
      {"--format", formats_, "By default the first, or what the name of --output suggests",
       [this](const std::string& text) {
         parse_choice(text, formats_);
         format_ = text;
       }},
      {"--output", "FILE", "Write the result to this file, all at once or not at all",
       [this](const std::string& text) {
         if (text == "-") return;
         file_ = parse_path(text);
         require_writable(file_);
       }},
  };
}

std::string Output::format() const {
  if (!format_.empty()) return format_;
  const std::string named = format_of_name(file_);
  const bool is_offered = ("|" + formats_ + "|").find("|" + named + "|") != std::string::npos;
  return is_offered ? named : formats_.substr(0, formats_.find('|'));
}

void Output::write(std::string_view result) const {
  if (goes_to_file()) {
    write_file(file_, result);
  } else {
    print(result);
  }
}

Option ReportOutput::baseline_option() {
  return {"--baseline", "REPORT", "Fail if a claim of this JSON report has gone, lost its proof or covers less",
          [this](const std::string& text) {
            baseline_ = read_json_file(parse_path(text));
            if (baseline_->claims.empty() || baseline_->shard || baseline_->interrupted) {
              throw InputError("expected the report of a whole run");
            }
          }};
}

ExitCode ReportOutput::emit(Report report, const std::vector<std::string>& only) const {
  if (baseline_ && report.shard) tell("note: a shard is not held to --baseline; give that to `assay merge`\n");
  if (baseline_ && !report.shard && !report.interrupted)
    report.regressions = regressions_since(*baseline_, report, only);
  const bool is_shown_as_text = format() == "text" && !goes_to_file();
  for (const std::string& warning : report.warnings) warn(warning);
  if (is_shown_as_text) report.warnings.clear();
  write(rendered_as(format(), report, is_shown_as_text && wants_colour()));
  if (!is_shown_as_text && (goes_to_file() || report.interrupted)) {
    tell(report::tally_of(report) + " " + report::settings_of(report) + "\n");
  }
  if (runs_under_github_actions()) {
    // The runner reads both streams, and a report that a program will parse must stay alone on its own.
    (is_shown_as_text || goes_to_file() ? print : tell)(render_annotations(report));
  }
  return exit_code(report);
}

}  // namespace assay::cli
