// The failed attempts of one search: which came closest, and the cases that they make worth testing.
#pragma once

#include <assay/proof/search/explanation.hpp>

namespace assay::proof {

class FailureLog {
 public:
  /// Of two that got equally far, the first is kept. `seems_false` puts its suspects before all others.
  void add(FailedAttempt attempt, bool seems_false = false);
  /// The method has proved its fact about this subject after all.
  void forget(Method method, std::size_t subject);
  /// Ends a part of the claim. If it was proved, its failures explain nothing.
  void end_part(bool proved);

  /// `preferred` comes before all others. Null if nothing failed.
  const FailedAttempt* closest(std::optional<Method> preferred) const;
  /// Null if this method has not failed.
  const FailedAttempt* closest_of(Method method) const;
  const std::vector<List>& suspects() const { return suspects_; }

 private:
  /// The best of each method and subject; those from `part_begin_` on are of the part at hand.
  std::vector<FailedAttempt> best_;
  std::size_t part_begin_ = 0;
  std::vector<List> suspects_;
  std::vector<std::ptrdiff_t> suspect_ranks_;
};

}  // namespace assay::proof
