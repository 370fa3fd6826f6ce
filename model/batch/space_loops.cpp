// The nested loops that run through one box of a Space.
#include <assay/model/batch/space.hpp>
#include <assay/model/batch/tuning.hpp>

#include <algorithm>
#include <random>

namespace assay::model::batch {

class Space::Loops {
 public:
  Loops(const Space& space, const Box& box) : space_(space), values_(box.size()) {
    const Differences most = *space.differences(box);
    for (const std::size_t input : space.order(box)) {
      Level level = {input, box[input]};
      for (const Level& outer : levels_) {
        const std::int64_t above = most[input][outer.input];
        const std::int64_t below = most[outer.input][input];
        const bool is_implied =
            outer.range.least + above >= level.range.greatest && outer.range.greatest - below <= level.range.least;
        if (!is_implied) level.ties.push_back({outer.input, {-below, above}});
      }
      levels_.push_back(std::move(level));
    }
  }

  /// Knuth's estimate: the product of the numbers of choices along a random path.
  double estimate_cases() {
    std::minstd_rand random;
    double total = 0;
    for (int path = 0; path < estimate_paths; ++path) {
      double cases = 1;
      for (std::size_t depth = 0; depth < levels_.size() && cases > 0; ++depth) {
        const Range range = range_at(levels_[depth]);
        cases *= range.is_empty() ? 0 : range.width();
        const double share = static_cast<double>(random()) / std::minstd_rand::modulus;
        if (cases > 0) values_[levels_[depth].input] = range.least + static_cast<std::int64_t>(share * range.width());
      }
      total += cases;
    }
    return total / estimate_paths;
  }

  bool walk(const Stripe& stripe, RowSink& sink, Budget& budget) {
    stripe_ = stripe;
    sink_ = &sink;
    budget_ = &budget;
    // The stripes take turns at the outermost level that has enough values for that to even out.
    double prefixes = levels_[0].range.width();
    while (dealt_ + 1 < levels_.size() && prefixes < 4.0 * stripe.count) prefixes *= levels_[++dealt_].range.width();
    return walk_from(0);
  }

 private:
  /// The range of an input less an outer one.
  struct Tie {
    std::size_t outer = 0;
    Range difference;
  };
  struct Level {
    std::size_t input = 0;
    Range range;
    std::vector<Tie> ties;
  };

  Range range_at(const Level& level) {
    Range range = level.range;
    for (const Tie& tie : level.ties) {
      range.least = std::max(range.least, values_[tie.outer] + tie.difference.least);
      range.greatest = std::min(range.greatest, values_[tie.outer] + tie.difference.greatest);
    }
    return space_.nests_freely_ ? range : range.meet(declared_range(space_.inputs_[level.input]));
  }

  Range declared_range(const Input& input) {
    const TermId last = std::max(input.least, input.greatest.value_or(0));
    if (budget_) budget_->charge(last);
    space_.terms_.evaluate(last, values_, term_values_);
    return {term_values_[input.least], input.greatest ? term_values_[*input.greatest] : max_input};
  }

  bool walk_from(std::size_t depth) {
    if (depth + 1 == levels_.size()) return give_row();
    const Level& level = levels_[depth];
    Range range = range_at(level);
    if (range.is_empty()) return true;
    std::int64_t stride = 1;
    if (depth == dealt_) {
      stride = static_cast<std::int64_t>(stripe_.count);
      const std::uint64_t values = range.greatest - range.least + 1;
      range.least += static_cast<std::int64_t>((stripe_.index + stripe_.count - turn_) % stripe_.count);
      turn_ = (turn_ + values) % stripe_.count;
    }
    const bool gives_rows = depth + 2 == levels_.size();
    for (std::int64_t value = range.least; value <= range.greatest; value += stride) {
      budget_->charge(2);
      values_[level.input] = value;
      if (!(gives_rows ? give_row() : walk_from(depth + 1))) return false;
    }
    return true;
  }

  bool give_row() {
    const Range range = range_at(levels_.back());
    if (range.is_empty()) return true;
    std::int64_t begin = 0;
    std::int64_t end = range.greatest - range.least + 1;
    if (dealt_ + 1 == levels_.size()) {
      begin = static_cast<std::int64_t>(Wide{end} * stripe_.index / stripe_.count);
      end = static_cast<std::int64_t>(Wide{end} * (stripe_.index + 1) / stripe_.count);
    }
    values_[levels_.back().input] = range.least + begin;
    return sink_->take_row(values_, end - begin);
  }

  const Space& space_;
  std::vector<Level> levels_;
  std::vector<std::int64_t> values_;
  std::vector<std::int64_t> term_values_;

  Stripe stripe_;
  RowSink* sink_ = nullptr;
  Budget* budget_ = nullptr;
  /// The level whose values are dealt out to the stripes, and the stripe that gets its next value.
  std::size_t dealt_ = 0;
  std::uint64_t turn_ = 0;
};

double Space::estimate_cases(const Box& box) const { return Loops(*this, box).estimate_cases(); }

bool Space::walk(const Box& box, const Stripe& stripe, RowSink& sink, Budget& budget) const {
  return Loops(*this, box).walk(stripe, sink, budget);
}

}  // namespace assay::model::batch
