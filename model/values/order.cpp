#include <assay/language/tree.hpp>
#include <assay/model/values/order.hpp>

#include <algorithm>
#include <bit>

namespace assay::model {
namespace {

std::strong_ordering compare_items(std::span<const Word> left, std::span<const Word> right, Heap& heap) {
  const std::size_t common = std::min(left.size(), right.size());
  for (std::size_t i = 0; i < common; ++i) {
    const std::strong_ordering order = compare(left[i], right[i], heap);
    if (std::is_eq(order)) continue;
    heap.charge(1 + i / 4);
    return order;
  }
  heap.charge(1 + common / 4);
  return left.size() <=> right.size();
}

std::strong_ordering compare_instances(const Cell& left, const Cell& right, Heap& heap) {
  if (left.rules == right.rules) return compare_items(left.items, right.items, heap);
  if (left.rules->name != right.rules->name) return left.rules->name <=> right.rules->name;
  return left.rules->id <=> right.rules->id;
}

}  // namespace

std::strong_ordering compare_cells(const Word& left, const Word& right, Heap& heap) {
  if (left.is_small()) return 0 <=> right.cell().big.sign();
  if (right.is_small()) return left.cell().big.sign() <=> 0;
  const Cell& first = left.cell();
  const Cell& second = right.cell();
  if (first.kind == Cell::Kind::big) {
    heap.charge(1 + std::min(first.big.words(), second.big.words()) / 4);
    return first.big <=> second.big;
  }
  if (first.kind == Cell::Kind::list) return compare_items(first.items, second.items, heap);
  if (first.kind == Cell::Kind::instance && second.kind == first.kind) return compare_instances(first, second, heap);
  const std::strong_ordering order = compare_items(components_of(left), components_of(right), heap);
  return std::is_eq(order) ? first.misere <=> second.misere : order;
}

bool equal_cells(const Word& left, const Word& right, Heap& heap) {
  return left.items().size() == right.items().size() && std::is_eq(compare_cells(left, right, heap));
}

void sort_words(std::vector<Word>& words, Heap& heap) {
  heap.charge(words.size() * std::bit_width(words.size()) / 2);
  std::ranges::sort(words, [&](const Word& left, const Word& right) { return less(left, right, heap); });
}

std::size_t find_word(std::span<const Word> words, const Word& wanted, Heap& heap) {
  std::size_t index = 0;
  while (index < words.size() && !equal(words[index], wanted, heap)) ++index;
  heap.charge(index / 4);
  return index;
}

}  // namespace assay::model
