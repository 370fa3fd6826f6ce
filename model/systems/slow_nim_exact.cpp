// Slow NIM for the exact evaluator.
#include <assay/core/assert.hpp>
#include <assay/core/errors.hpp>
#include <assay/model/systems/registry.hpp>
#include <assay/model/systems/slow_nim.hpp>
#include <assay/model/systems/words.hpp>
#include <assay/model/values/arithmetic.hpp>
#include <assay/model/values/conversion.hpp>
#include <assay/model/values/functions.hpp>
#include <assay/model/values/order.hpp>

#include <algorithm>

namespace assay::model {
namespace {

class SlowNimEvaluator final : public SystemEvaluator {
 public:
  SlowNimEvaluator(Machine& machine, Route route, const std::shared_ptr<NimTables>& tables)
      : heap_(machine.heap), nim_(route, tables, machine.paths.get()) {}

  void admit(const Word& instance) override {
    Word& piles = instance.cell().items[0];
    const Word& k = instance.items()[1];
    if (k.is_zero() || to_count(k) > piles.items().size()) {
      throw NoValue(shown(instance) + " is no position: k must be from 1 to the number of piles");
    }
    if (std::ranges::is_sorted(piles.items(), [&](const Word& a, const Word& b) { return less(a, b, heap_); })) return;
    piles = heap_.list_of(piles.items());
    sort_words(piles.cell().items, heap_);
  }

  Word answer(const Word& position, Attribute attribute, const Word& /*argument*/) override {
    const Word& instance = components_of(position)[0];
    const std::span<const Word> piles = instance.items()[0].items();
    const std::size_t k = instance.items()[1].number();
    const bool misere = position.cell().misere;
    heap_.charge(piles.size() / 4);
    const std::optional<GameAttribute> common = attribute_as<GameAttribute>(attribute);
    if (!common) {
      switch (required_attribute<SlowNimAttribute>(position, attribute)) {
        case SlowNimAttribute::gm_move: return with_piles(position, gm_move(piles, k));
      }
      ASSAY_UNREACHABLE();
    }
    switch (*common) {
      case GameAttribute::terminal: return Word::boolean(piles[piles.size() - k].is_zero());
      case GameAttribute::remoteness: return value(piles, {k, NimValue::remoteness, misere});
      case GameAttribute::grundy: return value(piles, {k, NimValue::grundy, misere});
      case GameAttribute::losing:
      case GameAttribute::winning: {
        const Word parity = modulo(value(piles, {k, NimValue::remoteness, misere}), Word::small(2), heap_);
        return Word::boolean(parity.is_zero() == (*common == GameAttribute::losing));
      }
      case GameAttribute::options: return options(position, piles, k);
    }
    ASSAY_UNREACHABLE();
  }

 private:
  bool fits_words(std::span<const Word> piles) {
    return piles.size() < max_word_piles && narrow(piles, max_word_pile, words_);
  }

  Word value(std::span<const Word> piles, const NimQuestion& question) {
    if (fits_words(piles)) return heap_.integer(nim_.value(words_, question, heap_.budget()));
    return heap_.integer(nim_.value(to_integers(piles, heap_), question, heap_.budget()));
  }

  Word gm_move(std::span<const Word> piles, std::size_t k) {
    if (!fits_words(piles)) return to_list(nim_gm_move(to_integers(piles, heap_), k, heap_.budget()), heap_);
    heap_.charge(2 * piles.size());
    nim_gm_move(words_, k);
    Word moved = heap_.list(words_.size());
    for (const std::int64_t pile : words_) heap_.append(moved, Word::small(pile));
    return moved;
  }

  Word options(const Word& position, std::span<const Word> piles, std::size_t k) {
    Word list = heap_.list();
    for (const std::vector<Integer>& option : nim_options(to_integers(piles, heap_), k, heap_.budget())) {
      heap_.append(list, with_piles(position, to_list(option, heap_)));
    }
    return list;
  }

  Word with_piles(const Word& position, const Word& piles) {
    const Word& instance = components_of(position)[0];
    const Word moved = sibling(instance, {piles, instance.items()[1]}, heap_);
    return make_position(std::span(&moved, 1), position.cell().misere, heap_);
  }

  Heap& heap_;
  SlowNim nim_;
  std::vector<std::int64_t> words_;
};

}  // namespace

std::unique_ptr<SystemEvaluator> make_slow_nim_evaluator(Machine& machine, Route route, const SystemCaches& caches) {
  return std::make_unique<SlowNimEvaluator>(machine, route, caches.nim_tables);
}

}  // namespace assay::model
