// Missing rows. A claim over `t.indices` passes without them, and would say nothing of it.
#pragma once

#include <assay/language/program.hpp>

#include <span>

namespace assay {

/// Whether a file is named as the OEIS names its b-files: b000040.txt.
bool is_named_as_b_file(const std::string& path);

/// A line for each table that has gaps, if it is a b-file or most of its indices are consecutive.
std::vector<std::string> table_warnings(std::span<const std::shared_ptr<const Program>> programs);

}  // namespace assay
