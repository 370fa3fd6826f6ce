// What has no vector form, and what may saturate.
#include <assay/model/batch/steps.hpp>

#include <array>

namespace assay::model::batch {
namespace {

template <class Lane>
void apply_in_each_lane(const Step& step, const Workspace& workspace, std::size_t lanes) {
  const Lane* const first = workspace.column<Lane>(step.operands.front());
  const Lane* const second = workspace.column<Lane>(step.operands.back());
  Lane* const result = workspace.column<Lane>(step.result);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    result[lane] = static_cast<Lane>(ir::saturated_word(ir::exact_result(step.operation, first[lane], second[lane])));
  }
}

}  // namespace

StepLoop choose_scalar_loop(std::size_t lane_bytes) {
  if (lane_bytes == 2) return apply_in_each_lane<std::int16_t>;
  return lane_bytes == 4 ? apply_in_each_lane<std::int32_t> : apply_in_each_lane<std::int64_t>;
}

}  // namespace assay::model::batch
