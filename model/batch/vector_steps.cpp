// Highway compiles this file once for each instruction set. Range analysis has shown that nothing here overflows in a
// lane that holds a case; the lanes past the last case hold leftovers, and nobody reads their results.
#include <assay/model/batch/steps.hpp>

#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "assay/model/batch/vector_steps.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// After Highway, once for each instruction set.
#include <assay/model/batch/vectors-inl.hpp>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace assay::model::batch::HWY_NAMESPACE {
namespace {

template <Operation operation, class D>
HWY_INLINE hn::Vec<D> combine(D d, hn::Vec<D> a, hn::Vec<D> b) {
  if constexpr (operation == Operation::add) return hn::Add(a, b);
  if constexpr (operation == Operation::subtract) return hn::Sub(a, b);
  if constexpr (operation == Operation::multiply) return hn::Mul(a, b);
  if constexpr (operation == Operation::minimum) return hn::Min(a, b);
  if constexpr (operation == Operation::maximum) return hn::Max(a, b);
  if constexpr (operation == Operation::bit_and) return hn::And(a, b);
  if constexpr (operation == Operation::bit_or) return hn::Or(a, b);
  if constexpr (operation == Operation::bit_xor) return hn::Xor(a, b);
  if constexpr (operation == Operation::equal) return hn::IfThenElseZero(hn::Eq(a, b), hn::Set(d, 1));
  if constexpr (operation == Operation::less) return hn::IfThenElseZero(hn::Lt(a, b), hn::Set(d, 1));
  if constexpr (operation == Operation::popcount) return count_bits(d, a);
}

template <class Lane, Operation operation>
void combine_columns(const Step& step, const Workspace& workspace, std::size_t lanes) {
  const Tag<Lane> d;
  const Lane* const a = workspace.column<Lane>(step.operands.front());
  const Lane* const b = workspace.column<Lane>(step.operands.back());
  Lane* const result = workspace.column<Lane>(step.result);
  for (std::size_t i = 0; i < lanes; i += 2 * hn::Lanes(d)) {
    const std::size_t j = i + hn::Lanes(d);
    hn::Store(combine<operation>(d, hn::Load(d, a + i), hn::Load(d, b + i)), d, result + i);
    hn::Store(combine<operation>(d, hn::Load(d, a + j), hn::Load(d, b + j)), d, result + j);
  }
}

template <class Lane>
void shift_column(const Step& step, const Workspace& workspace, std::size_t lanes) {
  const Tag<Lane> d;
  const Lane* const a = workspace.column<Lane>(step.operands[0]);
  const int shift = std::countr_zero<std::uint64_t>(*workspace.column<Lane>(step.operands[1]));
  Lane* const result = workspace.column<Lane>(step.result);
  for (std::size_t i = 0; i < lanes; i += hn::Lanes(d)) {
    hn::Store(hn::ShiftRightSame(hn::Load(d, a + i), shift), d, result + i);
  }
}

template <class Lane>
void select_columns(const Step& step, const Workspace& workspace, std::size_t lanes) {
  const Tag<Lane> d;
  const Lane* const condition = workspace.column<Lane>(step.operands[0]);
  const Lane* const yes = workspace.column<Lane>(step.operands[1]);
  const Lane* const no = workspace.column<Lane>(step.operands[2]);
  Lane* const result = workspace.column<Lane>(step.result);
  for (std::size_t i = 0; i < lanes; i += hn::Lanes(d)) {
    const hn::Mask<Tag<Lane>> fails = hn::Eq(hn::Load(d, condition + i), hn::Zero(d));
    hn::Store(hn::IfThenElse(fails, hn::Load(d, no + i), hn::Load(d, yes + i)), d, result + i);
  }
}

template <class D, class Lane>
HWY_INLINE hn::Vec<D> load_as_real(D d, const Lane* lanes) {
  const hn::Vec<hn::Rebind<Lane, D>> narrow = hn::Load(hn::Rebind<Lane, D>(), lanes);
  if constexpr (sizeof(Lane) == 2) {
    return hn::ConvertTo(d, hn::PromoteTo(hn::RebindToSigned<D>(), narrow));
  } else {
    return hn::PromoteTo(d, narrow);
  }
}

/// In floating point of twice the width: a quotient that is no integer is then never rounded to one.
template <class Lane, Operation operation>
void divide_columns(const Step& step, const Workspace& workspace, std::size_t lanes) {
  using D = Tag<std::conditional_t<sizeof(Lane) == 2, float, double>>;
  const D d;
  const hn::Rebind<Lane, D> narrow;
  const Lane* const dividends = workspace.column<Lane>(step.operands[0]);
  const Lane* const divisors = workspace.column<Lane>(step.operands[1]);
  Lane* const result = workspace.column<Lane>(step.result);
  for (std::size_t i = 0; i < lanes; i += hn::Lanes(d)) {
    const hn::Vec<D> a = load_as_real(d, dividends + i);
    const hn::Vec<D> given = load_as_real(d, divisors + i);
    const hn::Vec<D> b = hn::IfThenElse(hn::Eq(given, hn::Zero(d)), hn::Set(d, 1), given);
    const hn::Vec<D> quotient = hn::Floor(hn::Div(a, b));
    const hn::Vec<D> wanted = operation == Operation::modulo ? hn::NegMulAdd(quotient, b, a) : quotient;
    if constexpr (sizeof(Lane) == 2) {
      hn::Store(hn::DemoteTo(narrow, hn::ConvertTo(hn::RebindToSigned<D>(), wanted)), narrow, result + i);
    } else {
      hn::Store(hn::DemoteTo(narrow, wanted), narrow, result + i);
    }
  }
}

template <class Lane>
void fill_lanes(std::byte* column, std::size_t begin, std::size_t count, std::int64_t first, bool counts_up) {
  const Tag<Lane> d;
  Lane* const lanes = reinterpret_cast<Lane*>(column) + begin;
  const hn::Vec<Tag<Lane>> stride = hn::Set(d, static_cast<Lane>(counts_up ? hn::Lanes(d) : 0));
  hn::Vec<Tag<Lane>> values = hn::Set(d, static_cast<Lane>(first));
  if (counts_up) values = hn::Add(values, hn::Iota(d, 0));
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    hn::StoreU(values, d, lanes + i);
    values = hn::Add(values, stride);
  }
}

template <class Lane>
Wide sum_lanes(const std::byte* column, std::size_t count) {
  const Lane* const lanes = reinterpret_cast<const Lane*>(column);
  Wide total = 0;
  std::size_t i = 0;
  if constexpr (sizeof(Lane) < 8) {
    using D = Tag<hwy::MakeWide<Lane>>;
    const D d;
    hn::Vec<D> sums = hn::Zero(d);
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
      sums = hn::Add(sums, hn::PromoteTo(d, hn::Load(hn::Rebind<Lane, D>(), lanes + i)));
    }
    total = hn::GetLane(hn::SumOfLanes(d, sums));
  }
  for (; i < count; ++i) total += lanes[i];
  return total;
}

template <class Lane>
StepLoop vector_loop_of(Operation operation) {
  if constexpr (sizeof(Lane) < 8) {
    if (operation == Operation::multiply) return combine_columns<Lane, Operation::multiply>;
    if (operation == Operation::divide) return divide_columns<Lane, Operation::divide>;
    if (operation == Operation::modulo) return divide_columns<Lane, Operation::modulo>;
  }
  if (operation == Operation::add) return combine_columns<Lane, Operation::add>;
  if (operation == Operation::subtract) return combine_columns<Lane, Operation::subtract>;
  if (operation == Operation::minimum) return combine_columns<Lane, Operation::minimum>;
  if (operation == Operation::maximum) return combine_columns<Lane, Operation::maximum>;
  if (operation == Operation::bit_and) return combine_columns<Lane, Operation::bit_and>;
  if (operation == Operation::bit_or) return combine_columns<Lane, Operation::bit_or>;
  if (operation == Operation::bit_xor) return combine_columns<Lane, Operation::bit_xor>;
  if (operation == Operation::equal) return combine_columns<Lane, Operation::equal>;
  if (operation == Operation::less) return combine_columns<Lane, Operation::less>;
  if (operation == Operation::popcount) return combine_columns<Lane, Operation::popcount>;
  return operation == Operation::select ? select_columns<Lane> : nullptr;
}

template <class Lane>
VectorLoops loops_of_width() {
  return {vector_loop_of<Lane>, shift_column<Lane>, fill_lanes<Lane>, find_lane<Lane>, sum_lanes<Lane>};
}

VectorLoops loops_of_target(std::size_t lane_bytes) {
  if (lane_bytes == 2) return loops_of_width<std::int16_t>();
  return lane_bytes == 4 ? loops_of_width<std::int32_t>() : loops_of_width<std::int64_t>();
}

}  // namespace
}  // namespace assay::model::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace assay::model::batch {

HWY_EXPORT(loops_of_target);

VectorLoops choose_vector_loops(std::size_t lane_bytes) { return HWY_DYNAMIC_DISPATCH(loops_of_target)(lane_bytes); }

}  // namespace assay::model::batch
#endif
