// Fills a slab plane by plane. The options of a plane lie at fixed distances from it, so they are listed once and each
// row is a few unaligned vector loads: no cell computes an index. Large slabs go to threads as a wavefront of tiles. A
// vector of cells costs one load and one operation for each option.
#include <assay/core/assert.hpp>
#include <assay/model/systems/nim_kernel.hpp>
#include <assay/model/systems/nim_rows.hpp>
#include <assay/model/systems/tuning.hpp>

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cmath>

namespace assay::model {
namespace {

struct Heights {
  std::int64_t first = 0;
  std::int64_t last = 0;
};

/// Fills the part of a slab in which the second and third greatest piles lie in given ranges.
class TileFiller {
 public:
  TileFiller(NimSlab& slab, const NimSlab* before, const Budget& budget)
      : slab_(slab),
        before_(before),
        budget_(budget),
        shape_(slab.shape()),
        fill_rows_(choose_row_filler(shape_)),
        limits_(shape_.piles, {0, slab.top()}),
        piles_(shape_.piles) {
    limits_.back().first = slab.top();
  }

  void fill(Heights second, Heights third) {
    limits_[shape_.piles - 2] = second;
    limits_[shape_.piles - 3] = third;
    limits_[shape_.piles - 2].first = std::max(second.first, third.first);
    for (std::size_t pile = 2; pile < shape_.piles; ++pile) piles_[pile] = limits_[pile].first;
    std::size_t planes = 0;
    do {
      if (++planes % planes_between_polls == 0) budget_.poll();
      fill_plane();
    } while (next_plane());
  }

 private:
  /// A choice of piles to lower, among those that a plane fixes.
  struct Reduction {
    std::size_t count = 0;
    /// How many cells before this plane it leads.
    std::size_t back = 0;
    bool lowers_third = false;
    bool lowers_top = false;
  };

  bool next_plane() {
    for (std::size_t pile = 2; pile + 1 < shape_.piles; ++pile) {
      if (piles_[pile] < std::min(piles_[pile + 1], limits_[pile].last)) {
        ++piles_[pile];
        return true;
      }
      piles_[pile] = limits_[pile].first;
    }
    return false;
  }

  /// Lists the reductions of k - 2 to k piles. Those that lower the third pile come last, as its group is added last.
  void list_reductions() {
    reductions_.assign(1, {});
    const std::size_t lowest = std::find_if(piles_.begin() + 2, piles_.end(), std::identity()) - piles_.begin();
    for (std::size_t end = shape_.piles; end > lowest;) {
      std::size_t begin = end - 1;
      while (begin > lowest && piles_[begin - 1] == piles_[begin]) --begin;
      add_group(begin, end, begin - lowest + 2);
      end = begin;
    }
  }

  /// Equal piles are lowered from the first on. After this group `still_open` more piles can be lowered.
  void add_group(std::size_t begin, std::size_t end, std::size_t still_open) {
    const std::size_t k = shape_.question.k;
    const std::int64_t height = piles_[begin];
    const std::size_t known = reductions_.size();
    for (std::size_t i = 0; i < known; ++i) {
      Reduction reduction = reductions_[i];
      reduction.lowers_third = begin == 2;
      for (std::size_t pile = begin; pile < end && reduction.count < k; ++pile) {
        ++reduction.count;
        if (pile + 1 == shape_.piles) {
          reduction.lowers_top = true;
        } else {
          reduction.back += slab_.offset(pile, height) - slab_.offset(pile, height - 1);
        }
        if (reduction.count + still_open >= k) reductions_.push_back(reduction);
      }
    }
    if (still_open >= k) return;
    std::erase_if(reductions_, [&](const Reduction& reduction) { return reduction.count + still_open < k; });
  }

  void list_options(std::size_t plane) {
    options_.same_row.clear();
    options_.row_before.clear();
    options_.same_in_last_row = 0;
    for (const Reduction& reduction : reductions_) {
      const NimSlab& source = reduction.lowers_top ? *before_ : slab_;
      const std::byte* const start = source.keys<std::byte>() + (plane - reduction.back) * shape_.key_bytes;
      const std::byte* const shifted = start - shape_.key_bytes;
      const std::size_t missing = shape_.question.k - reduction.count;
      if (missing <= 1) options_.same_row.push_back(missing == 0 ? start : shifted);
      if (missing == 1 || missing == 2) options_.row_before.push_back(missing == 1 ? start : shifted);
      if (!reduction.lowers_third) options_.same_in_last_row = options_.same_row.size();
    }
  }

  void fill_plane() {
    std::size_t plane = 0;
    for (std::size_t pile = 2; pile + 1 < shape_.piles; ++pile) plane += slab_.offset(pile, piles_[pile]);
    list_reductions();
    list_options(plane);
    const PlaneRows rows = {slab_.keys<std::byte>() + plane * shape_.key_bytes, limits_[1].first,
                            std::min(limits_[1].last, piles_[2]), piles_[2]};
    fill_rows_(options_, rows, shape_.question.misere);
  }

  NimSlab& slab_;
  const NimSlab* before_;
  const Budget& budget_;
  NimShape shape_;
  RowFiller fill_rows_;
  std::vector<Heights> limits_;
  std::vector<std::int64_t> piles_;
  std::vector<Reduction> reductions_;
  PlaneOptions options_;
};

/// Into how many bands to cut the heights: one if threads would not pay.
std::int64_t count_bands(const NimSlab& slab) {
  if (slab.shape().piles < 4 || slab.bytes() < least_bytes_for_threads) return 1;
  const std::int64_t threads =
      std::min<std::size_t>(tbb::this_task_arena::max_concurrency(),
                            tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
  if (threads == 1) return 1;
  const std::int64_t by_size = static_cast<std::int64_t>(std::sqrt(2.0 * slab.bytes() / least_bytes_of_tile));
  return std::min({slab.top() + 1, 12 * threads, by_size});
}

}  // namespace

void fill_slab(NimSlab& slab, const NimSlab* before, const Budget& budget) {
  ASSAY_ASSERT(before == nullptr ? slab.top() == 0
                                 : before->top() + 1 == slab.top() && before->shape() == slab.shape());
  budget.poll();
  const std::int64_t bands = count_bands(slab);
  const auto band = [&](std::int64_t index) {
    return Heights{(slab.top() + 1) * index / bands, (slab.top() + 1) * (index + 1) / bands - 1};
  };
  if (bands == 1) {
    TileFiller(slab, before, budget).fill(band(0), band(0));
    return;
  }
  // No move raises a pile, so the tiles of one antidiagonal need only earlier antidiagonals.
  for (std::int64_t diagonal = 0; diagonal <= 2 * (bands - 1); ++diagonal) {
    tbb::parallel_for(std::max<std::int64_t>(0, diagonal - bands + 1), diagonal / 2 + 1, [&](std::int64_t third) {
      TileFiller(slab, before, budget).fill(band(diagonal - third), band(third));
    });
  }
}

}  // namespace assay::model
