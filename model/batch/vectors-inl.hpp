// What vector loops over columns share. Highway includes it once for each instruction set, hence the guard.
#include <assay/model/batch/steps.hpp>

#include <hwy/highway.h>

#include <algorithm>

#if defined(ASSAY_BATCH_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ASSAY_BATCH_VECTORS_INL
#undef ASSAY_BATCH_VECTORS_INL
#else
#define ASSAY_BATCH_VECTORS_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace assay::model::batch::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Lane>
using Tag = hn::CappedTag<Lane, most_vector_bytes / sizeof(Lane)>;

template <class D>
HWY_INLINE hn::Vec<D> count_bits(D d, hn::Vec<D> v) {
  return hn::BitCast(d, hn::PopulationCount(hn::BitCast(hn::RebindToUnsigned<D>(), v)));
}

template <class Lane>
HWY_INLINE std::size_t find_lane(const std::byte* column, std::size_t begin, std::size_t end) {
  const Tag<Lane> d;
  const Lane* const lanes = reinterpret_cast<const Lane*>(column);
  for (std::size_t i = begin; i < end; i += hn::Lanes(d)) {
    const std::intptr_t found = hn::FindFirstTrue(d, hn::Ne(hn::LoadU(d, lanes + i), hn::Zero(d)));
    if (found >= 0) return std::min(i + found, end);
  }
  return end;
}

}  // namespace assay::model::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
