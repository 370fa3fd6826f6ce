// A claim cut down to a box: its cases in which no variable is far above its value at the least corner.
#pragma once

#include <assay/properties/cases/case.hpp>

#include <deque>

namespace assay {

/// False if every box leaves the variable whole.
bool may_be_boxed(const Binder& binder);

/// The box is a finite claim of its own, so that the enumerator, the count and the batches take it as any other.
class BoxedClaim {
 public:
  /// `engine` works out the least corner. It and all others that run the box must not outlive this.
  BoxedClaim(const Claim& claim, Engine& engine, const Limits& limits);

  /// From now on each side of the box holds `width` values, or as many absolute values if it has no least one.
  void resize(const Integer& width);

  /// Moves the box of each range that starts far below 0 and passes it to lie around 0. Returns whether there was one.
  /// `sides` then no longer describe the box.
  bool centre_on_zero();

  /// Keeps each variable that gives the length of a list of numbers from growing past this. Returns whether there was
  /// one. `sides` then leave it out once it has stopped.
  bool keep_lists_short(const Integer& longest);

  /// False if some range could not be worked out there.
  bool has_corner() const { return has_corner_; }
  const Claim& claim() const { return boxed_; }
  /// The variables that are cut short. If there is none, the box is the whole domain.
  const std::vector<Box::Side>& sides() const { return sides_; }

 private:
  /// What the least corner shows of a variable's range, or of its elements' range.
  struct Extent {
    Integer least;
    /// Only if it is the same in every case.
    std::optional<Integer> greatest;
    /// Of a constant list of integers, which is cut by rank since it may be sparse: its distinct elements, rising.
    std::vector<Integer> members;
    List list;
    bool is_centred = false;
    /// The most values that any box gives it.
    std::optional<Integer> widest;
  };

  static std::optional<Extent> extent_of(const Binder& binder, const List& range);
  static Binder cut(Binder binder, const Extent& extent, const Integer& greatest);

  const Claim& whole_;
  Claim boxed_;
  bool has_corner_ = true;
  /// Nothing for a variable that stays whole.
  std::vector<std::optional<Extent>> extents_;
  std::vector<Box::Side> sides_;
  /// An engine knows an expression by its address, so those of earlier boxes must stay where they are.
  std::deque<std::vector<Binder>> retired_;
};

}  // namespace assay
