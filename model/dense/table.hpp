// One dense table, filled in the order of its cells. A cell holds a value only if all that its position can reach does,
// so an error or a loop spoils just the positions that reach it, and the search finds out what is wrong with those.
#pragma once

#include <assay/model/dense/lines.hpp>
#include <assay/model/dense/option_finder.hpp>

#include <cstdlib>
#include <memory>

namespace assay::model {

class Table {
 public:
  /// Throws NotTabulable.
  Table(const TableRules& rules, Layout layout, ValueKind value_kind, Heap& heap);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  const Layout& layout() const { return layout_; }
  /// With the reserved cells.
  std::int64_t filled() const { return filled_; }
  const CellCode& operator[](std::int64_t cell) const { return cells_.get()[cell]; }
  std::uint64_t bytes() const;

  /// Fills some more cells, and returns the work that it took. Nothing if finding their options takes more than
  /// `most_work`. `options` is room to work in.
  std::optional<std::uint64_t> fill_batch(std::uint64_t most_work, OptionRows& options);

 private:
  struct Free {
    void operator()(CellCode* cells) const { std::free(cells); }
  };

  void make_room(std::int64_t cells);
  template <bool by_mex>
  void fill_lanes(const OptionRows& options, std::size_t lanes);
  template <bool by_mex>
  CellCode read_run(const OptionRows::RunRows& run, const LaneValues* rows, std::size_t lane);
  CellCode read_run_of_sums(const LaneValues* rows, std::size_t lane);
  CellCode read_sums(const OptionRows& options, std::size_t lane);
  std::uint32_t mex();
  void make_room_for_marks(std::uint32_t value);

  Layout layout_;
  ValueKind value_kind_;
  OptionFinder finder_;
  std::uint64_t program_bytes_;
  /// From `realloc`, which grows a large block without copying it.
  std::unique_ptr<CellCode, Free> cells_;
  std::int64_t room_ = 0;
  std::int64_t filled_ = reserved_cells;
  /// The cell of the batch whose options are being read.
  std::int64_t current_ = 0;

  std::vector<Lines> lines_;
  std::vector<const Line*> lines_in_use_;
  /// By code: the last cell that had it among its options. The last entry takes all the faults.
  std::vector<std::int32_t> marks_;
  /// In eighths of a unit of work.
  std::uint64_t cells_read_ = 0;
};

}  // namespace assay::model
