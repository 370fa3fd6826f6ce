#include <assay/core/errors.hpp>
#include <assay/model/exact/rules_evaluator.hpp>
#include <assay/model/systems/pennies.hpp>
#include <assay/model/systems/slow_nim.hpp>
#include <assay/model/systems/tokens.hpp>
#include <assay/model/values/arithmetic.hpp>
#include <assay/model/values/conversion.hpp>
#include <assay/model/values/functions.hpp>
#include <assay/model/values/order.hpp>

#include <algorithm>

namespace assay::model {
namespace {

/// An instance of the same rules as `like`.
Word sibling(const Word& like, std::initializer_list<Word> items, Heap& heap) {
  Word instance = heap.instance(*like.cell().rules, items.size());
  heap.append_all(instance, items);
  return instance;
}

/// Copies the numbers to `words` if all are small and at most `greatest`.
bool narrow(std::span<const Word> numbers, std::int64_t greatest, std::vector<std::int64_t>& words) {
  words.clear();
  for (const Word& number : numbers) {
    if (!number.is_small() || number.number() > greatest) return false;
    words.push_back(number.number());
  }
  return true;
}

/// A state holds the number of seats, and the least number of steps that reaches it.
class PennyRules final : public BuiltinRules {
 public:
  explicit PennyRules(Heap& heap) : heap_(heap) {}

  void admit(const Word& instance) override {
    if (less(instance.items()[0], Word::small(1), heap_)) throw NoValue(shown(instance) + " needs at least one seat");
    heap_.append(instance, Word());
  }

  Word answer(const Word& state, Attribute attribute, const Word& argument) override {
    switch (attribute) {
      case Attribute::ends:
      case Attribute::stopped:
      case Attribute::steps:
      case Attribute::final:
      case Attribute::preperiod:
      case Attribute::period: return of_fate(state, attribute);
      default: return of_table(state, attribute, argument);
    }
  }

 private:
  PennyFate<Word> fate(const Word& seats) {
    if (to_count(seats) <= max_word_pennies) {
      heap_.charge(4);
      const PennyFate<std::int64_t> found = penny_fate(seats.number());
      return {found.ends, heap_.integer(found.steps), heap_.integer(found.period)};
    }
    const PennyFate<Integer> found = penny_fate(to_integer(seats), heap_.budget());
    return {found.ends, heap_.integer(found.steps), heap_.integer(found.period)};
  }

  Word of_fate(const Word& state, Attribute attribute) {
    const PennyFate<Word> whole = fate(state.items()[0]);
    if (attribute == Attribute::ends) return Word::boolean(whole.ends);
    const Word left = subtract(whole.steps, state.items()[1], heap_);
    if (attribute == Attribute::stopped) return Word::boolean(whole.ends && left.is_zero());
    if (whole.ends != (attribute == Attribute::steps || attribute == Attribute::final)) {
      refuse_fate(state, attribute, whole.ends);
    }
    if (attribute == Attribute::final) return sibling(state, {state.items()[0], whole.steps}, heap_);
    if (attribute == Attribute::period) return whole.period;
    return left.is_negative() ? Word() : left;
  }

  Word of_table(const Word& state, Attribute attribute, const Word& argument) {
    const Integer n = to_integer(state.items()[0]);
    const Integer t = to_integer(state.items()[1]);
    Budget& budget = heap_.budget();
    switch (attribute) {
      case Attribute::after:
        require_natural(argument, "the time");
        return sibling(state, {state.items()[0], heap_.integer(penny_least_time(n, t + to_integer(argument), budget))},
                       heap_);
      case Attribute::players: return heap_.integer(penny_players(n, t, budget));
      case Attribute::seats: return to_list(penny_seats(n, t, budget), heap_);
      case Attribute::coins: return to_list(penny_coins(n, t, budget), heap_);
      case Attribute::coins_of: return heap_.integer(penny_coins_of(n, t, to_integer(argument), budget));
      case Attribute::turn: return heap_.integer(penny_turn(n, t, budget));
      case Attribute::passes: return Word::small(penny_passes(n, t, budget));
      case Attribute::winner: return heap_.integer(penny_winner(n, budget));
      default: refuse_attribute(state, attribute);
    }
  }

  Heap& heap_;
};

class TokenRules final : public BuiltinRules {
 public:
  explicit TokenRules(Heap& heap) : heap_(heap) {}

  void admit(const Word& instance) override {
    if (instance.items()[0].items().empty()) throw NoValue("tokens([]) needs at least one stack");
  }

  Word answer(const Word& state, Attribute attribute, const Word& argument) override {
    const std::span<const Word> stacks = state.items()[0].items();
    heap_.charge(stacks.size() / 2);
    Budget& budget = heap_.budget();
    switch (attribute) {
      case Attribute::ends: return Word::boolean(true);
      case Attribute::stopped:
        return Word::boolean(std::ranges::any_of(stacks, [](const Word& x) { return x.is_zero() || x.is_negative(); }));
      case Attribute::steps: return steps(stacks);
      case Attribute::final:
        return sibling(state, {to_list(tokens_final(to_integers(stacks, heap_), budget), heap_)}, heap_);
      case Attribute::after:
        require_natural(argument, "the time");
        return sibling(state, {to_list(tokens_after(to_integers(stacks, heap_), to_integer(argument), budget), heap_)},
                       heap_);
      case Attribute::loser: return heap_.integer(Integer(token_loser(to_integers(stacks, heap_), budget)));
      case Attribute::preperiod:
      case Attribute::period: refuse_fate(state, attribute, true);
      default: refuse_attribute(state, attribute);
    }
  }

 private:
  Word steps(std::span<const Word> stacks) {
    if (narrow(stacks, Word::greatest, words_)) {
      if (const std::optional<std::int64_t> rounds = token_steps(words_, heap_.budget())) return heap_.integer(*rounds);
    }
    return heap_.integer(token_steps(to_integers(stacks, heap_), heap_.budget()));
  }

  Heap& heap_;
  std::vector<std::int64_t> words_;
};

class SlowNimRules final : public BuiltinRules {
 public:
  SlowNimRules(Heap& heap, Route route, const std::shared_ptr<NimTables>& tables) : heap_(heap), nim_(route, tables) {}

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
    switch (attribute) {
      case Attribute::terminal: return Word::boolean(piles[piles.size() - k].is_zero());
      case Attribute::remoteness: return value(piles, {k, NimValue::remoteness, misere});
      case Attribute::grundy: return value(piles, {k, NimValue::grundy, misere});
      case Attribute::losing:
      case Attribute::winning: {
        const Word parity = modulo(value(piles, {k, NimValue::remoteness, misere}), Word::small(2), heap_);
        return Word::boolean(parity.is_zero() == (attribute == Attribute::losing));
      }
      case Attribute::gm_move: return with_piles(position, gm_move(piles, k));
      case Attribute::options: return options(position, piles, k);
      default: refuse_attribute(position, attribute);
    }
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

std::string attribute_text(Attribute attribute) { return "`." + std::string(signature_of(attribute).name) + "`"; }

}  // namespace

std::vector<std::unique_ptr<BuiltinRules>> make_builtin_rules(Heap& heap, Route route,
                                                              const std::shared_ptr<NimTables>& tables) {
  std::vector<std::unique_ptr<BuiltinRules>> systems;
  systems.push_back(std::make_unique<PennyRules>(heap));
  systems.push_back(std::make_unique<TokenRules>(heap));
  systems.push_back(std::make_unique<SlowNimRules>(heap, route, tables));
  return systems;
}

void refuse_attribute(const Word& subject, Attribute attribute) {
  throw NoValue(shown(subject) + " has no " + attribute_text(attribute));
}

void refuse_fate(const Word& state, Attribute attribute, bool ends) {
  throw NoValue(shown(state) + (ends ? " stops" : " never ends") + ", so it has no " + attribute_text(attribute));
}

}  // namespace assay::model
