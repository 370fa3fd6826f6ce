// Connected pieces by union-find, on the lists of compiled code. Moves call these for every option, so they allocate
// nothing: their scratch lies in the arena, beyond the result.
#include <assay/model/native/boards.hpp>
#include <assay/model/native/functions.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

namespace assay::model::native {
namespace {

struct BoardCell {
  std::int64_t row;
  std::int64_t column;

  auto operator<=>(const BoardCell&) const = default;
};

/// Differences of such numbers fit a word.
constexpr std::int64_t farthest_cell = std::int64_t{1} << 61;

/// Hands out the arena from an address up.
class ArenaRoom {
 public:
  ArenaRoom(const Runtime& runtime, std::int64_t address) : next_(address), end_(runtime.arena_end) {}

  template <class Element>
  std::span<Element> take(std::size_t count) {
    const std::int64_t start = std::exchange(next_, next_ + static_cast<std::int64_t>(count * sizeof(Element)));
    if (next_ >= end_) throw NoRoom();
    return {reinterpret_cast<Element*>(words_at(start)), count};
  }
  std::int64_t words_since(std::int64_t address) const { return (next_ - address) / 8; }

 private:
  std::int64_t next_;
  std::int64_t end_;
};

/// Of the numbers from 0 up. Each points to a lesser one of its set, or to itself.
class Forest {
 public:
  explicit Forest(std::span<std::int64_t> room) : parents_(room) { std::iota(room.begin(), room.end(), 0); }

  void unite(std::int64_t a, std::int64_t b) {
    a = root(a);
    b = root(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

  /// Lays the sets side by side in `members`, in the order of their least, and gives a list for each. It then
  /// calls `place` with each number and the address of its member.
  template <class Member, class Place>
  std::span<Inner> lay_out(std::span<Inner> lists, std::span<Member> members, const Place& place) {
    std::size_t sets = 0;
    for (std::int64_t i = 0; i < std::ssize(parents_); ++i) {
      if (parents_[i] == i) lists[sets] = {0, 0};
      parents_[i] = parents_[i] == i ? static_cast<std::int64_t>(sets++) : parents_[parents_[i]];
      ++lists[parents_[i]].length;
    }
    Member* next = members.data();
    for (Inner& list : lists.first(sets))
      list.address = address_of(std::exchange(next, next + std::exchange(list.length, 0)));
    for (std::size_t i = 0; i < parents_.size(); ++i) {
      Inner& list = lists[parents_[i]];
      place(i, reinterpret_cast<Member*>(words_at(list.address))[list.length++]);
    }
    return lists.first(sets);
  }

 private:
  std::int64_t root(std::int64_t i) {
    for (; parents_[i] != i; i = parents_[i]) parents_[i] = parents_[parents_[i]];
    return i;
  }

  std::span<std::int64_t> parents_;
};

template <class Element>
std::span<Element> strictly_rising(Runtime& runtime, std::span<Element> list) {
  if (std::ranges::adjacent_find(list, std::greater_equal()) == list.end()) return list;
  runtime.spend(16 * std::ssize(list) * static_cast<std::int64_t>(std::bit_width(list.size())));
  std::ranges::sort(list);
  return {list.begin(), std::unique(list.begin(), list.end())};
}

void shift_to_origin(const Inner& region) {
  const std::span<const Inner> members = lists_at(region.address, region.length);
  const std::int64_t top = words_at(members[0].address)[0];
  std::int64_t left = farthest_cell;
  for (const Inner& cell : members) left = std::min(left, words_at(cell.address)[1]);
  for (const Inner& cell : members) {
    words_at(cell.address)[0] -= top;
    words_at(cell.address)[1] -= left;
  }
}

}  // namespace

std::int64_t write_regions(Runtime& runtime, std::int64_t cells, std::int64_t length, std::int64_t address) {
  runtime.spend(100 + 60 * length);
  ArenaRoom room(runtime, address);
  std::int64_t& count = room.take<std::int64_t>(1)[0];
  const std::span<Inner> lists = room.take<Inner>(length);
  const std::span<Inner> members = room.take<Inner>(length);
  std::span<BoardCell> board = room.take<BoardCell>(length);
  const std::int64_t words = room.words_since(address);
  for (std::int64_t i = 0; i < length; ++i) {
    const Inner& cell = lists_at(cells, length)[i];
    if (cell.length != 2) return ir::failure;
    board[i] = {words_at(cell.address)[0], words_at(cell.address)[1]};
    const auto [least, greatest] = std::minmax(board[i].row, board[i].column);
    if (least < -farthest_cell || greatest > farthest_cell) return ir::failure;
  }
  board = strictly_rising(runtime, board);
  Forest pieces(room.take<std::int64_t>(board.size()));
  for (std::int64_t i = 1, above = 0; i < std::ssize(board); ++i) {
    const auto [row, column] = board[i];
    if (board[i - 1] == BoardCell{row, column - 1}) pieces.unite(i - 1, i);
    while (board[above] < BoardCell{row - 1, column}) ++above;
    if (board[above] == BoardCell{row - 1, column}) pieces.unite(above, i);
  }
  const std::span<Inner> regions = pieces.lay_out(lists, members, [&](std::size_t i, Inner& member) {
    member = {address_of(&board[i]), 2};
  });
  std::ranges::for_each(regions, shift_to_origin);
  count = std::ssize(regions);
  sort_list(runtime, address_of(regions.data()), count, 3);
  return words;
}

std::int64_t write_components(Runtime& runtime, std::int64_t vertices, std::int64_t vertex_count, std::int64_t edges,
                              std::int64_t edge_count, std::int64_t address) {
  runtime.spend(100 + 30 * vertex_count +
                16 * edge_count * static_cast<std::int64_t>(std::bit_width<std::uint64_t>(vertex_count)));
  ArenaRoom room(runtime, address);
  std::int64_t& count = room.take<std::int64_t>(1)[0];
  const std::span<Inner> lists = room.take<Inner>(vertex_count);
  const std::span<std::int64_t> members = room.take<std::int64_t>(vertex_count);
  const std::int64_t words = room.words_since(address);
  std::span<std::int64_t> sorted = room.take<std::int64_t>(vertex_count);
  std::copy_n(words_at(vertices), vertex_count, sorted.begin());
  sorted = strictly_rising(runtime, sorted);
  Forest sets(room.take<std::int64_t>(sorted.size()));
  for (const Inner& edge : lists_at(edges, edge_count)) {
    if (edge.length != 2) return ir::failure;
    const std::span<std::int64_t> from = std::ranges::equal_range(sorted, words_at(edge.address)[0]);
    const std::span<std::int64_t> to = std::ranges::equal_range(sorted, words_at(edge.address)[1]);
    if (!from.empty() && !to.empty()) sets.unite(from.data() - sorted.data(), to.data() - sorted.data());
  }
  count = std::ssize(sets.lay_out(lists, members, [&](std::size_t i, std::int64_t& member) { member = sorted[i]; }));
  return words;
}

}  // namespace assay::model::native
