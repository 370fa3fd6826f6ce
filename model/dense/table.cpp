// Retrograde analysis in the order of the cells. Options are found for 64 cells at once, but read one cell after
// another, since a cell's options may be among the same 64. The mex stamps each option's value with the cell's index,
// so its marks are never cleared. A cell costs 4 bytes, and one read for each option that is not on a line.
#include <assay/core/assert.hpp>
#include <assay/core/errors.hpp>
#include <assay/model/dense/table.hpp>
#include <assay/model/dense/tuning.hpp>

#include <algorithm>
#include <bit>

namespace assay::model {
namespace {

/// Marks the codes of one position's options. It is copied into registers for the inner loops.
struct Marker {
  Marker(std::vector<std::int32_t>& all, std::int64_t cell)
      : marks(all.data()), last(static_cast<CellCode>(all.size() - 1)), stamp(static_cast<std::int32_t>(cell)) {}

  void mark(CellCode code) const { marks[std::min(code, last)] = stamp; }

  std::int32_t* marks;
  CellCode last;
  std::int32_t stamp;
};

}  // namespace

Table::Table(const TableRules& rules, Layout layout, ValueKind value_kind, Heap& heap)
    : layout_(std::move(layout)),
      value_kind_(value_kind),
      finder_(translate(rules, layout_, heap), layout_),
      program_bytes_(finder_.bytes()) {
  // No more lines than this are begun before the first are continued.
  const std::int64_t spare_lines = 64 + 2 * layout_.stride(layout_.groups()[0].first_axis);
  lines_.assign(finder_.run_sources(), Lines(!is_remoteness(value_kind), spare_lines));
  make_room(reserved_cells);
  for (std::int32_t cell = 0; cell < reserved_cells; ++cell) cells_.get()[cell] = code_of_reserved(cell);
  make_room_for_marks(1);
}

std::uint64_t Table::bytes() const {
  std::uint64_t total = filled_ * sizeof(CellCode) + marks_.size() * sizeof(std::int32_t) + program_bytes_;
  for (const Lines& lines : lines_) total += lines.bytes();
  return total;
}

void Table::make_room(std::int64_t cells) {
  if (cells <= room_) return;
  const std::int64_t room = std::min(cells + cells / 4, layout_.cells());
  void* const grown = std::realloc(cells_.get(), room * sizeof(CellCode));
  if (grown == nullptr) throw LimitReached("the system's memory limit leaves no room for a game's table");
  std::ignore = cells_.release();
  cells_.reset(static_cast<CellCode*>(grown));
  room_ = room;
}

/// Room for every nim-sum of values up to this one, and for their mex.
void Table::make_room_for_marks(std::uint32_t value) { marks_.resize(2 * std::bit_ceil(value + 1) + 4); }

std::optional<std::uint64_t> Table::fill_batch(std::uint64_t most_work, OptionRows& options) {
  const std::optional<std::uint64_t> finding_work = finder_.find(filled_, most_work, options);
  if (!finding_work) return std::nullopt;
  const std::size_t lanes = std::min<std::size_t>(lane_count, layout_.cells() - filled_);
  ASSAY_ASSERT(lanes > 0);
  make_room(filled_ + static_cast<std::int64_t>(lanes));
  const std::size_t rows = options.plain.size() + 2 * options.summand_rows.size() + options.run_rows.size();
  cells_read_ = lanes * (4 + (is_remoteness(value_kind_) ? 1 : 2) * rows);
  if (is_remoteness(value_kind_)) {
    fill_lanes<false>(options, lanes);
  } else {
    fill_lanes<true>(options, lanes);
  }
  filled_ += static_cast<std::int64_t>(lanes);
  finder_.finish_batch();
  return *finding_work + cells_read_ / 8;
}

template <bool by_mex>
void Table::fill_lanes(const OptionRows& options, std::size_t lanes) {
  CellCode* const cells = cells_.get();
  const std::span<const LaneValues> plain = options.plain;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    current_ = filled_ + static_cast<std::int64_t>(lane);
    const Marker marker(marks_, current_);
    CellCode greatest = 0;
#pragma GCC unroll 2
    for (const LaneValues& row : plain) {
      const CellCode code = cells[row[lane]];
      greatest = std::max(greatest, code);
      if constexpr (by_mex) marker.mark(code);
    }
    if constexpr (by_mex) {
      lines_in_use_.clear();
      if (!options.sums.empty()) greatest = std::max(greatest, read_sums(options, lane));
    }
    for (const OptionRows::RunRows& run : options.runs) {
      greatest = std::max(greatest, read_run<by_mex>(run, &options.run_rows[run.first_row], lane));
    }
    if (greatest == 0 || is_fault(greatest)) {
      cells[current_] = greatest == 0 ? code_of(terminal_value(value_kind_), value_kind_) : greatest;
    } else {
      cells[current_] = by_mex ? mex() + 1 : preference(preferred_remoteness(greatest) + 1);
    }
  }
}

template <bool by_mex>
CellCode Table::read_run(const OptionRows::RunRows& run, const LaneValues* rows, std::size_t lane) {
  if (rows[0][lane] == 0) return 0;
  if (run.summands == 2) return read_run_of_sums(rows, lane);
  const std::int32_t step = std::abs(rows[2][lane]);
  const std::int32_t count = step == 0 ? 1 : rows[0][lane];
  const std::int32_t first = rows[1][lane] - (rows[2][lane] < 0 ? (count - 1) * step : 0);
  const CellCode* const cells = cells_.get();
  // A run that a loop emits many times could come back to a line, and lengthen it; that only adds its own options.
  if (count >= shortest_line) {
    if (const Line* line = lines_[run.source].extend(cells, first, step, count, cells_read_)) {
      if constexpr (by_mex) lines_in_use_.push_back(line);
      return line->greatest;
    }
  }
  cells_read_ += 2 * static_cast<std::uint64_t>(count);
  const Marker marker(marks_, current_);
  CellCode greatest = 0;
  for (std::int64_t i = 0; i < count; ++i) {
    const CellCode code = cells[first + i * step];
    greatest = std::max(greatest, code);
    if constexpr (by_mex) marker.mark(code);
  }
  return greatest;
}

CellCode Table::read_run_of_sums(const LaneValues* rows, std::size_t lane) {
  std::int64_t count = rows[0][lane];
  const std::int64_t left_step = rows[2][lane];
  const std::int64_t right_step = rows[4][lane];
  // If the parts only change places, as when a heap is split, the second half repeats the first.
  if (left_step == -right_step && rows[1][lane] + (count - 1) * left_step == rows[3][lane]) count = (count + 1) / 2;
  cells_read_ += 2 * count;
  const CellCode* const left = cells_.get() + rows[1][lane];
  const CellCode* const right = cells_.get() + rows[3][lane];
  const Marker marker(marks_, current_);
  CellCode greatest = 0;
  for (std::int64_t i = 0; i < count; ++i) {
    const CellCode first = left[i * left_step];
    const CellCode second = right[i * right_step];
    greatest = std::max(greatest, std::max(first, second));
    marker.mark(((first - 1) ^ (second - 1)) + 1);
  }
  return greatest;
}

CellCode Table::read_sums(const OptionRows& options, std::size_t lane) {
  const Marker marker(marks_, current_);
  const LaneValues* row = options.summand_rows.data();
  CellCode greatest = 0;
  for (const std::size_t summands : options.sums) {
    const std::span<const LaneValues> parts(row, summands);
    row += summands;
    if (parts[0][lane] == absent_cell) continue;
    std::uint32_t nim_sum = 0;
    for (const LaneValues& part : parts) {
      const CellCode code = cells_.get()[part[lane]];
      greatest = std::max(greatest, code);
      nim_sum ^= code - 1;
    }
    marker.mark(nim_sum + 1);
  }
  return greatest;
}

/// The least value that is neither marked nor on a line in use.
std::uint32_t Table::mex() {
  std::size_t word = 0;
  for (const Line* line : lines_in_use_) word = std::max(word, line->full_words);
  for (;; ++word) {
    std::uint64_t free = UINT64_MAX;
    for (const Line* line : lines_in_use_) free &= word < line->values.size() ? ~line->values[word] : UINT64_MAX;
    cells_read_ += 2 * lines_in_use_.size();
    for (; free != 0; free &= free - 1) {
      const std::uint32_t value = static_cast<std::uint32_t>(64 * word) + std::countr_zero(free);
      if (marks_[value + 1] == current_) continue;
      if (2 * static_cast<std::size_t>(value) + 6 > marks_.size()) make_room_for_marks(value);
      return value;
    }
  }
}

}  // namespace assay::model
