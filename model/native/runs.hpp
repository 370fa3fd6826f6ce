// What the runs of one game's options have given so far; see ir/quick_pass.cpp. A position whose run is one longer than
// that of an earlier position then costs a look-up, and a union of bit sets for Grundy values.
#pragma once

#include <assay/model/ir/workspace.hpp>
#include <assay/model/native/key_table.hpp>

namespace assay::model::native {

class Runs {
 public:
  Runs(ir::Workspace& workspace, Ledger& ledger) : workspace_(workspace), ledger_(ledger) {}

  /// It has at most `length` options, and `words` for their bits. It lasts until the next call.
  ir::RunHeader& open(Words key, std::int64_t length, std::size_t words);
  /// Adds the values of the run that was opened last to those of this round.
  void close();
  /// A bit for each value that the runs of this round gave.
  std::span<const std::uint64_t> values() const;

 private:
  struct Kept {
    Kept(Ledger& ledger, std::size_t bit_words) : places(ledger, false), records(&ledger), words(bit_words) {}
    KeyTable places;
    /// For each run, its label, its header and then its bits.
    Pages records;
    std::size_t words;
    std::size_t end = 0;
  };
  struct Record {
    std::int64_t opened = 0;
    std::int64_t spared = 0;
    /// Where the run is that this line opened last; 0 for none.
    std::size_t latest = 0;
  };
  /// Lines come to their runs in the same order again and again, so each notes which followed it, and most need no
  /// look-up in the hash table.
  struct Label {
    KeyTable::Handle key = 0;
    std::size_t follower = 0;
  };

  /// Where the header of a run is, in words. Its label stands before that.
  std::size_t place_of(Words key, Record& line);
  Label& label_at(std::size_t place) const {
    return reinterpret_cast<Label*>(kept_->records.as<std::uint64_t>() + place)[-1];
  }

  ir::Workspace& workspace_;
  Ledger& ledger_;
  std::optional<Kept> kept_;
  const std::uint64_t* latest_ = nullptr;
  std::vector<std::uint64_t> union_;
  std::int64_t union_round_ = -1;
  /// By the line's link.
  std::array<Record, ir::most_links> lines_{};
};

}  // namespace assay::model::native
