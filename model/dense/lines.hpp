// When a pile may shrink by any amount, each position's run is that of the one before it, and one more cell. A line
// remembers what its cells hold so far, so a run costs a few words of a bit set however long it is.
#pragma once

#include <assay/model/dense/cells.hpp>

#include <unordered_map>

namespace assay::model {

struct Line {
  std::int32_t cells = 0;
  CellCode greatest = 0;
  /// For Grundy values: a bit for each that occurs, and how many words at the start are full.
  std::vector<std::uint64_t> values;
  std::size_t full_words = 0;
};

/// The lines of one run of the program.
class Lines {
 public:
  /// It stops keeping lines once `spare_lines` more have been begun than continued, as happens if a run slides along.
  Lines(bool keeps_values, std::int64_t spare_lines) : keeps_values_(keeps_values), spare_lines_(spare_lines) {}

  /// The line of `count` cells from `first`, `step` > 0 apart; null if they must be read one by one. It stays valid.
  const Line* extend(const CellCode* table, std::int32_t first, std::int32_t step, std::int32_t count,
                     std::uint64_t& cells_read);

  std::uint64_t bytes() const { return bytes_; }

 private:
  void add(Line& line, CellCode code);

  bool keeps_values_;
  std::int64_t spare_lines_;
  std::uint64_t bytes_ = 0;
  std::unordered_map<std::uint64_t, Line> lines_;
};

}  // namespace assay::model
