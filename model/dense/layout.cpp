#include <assay/core/assert.hpp>
#include <assay/model/dense/layout.hpp>

#include <algorithm>
#include <cmath>

namespace assay::model {
namespace {

/// How many non-decreasing lists of this length have their elements among so many values. Exact below 2^53 / values.
double sorted_lists(std::size_t length, std::int64_t values) {
  double count = 1;
  for (std::size_t i = 0; i < length; ++i) {
    count = count * (static_cast<double>(values) + static_cast<double>(i)) / static_cast<double>(i + 1);
  }
  return count;
}

}  // namespace

double Layout::cells_needed(std::span<const Group> groups) {
  double cells = 1;
  for (const Group& group : groups) cells *= sorted_lists(group.axes, group.bound + 1);
  return cells;
}

Layout::Layout(std::vector<Group> groups) : groups_(std::move(groups)) {
  ASSAY_ASSERT(!groups_.empty() && cells_needed(groups_) <= most_cells);
  for (const Group& group : groups_) axes_.resize(axes_.size() + group.axes);
  std::int64_t stride = 1;
  for (auto group = groups_.rbegin(); group != groups_.rend(); ++group) {
    lay_out(*group, stride);
    stride *= std::llround(sorted_lists(group->axes, group->bound + 1));
  }
  cells_ = reserved_cells + stride;
}

/// A sorted list's rank is the number of lists less those that come later: for each place, the ones that agree before
/// it and are greater there. Each place's share is counted from that of a 0, which makes the last one's linear.
void Layout::lay_out(const Group& group, std::int64_t stride) {
  for (std::size_t place = 0; place < group.axes; ++place) {
    Axis& axis = axes_[group.first_axis + place];
    axis = {group.bound, stride, {}};
    const std::size_t length = group.axes - place;
    for (std::int64_t coordinate = 0; length > 1 && coordinate <= group.bound; ++coordinate) {
      const double share = sorted_lists(length, group.bound) - sorted_lists(length, group.bound - coordinate);
      axis.offsets.push_back(static_cast<std::int32_t>(std::llround(share) * stride));
    }
  }
}

Lane Layout::index_of(std::span<const Lane> coordinates, LaneProgram& lanes) const {
  Lane index = lanes.constant(reserved_cells);
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    const Axis& axis = axes_[i];
    // A look-up has room for the negative coordinates of most absent moves, which spares an operation.
    const Lane coordinate = lanes.clamp(coordinates[i], axis.offsets.empty() ? -1 : -64, axis.bound);
    if (axis.offsets.empty()) {
      index = lanes.add(index, lanes.multiply(coordinate, lanes.constant(axis.stride)));
      continue;
    }
    std::vector<std::int32_t> offsets;
    for (std::int64_t value = lanes[coordinate].least; value <= lanes[coordinate].greatest; ++value) {
      offsets.push_back(value < 0 ? 0 : axis.offsets[value]);
    }
    index = lanes.add(index, lanes.lookup(coordinate, std::move(offsets)));
  }
  return index;
}

void Layout::advance(std::span<std::int32_t> coordinates) const {
  for (auto group = groups_.rbegin(); group != groups_.rend(); ++group) {
    const std::span<std::int32_t> list = coordinates.subspan(group->first_axis, group->axes);
    const auto full = std::ranges::find(list, group->bound);
    if (full != list.begin()) {
      const std::int32_t raised = *(full - 1) + 1;
      std::fill(full - 1, list.end(), raised);
      return;
    }
    std::ranges::fill(list, 0);
  }
}

}  // namespace assay::model
