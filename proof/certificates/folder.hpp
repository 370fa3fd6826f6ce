// A certificate's folder on disk, as it is after a trip through version control, an archive or a file manager.
#pragma once

#include <assay/proof/certificates/manifest.hpp>

#include <filesystem>

namespace assay::proof {

/// Whether a file manager, an editor or an archiver leaves such files about. No certificate has one of its own.
bool is_litter(const std::filesystem::path& path);

/// All that is in or under a directory, apart from litter and the folders of version control and archivers.
std::vector<std::filesystem::path> contents_of(const std::filesystem::path& directory);

/// Each throws InputError if the file is missing, or is a link.
std::string stored_file(const std::filesystem::path& folder, const std::string& name);
Manifest stored_manifest(const std::filesystem::path& folder);

/// Throws InputError, also if `sources` has a file that the program does not read.
std::shared_ptr<const Program> stored_program(const Manifest& manifest, const std::filesystem::path& folder);

/// While it lives, no other thread or process changes the certificates in this directory.
class DirectoryLock {
 public:
  explicit DirectoryLock(const std::filesystem::path& directory);
  DirectoryLock(const DirectoryLock&) = delete;
  DirectoryLock& operator=(const DirectoryLock&) = delete;
  ~DirectoryLock();

 private:
  int descriptor_;
};

}  // namespace assay::proof
