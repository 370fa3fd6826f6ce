// The options of one heap lie far apart, but those of neighbouring heaps lie side by side. So while heaps come in a
// row, the moves that take at least a block's length are read for a whole block of heaps at once: one miss in the
// processor's cache serves them all, and no option needs a test. Only the few other moves are read heap by heap.
#include <assay/model/native/subtractions.hpp>
#include <assay/model/native/tuning.hpp>

#include <algorithm>

namespace assay::model::native {
namespace {

/// A cell holds one more than its value, or 0. The rest is never reached, and keeps rows apart in the processor's
/// cache.
constexpr std::int64_t row_length = (1 << 16) + 160;

}  // namespace

void Subtractions::describe(std::int64_t link, std::int64_t amount) {
  workspace_.fuel -= 60;
  Line& line = line_at(link);
  if (amount != ir::absent && line.is_fit) {
    line.moves.reserve((line.move_count + 1) * sizeof(Move));
    Move* const moves = line.moves.as<Move>();
    line.is_fit = amount >= (line.move_count > 0 ? moves[line.move_count - 1].amount : 1);
    moves[line.move_count++] = {line.described, amount};
  }
  ++line.described;
  if (!line.is_fit) workspace_.links[link] = 1;
}

const std::uint16_t* Subtractions::cell_of(std::int64_t heap) const {
  return reinterpret_cast<const std::uint16_t*>(words_at(store_.cells)) + heap;
}

void Subtractions::fill_block(Line& line, std::int64_t heap, std::span<const Move> moves) {
  line.first_move = std::ranges::lower_bound(moves, heaps_of_a_block, {}, &Move::amount) - moves.begin();
  line.end_of_moves = moves.size();
  line.reached.grow(heaps_of_a_block * row_length * sizeof(std::uint16_t));
  std::uint16_t* const reached = line.reached.as<std::uint16_t>();
  if (line.block == UINT16_MAX) {
    std::fill_n(reached, heaps_of_a_block * row_length, 0);
    line.block = 0;
  }
  line.start = heap;
  const std::uint16_t block = ++line.block;
  const std::uint16_t* const last = cell_of(heap);
  for (const Move& move : moves.subspan(line.first_move)) {
    const std::uint16_t* const cells = last - move.amount;
#pragma GCC unroll 16
    for (std::int64_t i = 0; i < heaps_of_a_block; ++i) reached[i * row_length + cells[i]] = block;
  }
  workspace_.fuel -= 3 * heaps_of_a_block * std::ssize(moves);
}

bool Subtractions::stamp(std::int64_t heap, std::span<const Move> moves) const {
  workspace_.fuel -= 8 * std::ssize(moves);
  return std::ranges::all_of(moves, [&](const Move& move) {
    const std::uint16_t cell = *cell_of(heap - move.amount);
    if (cell != 0) words_at(workspace_.stamps)[cell - 1] = workspace_.round;
    return cell != 0;
  });
}

bool Subtractions::add(std::int64_t link, std::int64_t heap, std::int64_t cases) {
  workspace_.fuel -= 150;
  Line& line = line_at(link);
  line.in_a_row = heap - 1 == std::exchange(line.latest, heap) ? line.in_a_row + 1 : 0;
  if (!line.is_fit || store_.origin[0] != 0 || heap > store_.extent[0]) return false;
  const std::span<const Move> all(line.moves.as<Move>(), line.move_count);
  const auto is_a_move = [&](const Move& move) { return move.index < cases && move.amount <= heap; };
  const std::span<const Move> moves(all.begin(), std::ranges::partition_point(all, is_a_move));
  if (moves.empty()) return false;
  const bool is_in_block =
      heap >= line.start && heap < line.start + heaps_of_a_block && moves.size() >= line.end_of_moves;
  if (!is_in_block) {
    if (line.in_a_row < heaps_of_a_block) return stamp(heap, moves);
    fill_block(line, heap, moves);
  }
  const Row row = {line.reached.as<std::uint16_t>() + (heap - line.start) * row_length, line.block};
  if (row.reached[0] == row.block || !stamp(heap, moves.first(line.first_move)) ||
      !stamp(heap, moves.subspan(line.end_of_moves)))
    return false;
  if (std::exchange(round_, workspace_.round) != workspace_.round) rows_.clear();
  rows_.push_back(row);
  return true;
}

bool Subtractions::has(std::int64_t value) const {
  return is_in_round() &&
         std::ranges::any_of(rows_, [&](const Row& row) { return row.reached[value + 1] == row.block; });
}

std::int64_t Subtractions::least_in_doubt() const {
  std::int64_t value = 0;
  if (!is_in_round()) return value;
  for (const Row& row : rows_) {
    while (row.reached[value + 1] == row.block) ++value;
  }
  workspace_.fuel -= 3 * value;
  return value;
}

}  // namespace assay::model::native
