// Slices must be the same in every shard, rank and resumed run, so they are cut from a short walk of each layer's start
// and never from timings: a wide layer into shares, and narrow ones into runs that grow with their size.
#include <assay/properties/sweep/slice.hpp>
#include <assay/properties/tuning.hpp>

#include <algorithm>

namespace assay {
namespace {

/// Walks the start of a layer to see how wide it is.
struct LayerProbe final : CaseVisitor {
  std::uint64_t cases = 0;
  std::uint64_t work = 0;

  bool visit(std::span<const Value> /*frame*/) override { return ++cases < tuning::wide_layer; }
  bool fault(std::span<const Value> /*variables*/, Outcome /*outcome*/) override { return ++cases == 0; }
  bool spend(std::uint64_t more) override { return (work += more) < 100 * tuning::wide_layer; }
};

// The outermost variable with enough values to deal out, or else the one with the most.
std::size_t level_to_share(const std::vector<std::uint64_t>& widths, std::uint64_t parts) {
  const auto wide = std::ranges::find_if(widths, [&](std::uint64_t width) { return width >= parts; });
  return static_cast<std::size_t>((wide != widths.end() ? wide : std::ranges::max_element(widths)) - widths.begin());
}

}  // namespace

SlicePlan::SlicePlan(const Claim& claim, Engine& engine, const Limits& limits, std::optional<Integer> bound,
                     std::uint64_t parts)
    : domain_(claim, engine, limits), bound_(claim.binders.is_finite() ? 0 : std::move(bound)), parts_(parts) {}

std::optional<Slice> SlicePlan::next() {
  if (previous_ && !previous_->ends_layer()) {
    ++previous_->part.index;
    return previous_;
  }
  const Integer size = previous_ ? previous_->last + 1 : 0;
  if (bound_ ? size > *bound_ : ended_) return std::nullopt;
  previous_ = ended_ ? Slice{size, *bound_, {}, true} : cut_at(size);
  if (bound_ && previous_->last > *bound_) previous_->last = *bound_;
  return previous_;
}

Slice SlicePlan::cut_at(const Integer& size) {
  if (const Integer least = previous_ ? 0 : domain_.least_size(); least > size) return {size, least - 1, {}, true};
  LayerProbe probe;
  if (!domain_.walk(size, {}, probe)) return {size, size, {0, parts_, level_to_share(domain_.widths(), parts_)}};
  ended_ = !domain_.next_size();
  if (ended_) return {size, size};
  if (probe.cases == 0 && *domain_.next_size() > size + 1) return {size, *domain_.next_size() - 1, {}, true};
  // Layers grow with their size, so a slice reaches only a little further than where it starts.
  const Integer layers = std::min<Integer>(size / 8, tuning::cases_per_slice / (probe.cases + 1));
  return {size, size + layers};
}

}  // namespace assay
