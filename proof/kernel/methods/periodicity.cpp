// Guy and Smith's argument for games of one heap. Let the Grundy values repeat with period p from heap s up to heap N,
// as the reference finds. Let the options of n and of n + p correspond for every n >= N, each heap in one being equal
// to its partner in the other or, from s up, smaller by p. Then the values repeat for ever. A solver checks the
// correspondence on the rules themselves; it holds for subtraction and octal games once N is about 2s + p.
#include <assay/core/errors.hpp>
#include <assay/proof/kernel/methods/method.hpp>
#include <assay/proof/kernel/translation/games.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace assay::proof {
namespace {

constexpr std::size_t longest_table = 1 << 14;
/// No search spends more, so that whatever it found can be derived again.
constexpr std::uint64_t work_of_a_table = 2'000'000'000;

/// The step's choices.
struct Period {
  std::size_t start;
  std::size_t length;
  std::size_t checked;
};

/// The positions of one game that differ only in the argument at `place`.
struct Heaps {
  Derivation& derivation;
  const Shape* shape;
  Terms arguments;
  std::size_t place;

  Symbolic at(Term size) const {
    Terms filled = arguments;
    filled[place] = size;
    return shape->filled(derivation.store(), filled)[0];
  }

  /// The sizes of an option's components, and whether they are all heaps of this game.
  std::pair<Terms, Term> sizes_of(const Variant& option) const {
    Terms sizes;
    Terms conditions = {derivation.store().truth(!option.misere || option.parts.size() <= 1)};
    for (const Part& part : option.parts) {
      Lifted lifted = derivation.translator().shapes().lift(Variant{option.guard, {part}, option.misere});
      if (lifted.shape != shape) throw Inexpressible("a period of a game whose moves lead to another");
      sizes.push_back(std::exchange(lifted.arguments[place], arguments[place]));
      conditions.push_back(all_equal(derivation.store(), lifted.arguments, arguments));
    }
    return {sizes, conjunction(derivation.store(), conditions)};
  }
};

std::vector<Heaps> games_of_one_heap(Derivation& derivation) {
  std::vector<Heaps> games;
  for (const Term application : applications_in(derivation.part().statement.formula)) {
    const Meaning& meaning = derivation.translator().meaning_of(application);
    if (meaning.role != Meaning::Role::game_attribute || meaning.attribute == Attribute::remoteness ||
        !meaning.shape->fixed)
      continue;
    const Variant position = meaning.shape->filled(derivation.store(), application->operands)[0].variants[0];
    for (const Part& part : position.parts) {
      auto [shape, arguments] = derivation.translator().shapes().lift(Variant{{}, {part}, position.misere});
      const auto varies = [](Term argument) { return !argument.is_number(); };
      if (part.system || std::ranges::count_if(arguments, varies) != 1) continue;
      const std::size_t place = std::ranges::find_if(arguments, varies) - arguments.begin();
      arguments[place] = derivation.store().number(0);
      const Heaps heaps{derivation, shape, arguments, place};
      const auto is_same = [&](const Heaps& other) {
        return other.shape == heaps.shape && other.arguments == heaps.arguments && other.place == place;
      };
      if (std::ranges::none_of(games, is_same)) games.push_back(heaps);
    }
  }
  return games;
}

/// The Grundy values of the heaps from 0 up, by the reference.
class GrundyTable {
 public:
  GrundyTable(const Heaps& heaps, std::uint64_t work)
      : heaps_(heaps), session_(heaps.derivation.translator().reference(), work) {}

  std::size_t size() const { return values_.size(); }

  /// Says whether it could.
  bool extend_to(std::size_t size) {
    try {
      while (values_.size() < size && size <= longest_table) {
        const Symbolic heap = heaps_.at(heaps_.derivation.store().number(values_.size()));
        if (!is_position(heaps_.derivation.store(), heap.variants[0].parts).is_true()) return false;
        values_.push_back(session_.answer({*concrete(heap), Attribute::grundy}));
      }
    } catch (const NoValue&) {
      return false;
    } catch (const LimitReached&) {
      return false;
    }
    return values_.size() >= size;
  }

  /// The least heap from which the values so far repeat with this period.
  std::size_t start_of(std::size_t period) const {
    std::size_t start = values_.size() - period;
    while (start > 0 && values_[start - 1] == values_[start - 1 + period]) --start;
    return start;
  }

  Term value_at(Term index, std::size_t begin, std::size_t end) const {
    return element_at(symbolic(index.store(), List(values_.begin() + begin, values_.begin() + end)), index).term;
  }

 private:
  const Heaps& heaps_;
  Reference::Session session_;
  List values_;
};

std::vector<Goal> shift_goals(const Heaps& heaps, const Period& period) {
  Translator& translator = heaps.derivation.translator();
  Store& store = translator.store();
  const Term n = store.natural("n") + Integer(period.checked);
  Entries small;
  Entries large;
  const Term needs = translator.needs_of([&] {
    small = options_of(translator, heaps.at(n));
    large = options_of(translator, heaps.at(n + Integer(period.length)));
  });
  const Predicate shrinks = [&](const Symbolic& option) {
    auto [sizes, holds] = heaps.sizes_of(option.variants[0]);
    for (const Term size : sizes) holds = holds && less(size, n);
    return holds;
  };
  const auto correspond = [&](const Symbolic& early, const Symbolic& late) {
    const Terms before = heaps.sizes_of(early.variants[0]).first;
    const Terms after = heaps.sizes_of(late.variants[0]).first;
    Term holds = store.truth(before.size() == after.size());
    for (std::size_t i = 0; i < before.size() && !holds.is_false(); ++i) {
      const Term shifted =
          equal(before[i] + Integer(period.length), after[i]) && is_natural(before[i] - Integer(period.start));
      holds = holds && (equal(before[i], after[i]) || shifted);
    }
    return holds;
  };
  const Predicate has_later_partner = [&](const Symbolic& early) {
    return for_some(store, large, [&](const Symbolic& late) { return correspond(early, late); });
  };
  const Predicate has_earlier_partner = [&](const Symbolic& late) {
    return for_some(store, small, [&](const Symbolic& early) { return correspond(early, late); });
  };
  const auto goal = [&](std::string title, Term formula) {
    return Goal{std::move(title), opened(formula), {{"", heaps.at(n)}}};
  };
  return {goal("every move has a value and leaves smaller heaps", needs && for_every(store, small, shrinks)),
          goal("each option has a partner one period later", for_every(store, small, has_later_partner)),
          goal("each option has a partner one period earlier", for_every(store, large, has_earlier_partner))};
}

Derived derive_periodicity(Derivation& derivation, const Step& step) {
  const Heaps heaps = named_by_step(games_of_one_heap(derivation), step.subject);
  const Period period{named_by_step(step.choices, 0), named_by_step(step.choices, 1), named_by_step(step.choices, 2)};
  GrundyTable table(heaps, work_of_a_table);
  if (period.length == 0 || period.start > period.checked || !table.extend_to(period.checked + period.length) ||
      table.start_of(period.length) > period.start) {
    throw Inexpressible("a period that the reference does not find");
  }
  const Term n = derivation.store().natural("n");
  const Term late = n - Integer(period.start);
  Term value = table.value_at(remainder(late, period.length), period.start, period.start + period.length);
  if (period.start > 0) value = choose(is_natural(late), value, table.value_at(n, 0, period.start));
  const Variant heap = heaps.at(n).variants[0];
  const Term has_value = game_has_value(derivation.translator(), heap);
  return {shift_goals(heaps, period),
          Statement{{n}, has_value && equal(game_value(derivation.translator(), heap, Attribute::grundy), value)}};
}

bool propose_periodicity(Derivation& derivation, Step step, const Latitude& latitude, const Attempt& attempt) {
  const Heaps heaps = games_of_one_heap(derivation)[step.subject];
  const Script rules = script_for(shift_goals(heaps, {0, 1, 0})[1].formula);
  if (rules.nonlinear || rules.has_functions) return false;
  GrundyTable table(heaps, std::min(latitude.work, work_of_a_table));
  for (std::size_t size = 32; table.extend_to(size); size += size / 2) {
    for (std::size_t length = 1; 2 * length < size; ++length) {
      const std::size_t start = table.start_of(length);
      if (2 * (start + length) > size) continue;
      step.choices = {start, length, size - length};
      if (attempt(step, {{}})) return true;
      break;
    }
  }
  if (step.choices.empty() && table.size() > 0)
    throw MissingInput(fmt::format("a period in the values of the first {} heaps", grouped(table.size())));
  return false;
}

}  // namespace

const Method periodicity_method = {"periodicity", "periodicity",
                                   [](Derivation& derivation) { return games_of_one_heap(derivation).size(); },
                                   propose_periodicity, derive_periodicity};

}  // namespace assay::proof
