// Which ways an engine took, and why it refused faster ones, for `--stats`. Noting is a look-up in a small set, and no
// text is made until it is asked for; even so, callers note where a way is chosen and not for each case.
#pragma once

#include <assay/core/source.hpp>

#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace assay::model {

/// Every text is a string literal. A place, which may be null, points into the program.
class PathLog {
 public:
  void used(std::string_view path, const Span* place = nullptr, std::string_view detail = "") {
    note({Outcome::used, path, place, detail});
  }
  void refused(std::string_view path, const Span* place, std::string_view reason) {
    note({Outcome::refused, path, place, reason});
  }
  /// A refusal for now. It is not shown if the path is used at that place after all.
  void put_off(std::string_view path, const Span* place, std::string_view reason) {
    note({Outcome::put_off, path, place, reason});
  }

  /// In the order of the first notes, what was used before what was not.
  std::vector<std::string> lines() const;

 private:
  enum class Outcome { used, refused, put_off };
  using Note = std::tuple<Outcome, std::string_view, const Span*, std::string_view>;

  void note(const Note& entry) {
    if (seen_.insert(entry).second) notes_.push_back(entry);
  }

  std::set<Note> seen_;
  std::vector<Note> notes_;
};

}  // namespace assay::model
