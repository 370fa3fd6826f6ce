// `--format` and `--output`: where a command's result goes, and in what form.
#pragma once

#include <assay/cli/command.hpp>

#include <string_view>

namespace assay::cli {

/// Must outlive its options.
class Output {
 public:
  /// Such as "csv|bfile|json"; the first is the default.
  explicit Output(std::string formats) : formats_(std::move(formats)) {}

  /// A file that cannot be written is refused as the option is taken, before any work.
  Options options();
  /// The one asked for; else the one that the file's name suggests; else the default.
  std::string format() const;
  bool goes_to_file() const { return !file_.empty(); }
  /// The whole result: a file is replaced all at once or not at all.
  void write(std::string_view result) const;

 private:
  std::string formats_;
  std::string format_;
  std::string file_;
};

/// For every command that ends in a Report.
class ReportOutput : public Output {
 public:
  ReportOutput() : Output("text|json|junit|markdown|html") {}

  /// The baseline is read as the option is taken, before any work.
  Option baseline_option();
  /// Writes the report with its regressions, and returns its exit code. `only` is as in CheckOptions.
  ExitCode emit(Report report, const std::vector<std::string>& only = {}) const;

 private:
  std::optional<Report> baseline_;
};

}  // namespace assay::cli
