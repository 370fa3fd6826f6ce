#include <assay/core/assert.hpp>
#include <assay/model/ir/ticks.hpp>
#include <assay/model/ir/tuning.hpp>

#include <algorithm>

namespace assay::model::ir {
namespace {

class TickCounter {
 public:
  explicit TickCounter(Procedure& procedure) : procedure_(procedure) {}

  std::int64_t of(const Region& region) {
    std::int64_t ticks = 0;
    for (const Id id : region) ticks += of(procedure_[id]);
    return ticks;
  }

 private:
  std::int64_t of(Instruction& instruction) {
    switch (instruction.code) {
      case Code::loop:
      case Code::count: {
        const std::size_t before = ++loops_and_calls_;
        instruction.ticks = 2 + of(instruction.body);
        instruction.pays_as_it_goes =
            instruction.pays_as_it_goes || loops_and_calls_ > before || instruction.ticks > dearest_prepaid_round;
        instruction.is_brief = instruction.code == Code::count && loops_and_calls_ == before &&
                               instruction.range.is_within({0, longest_brief_loop});
        // Its end is seldom foreseen.
        return 16;
      }
      case Code::branch: {
        const std::int64_t body = of(instruction.body);
        const std::int64_t otherwise = of(instruction.otherwise);
        return instruction.is_rare ? 1 + otherwise : 2 + std::max(body, otherwise);
      }
      case Code::attempt: of(instruction.otherwise); return of(instruction.body);
      case Code::block: return of(instruction.body);
      // The procedure or service charges for itself.
      case Code::call: ++loops_and_calls_; return 0;
      case Code::gcd:
      case Code::power:
      case Code::look_up:
      case Code::service: return 0;
      case Code::divide:
      case Code::modulo: return procedure_[instruction.operands[1]].code == Code::constant ? 3 : 40;
      case Code::square_root: return 40;
      case Code::move: return 24;
      case Code::load: return instruction.memory == Memory::cells ? 3 : 1;
      // clang-format off
      case Code::add: case Code::subtract: case Code::multiply: case Code::bit_and: case Code::bit_or:
      case Code::bit_xor: case Code::shift_left: case Code::minimum: case Code::maximum: case Code::select:
      case Code::popcount: case Code::bit_length: case Code::trailing_zeros: case Code::store: case Code::set_field:
        return 1;
      // These become part of an address or of a jump, or leave their loop.
      case Code::constant: case Code::parameter: case Code::get: case Code::set: case Code::field: case Code::equal:
      case Code::less: case Code::below: case Code::wrapping_add: case Code::wrapping_subtract:
      case Code::wrapping_multiply: case Code::leave: case Code::give:
        return 0;
      // clang-format on
      case Code::guard: return instruction.may_fail ? 1 : 0;
    }
    ASSAY_UNREACHABLE();
  }

  Procedure& procedure_;
  std::size_t loops_and_calls_ = 0;
};

}  // namespace

void count_ticks(Procedure& procedure) { procedure.ticks = 40 + TickCounter(procedure).of(procedure.body); }

}  // namespace assay::model::ir
