// Tells whether a solver has been rebuilt or edited between two runs.
#pragma once

#include <string>
#include <vector>

namespace assay {

struct FileDigest {
  std::string path;
  /// Empty if the file cannot be read.
  std::string digest;
};

/// The words of a shell command that name a file with something in it, here or on PATH.
std::vector<std::string> files_named_in(const std::string& command);

FileDigest digest_of_file(const std::string& path);

}  // namespace assay
