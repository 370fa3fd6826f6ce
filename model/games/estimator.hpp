// Estimates the size of a search from how it has gone so far, and gives up on one that is far beyond its limits. Random
// cases are mostly such, and each would otherwise use up all its work first. The margins are wide; an estimate can only
// ever refuse, and a higher limit puts each of them off. It costs a few comparisons a position.
#pragma once

#include <assay/model/games/tuning.hpp>
#include <assay/model/values/word.hpp>

namespace assay::model {

/// A position's weight is the sum of its numbers.
class SearchEstimator {
 public:
  explicit SearchEstimator(const Budget& budget);

  void note_root(std::uint32_t weight) { root_weight_ = weight; }
  void note_solved(std::uint32_t weight) { solved_weight_ = weight > solved_weight_ ? weight : solved_weight_; }

  /// Throws LimitReached. `unexpanded` positions are known and still to be done.
  void check_work(std::uint64_t unexpanded);

  /// The length at which a line of play should be shown to `check_descent`.
  std::uint64_t length_to_check() const { return most_moves_ / descent_check_divisor; }
  /// Each throws LimitReached.
  void check_length(std::uint64_t moves) const;
  void check_descent(const Word& from, const Word& to, Heap& heap) const;

 private:
  [[noreturn]] void refuse_length() const;

  const Budget& budget_;
  std::uint64_t most_moves_;
  std::uint64_t work_at_start_;
  std::uint64_t next_review_;
  std::uint32_t root_weight_ = 0;
  std::uint32_t solved_weight_ = 0;
  std::uint32_t reviewed_weight_ = 0;
};

}  // namespace assay::model
