// The options of a line `g(n - f(t))` of a subtraction game; see ir/quick_pass.cpp.
#pragma once

#include <assay/model/ir/workspace.hpp>
#include <assay/model/native/pages.hpp>

#include <map>

namespace assay::model::native {

class Subtractions {
 public:
  /// The store holds Grundy values of one number.
  Subtractions(ir::Workspace& workspace, const ir::StoreHeader& store, Ledger& ledger)
      : workspace_(workspace), store_(store), ledger_(ledger) {}

  /// How many of a line's cases have been described.
  std::int64_t described(std::int64_t link) { return line_at(link).described; }
  /// The next case takes so many, or is no move if that is `ir::absent`.
  void describe(std::int64_t link, std::int64_t amount);
  /// Adds the options of a line's first so many cases to this round. Returns false if it declines.
  bool add(std::int64_t link, std::int64_t heap, std::int64_t cases);

  /// Whether a block of this round has an option of that value. The others are stamped.
  bool has(std::int64_t value) const;
  /// They have all values below this.
  std::int64_t least_in_doubt() const;
  bool is_in_round() const { return round_ == workspace_.round; }

 private:
  struct Move {
    std::int64_t index = 0;
    std::int64_t amount = 0;
  };
  struct Line {
    explicit Line(Ledger& ledger) : moves(&ledger), reached(&ledger) {}

    Pages moves;
    std::size_t move_count = 0;
    std::int64_t described = 0;
    /// Its amounts are positive, and never fall.
    bool is_fit = true;
    /// The heap that came last, and how many came in a row up to it.
    std::int64_t latest = 0;
    std::int64_t in_a_row = 0;
    /// The block: its first heap, its moves and its number.
    std::int64_t start = ir::absent;
    std::size_t first_move = 0;
    std::size_t end_of_moves = 0;
    std::uint16_t block = 0;
    /// A row for each heap of a block: for each content of a cell, the last block in which a move led to that.
    Pages reached;
  };
  struct Row {
    const std::uint16_t* reached = nullptr;
    std::uint16_t block = 0;
  };

  Line& line_at(std::int64_t link) { return lines_.try_emplace(link, ledger_).first->second; }
  void fill_block(Line& line, std::int64_t heap, std::span<const Move> moves);
  /// Returns false if one is not solved.
  bool stamp(std::int64_t heap, std::span<const Move> moves) const;
  const std::uint16_t* cell_of(std::int64_t heap) const;

  ir::Workspace& workspace_;
  const ir::StoreHeader& store_;
  Ledger& ledger_;
  std::map<std::int64_t, Line> lines_;
  /// Of this round.
  std::vector<Row> rows_;
  std::int64_t round_ = -1;
};

}  // namespace assay::model::native
