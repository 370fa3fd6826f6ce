// Highway compiles this file once for each instruction set.
#include <assay/model/batch/system_adapter.hpp>
#include <assay/model/systems/nim_lookup.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "assay/model/systems/nim_lookup.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// After Highway, once for each instruction set.
#include <assay/model/batch/vectors-inl.hpp>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace assay::model::batch::HWY_NAMESPACE {
namespace {

static_assert(most_vector_bytes <= slab_overrun_bytes);

/// The values of `count` neighbouring cells. It may overrun by a vector.
template <class Lane>
HWY_INLINE void read_cells(const NimSlab& slab, std::size_t cell, std::size_t count, Lane* values) {
  if (slab.shape().key_bytes != sizeof(Lane)) {
    for (std::size_t i = 0; i < count; ++i) values[i] = static_cast<Lane>(slab.value_at(cell + i));
    return;
  }
  const Tag<Lane> d;
  const bool is_grundy = slab.shape().question.value == NimValue::grundy;
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    const hn::Vec<Tag<Lane>> keys = hn::LoadU(d, slab.keys<Lane>() + cell + i);
    const hn::Vec<Tag<Lane>> less_one = hn::Sub(keys, hn::Set(d, 1));
    const hn::Vec<Tag<Lane>> remoteness = hn::IfThenElse(hn::Lt(keys, hn::Zero(d)), hn::Not(keys), less_one);
    hn::StoreU(is_grundy ? count_bits(d, less_one) : remoteness, d, values + i);
  }
}

/// Lanes in which only the smallest pile counts up lie in one row of the table, and are read together.
template <class Lane>
void read_table(const Step& step, const Workspace& workspace, std::size_t lanes) {
  const Tag<Lane> d;
  const std::size_t count = step.operands.size();
  std::array<const Lane*, most_system_operands> piles{};
  for (std::size_t i = 0; i < count; ++i) piles[i] = workspace.column<Lane>(step.operands[i]);
  alignas(most_vector_bytes) std::array<Lane, column_stride / sizeof(Lane)> ends_run;
  for (std::size_t i = 0; i < lanes + hn::Lanes(d); i += hn::Lanes(d)) {
    hn::Vec<Tag<Lane>> change =
        hn::Xor(hn::Add(hn::Load(d, piles[0] + i), hn::Set(d, 1)), hn::LoadU(d, piles[0] + i + 1));
    for (std::size_t pile = 1; pile < count; ++pile) {
      change = hn::Or(change, hn::Xor(hn::Load(d, piles[pile] + i), hn::LoadU(d, piles[pile] + i + 1)));
    }
    hn::Store(change, d, ends_run.data() + i);
  }

  const NimWindow& window = static_cast<const NimWindow&>(*workspace.windows[step.window]);
  Lane* const result = workspace.column<Lane>(step.result);
  for (std::size_t first = 0, last = 0; first < lanes; first = last + 1) {
    last =
        ends_run[first] != 0 ? first : find_lane<Lane>(reinterpret_cast<std::byte*>(ends_run.data()), first, lanes - 1);
    const NimSlab& slab = *window.slabs[piles[count - 1][first] - window.first];
    std::size_t cell = piles[0][first];
    for (std::size_t pile = 1; pile + 1 < count; ++pile) cell += slab.offset(pile, piles[pile][first]);
    read_cells(slab, cell, last - first + 1, result + first);
  }
}

StepLoop nim_lookup_of_target(std::size_t lane_bytes) {
  if (lane_bytes == 2) return read_table<std::int16_t>;
  return lane_bytes == 4 ? read_table<std::int32_t> : read_table<std::int64_t>;
}

}  // namespace
}  // namespace assay::model::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace assay::model::batch {

HWY_EXPORT(nim_lookup_of_target);

StepLoop choose_nim_lookup(std::size_t lane_bytes) { return HWY_DYNAMIC_DISPATCH(nim_lookup_of_target)(lane_bytes); }

}  // namespace assay::model::batch
#endif
