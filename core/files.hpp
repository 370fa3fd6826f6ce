// Reading and writing whole files. Every failure is an InputError that names the path and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace assay {

/// The bytes of a file, or of standard input for "-". Refuses a longer one.
std::string read_file(const std::filesystem::path& path, std::uint64_t most_bytes);

/// Replaces the file that the path's links lead to, with its owner and permissions, all at once: after any failure or
/// `kill -9` the old one is whole. One that has several names, or cannot be replaced, is overwritten. A stream is
/// written to where it stands.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws as `write_file` would, and leaves the file alone.
void require_writable(const std::filesystem::path& path);

/// Whether a path to write to is a device, a pipe, or an open file such as /dev/stdout.
bool is_stream(const std::filesystem::path& path);

/// Sets errno if it fails.
bool write_fully(int descriptor, std::string_view bytes);

}  // namespace assay
