#pragma once

#include <assay/properties/verdict.hpp>

namespace assay {

struct ShardReport {
  /// For messages.
  std::string path;
  Report report;
};

/// The report that one run would have given. Throws InputError if a shard is missing, repeated, unfinished, or from
/// other files or options.
Report merge(const std::vector<ShardReport>& shards);

}  // namespace assay
