// Places in the user's text.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// One file or command-line argument: valid UTF-8 with "\n" line ends.
class Source {
 public:
  Source(std::string path, std::string text);

  const std::string& path() const { return path_; }
  const std::string& text() const { return text_; }
  /// The line, from 1, that holds a byte.
  std::size_t line_of(std::size_t offset) const;
  std::size_t line_start(std::size_t line) const { return line_starts_[line - 1]; }
  /// How many characters the bytes before `offset` hold.
  std::size_t characters_before(std::size_t offset) const;

 private:
  std::string path_;
  std::string text_;
  std::vector<std::size_t> line_starts_;
  /// The characters before each block of bytes, so that a column in a very long line is quick to find.
  std::vector<std::size_t> block_characters_;
};

/// A run of bytes in a source. Without a source it is nowhere.
struct Span {
  std::shared_ptr<const Source> source;
  std::size_t begin = 0;
  std::size_t end = 0;

  std::string_view text() const;
  std::size_t line() const;
  /// In characters, from 1; a tab is one.
  std::size_t column() const;
  /// "path:line:column".
  std::string place() const;
  Span through(const Span& last) const { return {source, begin, last.end}; }
};

}  // namespace assay
