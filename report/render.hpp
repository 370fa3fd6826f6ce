// A report in each format. Only JSON and JUnit hold timings: the others are the same on every run.
#pragma once

#include <assay/core/errors.hpp>
#include <assay/properties/verdict.hpp>

#include <string>

namespace assay {

/// For a terminal, or a referee's letter.
std::string render_text(const Report& report, bool colour = false);

/// One claim of it, without colour.
std::string render_text(const ClaimResult& result);

/// Versioned; `read_json` reads it back.
std::string render_json(const Report& report);

/// A suite for each file and a test case for each claim.
std::string render_junit(const Report& report);

/// For a job summary or a pull request.
std::string render_markdown(const Report& report);

/// One page that works offline and prints well, with pictures for each claim that has a CaseMap.
std::string render_html(const Report& report);

/// Workflow commands that make GitHub Actions mark each failure at its claim's line.
std::string render_annotations(const Report& report);
std::string render_annotations(const std::vector<Diagnostic>& faults);

/// For each claim, the time and work of each stage, and how it went about its job.
std::string render_stats(const Report& report);

}  // namespace assay
