// A run's evidence with what it was run on: the contents of a checkpoint, and of a shard's report.
#pragma once

#include <assay/properties/check/evidence.hpp>
#include <assay/properties/externs/program_files.hpp>

namespace assay {

struct RunRecord {
  /// A digest of the files, and the options that bear on the report, as flags.
  std::string inputs;
  std::string options;
  std::uint64_t seed = 1;
  std::string route;
  std::optional<Shard> shard;
  /// In a checkpoint: the outside solvers' files, as they were when its claims on them began.
  std::vector<FileDigest> solver_files;
  /// For each claim of the run, in order; nothing where it has not begun, or is another shard's.
  std::vector<std::optional<Evidence>> claims;
};

/// The verdicts and warnings of a whole run, or as much as one shard can say.
Report report_of(const RunRecord& record);

}  // namespace assay
