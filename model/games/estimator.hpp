// Gives up early on a search that is far beyond its limits. These are estimates from how it has gone so far, with wide
// margins. They can only ever refuse, and a higher limit puts each of them off.
#pragma once

#include <assay/model/values/word.hpp>

namespace assay::model {

/// A position's weight is the sum of its numbers.
class Outlook {
 public:
  explicit Outlook(const Budget& budget);

  void note_root(std::uint32_t weight) { root_weight_ = weight; }
  void note_solved(std::uint32_t weight) { solved_weight_ = weight > solved_weight_ ? weight : solved_weight_; }

  /// Throws LimitReached. `unexpanded` positions are known and still to be done.
  void check_work(std::uint64_t unexpanded);

  /// The length at which a line of play should be shown to `check_descent`.
  std::uint64_t telling_length() const { return most_moves_ / 64; }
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
