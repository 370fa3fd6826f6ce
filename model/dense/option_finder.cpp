// Links a lane program and interprets it. Dead registers are dropped and storage is shared by linear scan, so the live
// ones stay in the first-level cache. One dispatch serves 64 positions, which is why an interpreter is enough; loops
// turn as often as their longest lane asks.
#include <assay/model/dense/option_finder.hpp>
#include <assay/model/dense/tuning.hpp>

#include <algorithm>

namespace assay::model {
namespace {

/// The last use of a register that nothing reads, and of one that must keep its storage.
constexpr std::size_t never = 0;
constexpr std::size_t for_ever = SIZE_MAX;

std::uint64_t work_of(LaneOp op) { return op == LaneOp::divide ? 32 : op == LaneOp::lookup ? 5 : 1; }

bool is_computed(const Register& lane) { return lane.op != LaneOp::input && lane.op != LaneOp::constant; }

}  // namespace

OptionFinder::OptionFinder(Translation translation, const Layout& layout)
    : translation_(std::move(translation)),
      layout_(layout),
      blocks_(translation_.lanes.blocks().size()),
      position_(layout.axes()) {
  const std::vector<bool> needed = find_needed_blocks();
  link_registers(find_last_uses(needed));
  link_outputs(needed);
}

/// A loop whose options have all become runs is not.
std::vector<bool> OptionFinder::find_needed_blocks() const {
  const std::vector<LoopBlock>& blocks = translation_.lanes.blocks();
  std::vector<bool> needed(blocks.size());
  for (std::size_t i = blocks.size(); i-- > 0;) {
    if (needed[i] || !blocks[i].emissions.empty()) needed[i] = needed[blocks[i].parent] = true;
  }
  return needed;
}

std::vector<std::size_t> OptionFinder::find_last_uses(const std::vector<bool>& needed) const {
  const std::span<const Register> registers = translation_.lanes.registers();
  std::vector<std::size_t> last_uses(registers.size(), never);
  for (std::size_t i = 0; i < needed.size(); ++i) {
    const LoopBlock& block = translation_.lanes.blocks()[i];
    if (needed[i]) last_uses[block.turns] = for_ever;
    for (const Emission& emission : block.emissions) {
      for (const Lane lane : emission.lanes) last_uses[lane] = for_ever;
    }
  }
  for (std::size_t lane = registers.size(); lane-- > 0;) {
    const Register& user = registers[lane];
    if (user.op == LaneOp::input || (user.op == LaneOp::constant && last_uses[lane] != never)) {
      last_uses[lane] = for_ever;
    }
    if (last_uses[lane] == never || !is_computed(user)) continue;
    for (const Lane operand : {user.a, user.b, user.c}) {
      last_uses[operand] = std::max(last_uses[operand], registers[operand].block == user.block ? lane : for_ever);
    }
  }
  return last_uses;
}

/// Within a block, storage is used again after a register's last use, so that it all stays in the nearest cache.
void OptionFinder::link_registers(std::vector<std::size_t> last_uses) {
  const std::span<const Register> registers = translation_.lanes.registers();
  storage_.reserve(registers.size() - std::ranges::count(last_uses, never));
  places_.resize(registers.size());
  std::vector<std::vector<std::size_t>> vacant(blocks_.size());
  for (Lane lane = 0; lane < registers.size(); ++lane) {
    const Register& made = registers[lane];
    if (last_uses[lane] == never) continue;
    std::vector<std::size_t>& free = vacant[made.block];
    if (free.empty() || !is_computed(made)) {
      places_[lane] = storage_.size();
      storage_.emplace_back().fill(static_cast<std::int32_t>(made.least));
    } else {
      places_[lane] = free.back();
      free.pop_back();
    }
    if (!is_computed(made)) continue;
    blocks_[made.block].instructions.push_back({made.op, values(lane).data(), values(made.a).data(),
                                                values(made.b).data(),
                                                made.table != nullptr ? made.table->data() : values(made.c).data(),
                                                static_cast<std::int32_t>(registers[made.a].least)});
    blocks_[made.block].work += work_of(made.op);
    for (const Lane operand : {made.a, made.b, made.c}) {
      if (last_uses[operand] != lane) continue;
      free.push_back(places_[operand]);
      last_uses[operand] = never;
    }
  }
}

void OptionFinder::link_outputs(const std::vector<bool>& needed) {
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    const LoopBlock& block = translation_.lanes.blocks()[i];
    for (const Emission& emission : block.emissions) {
      Output& output = blocks_[i].outputs.emplace_back(Output{emission.kind, run_sources_, {}});
      if (emission.kind == Emission::Kind::run) ++run_sources_;
      for (const Lane lane : emission.lanes) output.rows.push_back(&values(lane));
      blocks_[i].work += 2 * emission.lanes.size();
    }
    std::ranges::copy_if(block.loops, std::back_inserter(blocks_[i].loops), [&](std::size_t j) { return needed[j]; });
    blocks_[i].work += 4 + 2 * blocks_[i].loops.size();
  }
}

std::uint64_t OptionFinder::bytes() const {
  std::uint64_t total = storage_.size() * sizeof(LaneValues);
  for (const Register& lane : translation_.lanes.registers()) {
    total += 3 * sizeof(Register) + (lane.table != nullptr ? lane.table->size() * sizeof(std::int32_t) : 0);
  }
  return total;
}

void OptionFinder::load_positions(std::int64_t first_cell) {
  constexpr std::int32_t lanes = lane_count;
  fill_lanes_from(0, static_cast<std::int32_t>(first_cell), 1, values(translation_.own_cell));
  next_position_ = position_;
  const std::size_t last_axis = layout_.last_axis();
  for (std::int32_t lane = 0; lane < lanes;) {
    const std::int32_t length = static_cast<std::int32_t>(
        std::min<std::int64_t>(lanes - lane, layout_.bound(last_axis) - next_position_[last_axis] + 1));
    for (std::size_t axis = 0; axis < next_position_.size(); ++axis) {
      fill_lanes_from(lane, next_position_[axis], axis == last_axis ? 1 : 0, values(translation_.coordinates[axis]));
    }
    lane += length;
    next_position_[last_axis] += length - 1;
    layout_.advance(next_position_);
  }
}

std::optional<std::uint64_t> OptionFinder::find(std::int64_t first_cell, std::uint64_t most_work, OptionRows& options) {
  options.plain.clear();
  options.sums.clear();
  options.summand_rows.clear();
  options.runs.clear();
  options.run_rows.clear();
  load_positions(first_cell);
  work_left_ = most_work;
  if (!run_block(0, options)) return std::nullopt;
  return most_work - work_left_;
}

bool OptionFinder::run_block(std::size_t index, OptionRows& options) {
  const LinkedBlock& block = blocks_[index];
  if (block.work > work_left_) return false;
  work_left_ -= block.work;
  run_lanes(block.instructions);
  for (const Output& output : block.outputs) {
    const bool is_run = output.kind == Emission::Kind::run;
    const bool is_sum = !is_run && output.rows.size() > 1;
    std::vector<LaneValues>& rows = is_run ? options.run_rows : is_sum ? options.summand_rows : options.plain;
    if (rows.size() + output.rows.size() > most_rows) return false;
    if (is_run) options.runs.push_back({output.source, output.rows.size() / 2, rows.size()});
    if (is_sum) options.sums.push_back(output.rows.size());
    for (const LaneValues* row : output.rows) rows.push_back(*row);
  }
  for (const std::size_t loop : block.loops) {
    const LoopBlock& inner = translation_.lanes.blocks()[loop];
    const std::int32_t turns = std::ranges::max(values(inner.turns));
    for (std::int32_t turn = 0; turn < turns; ++turn) {
      fill_lanes_from(0, turn, 0, values(inner.counter));
      if (!run_block(loop, options)) return false;
    }
  }
  return true;
}

}  // namespace assay::model
