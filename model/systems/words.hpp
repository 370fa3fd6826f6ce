// Between the exact evaluator's words and the numbers that the systems compute with.
#pragma once

#include <assay/model/values/word.hpp>

namespace assay::model {

/// An instance of the same rules as `like`.
inline Word sibling(const Word& like, std::initializer_list<Word> items, Heap& heap) {
  Word instance = heap.instance(*like.cell().rules, items.size());
  heap.append_all(instance, items);
  return instance;
}

/// Copies the numbers to `words` if all are small and at most `greatest`.
inline bool narrow(std::span<const Word> numbers, std::int64_t greatest, std::vector<std::int64_t>& words) {
  words.clear();
  for (const Word& number : numbers) {
    if (!number.is_small() || number.number() > greatest) return false;
    words.push_back(number.number());
  }
  return true;
}

}  // namespace assay::model
