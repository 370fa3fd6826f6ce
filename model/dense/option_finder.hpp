// Runs a game's lane program on one batch of positions after another, in the order of their cells.
#pragma once

#include <assay/model/dense/lane_kernel.hpp>
#include <assay/model/dense/translation.hpp>

namespace assay::model {

/// The options of a batch. Each row has a number for each position.
struct OptionRows {
  struct RunRows {
    /// Tells the program's runs apart.
    std::size_t source = 0;
    std::size_t summands = 1;
    /// In `run_rows`: the counts, and then each summand's first cells and steps.
    std::size_t first_row = 0;
  };

  /// A cell in each row.
  std::vector<LaneValues> plain;
  /// For each option that is a sum, its number of rows in `summand_rows`.
  std::vector<std::size_t> sums;
  std::vector<LaneValues> summand_rows;
  std::vector<RunRows> runs;
  std::vector<LaneValues> run_rows;
};

class OptionFinder {
 public:
  /// `layout` must outlive it.
  OptionFinder(Translation translation, const Layout& layout);

  /// For the positions of the next `lane_count` cells. Returns the work that it took, or nothing if that would be more
  /// than `most_work` or too much memory; the batch then stays the next.
  std::optional<std::uint64_t> find(std::int64_t first_cell, std::uint64_t most_work, OptionRows& options);
  void finish_batch() { position_ = next_position_; }

  std::size_t run_sources() const { return run_sources_; }
  std::uint64_t bytes() const;

 private:
  struct Output {
    Emission::Kind kind = Emission::Kind::option;
    std::size_t source = 0;
    std::vector<const LaneValues*> rows;
  };
  struct LinkedBlock {
    std::vector<LaneInstruction> instructions;
    std::vector<Output> outputs;
    std::vector<std::size_t> loops;
    std::uint64_t work = 0;
  };

  std::vector<bool> find_needed_blocks() const;
  std::vector<std::size_t> find_last_uses(const std::vector<bool>& needed) const;
  void link_registers(std::vector<std::size_t> last_uses);
  void link_outputs(const std::vector<bool>& needed);
  LaneValues& values(Lane lane) { return storage_[places_[lane]]; }
  void load_positions(std::int64_t first_cell);
  bool run_block(std::size_t index, OptionRows& options);

  Translation translation_;
  const Layout& layout_;
  std::vector<LinkedBlock> blocks_;
  std::vector<LaneValues> storage_;
  std::vector<std::size_t> places_;
  std::size_t run_sources_ = 0;
  std::vector<std::int32_t> position_;
  std::vector<std::int32_t> next_position_;
  std::uint64_t work_left_ = 0;
};

}  // namespace assay::model
