#include <assay/core/assert.hpp>
#include <assay/core/text.hpp>
#include <assay/oracles/arithmetic.hpp>
#include <assay/oracles/costs.hpp>
#include <assay/oracles/games.hpp>
#include <assay/oracles/tuning.hpp>

#include <algorithm>
#include <bit>
#include <deque>
#include <numeric>
#include <unordered_set>

namespace assay::oracles {
namespace {

using Words = std::vector<std::uint64_t>;

/// The least value that no option has.
std::uint64_t grundy_from(Words options, bool misere) {
  if (options.empty()) return misere ? 1 : 0;
  std::sort(options.begin(), options.end());
  std::uint64_t least = 0;
  while (std::binary_search(options.begin(), options.end(), least)) ++least;
  return least;
}

/// Smith's: win as soon as possible, or else lose as late as possible.
std::uint64_t remoteness_from(Words options, bool misere) {
  if (options.empty()) return misere ? 1 : 0;
  std::sort(options.begin(), options.end());
  const auto least_even = std::find_if(options.begin(), options.end(), [](std::uint64_t r) { return r % 2 == 0; });
  return 1 + (least_even != options.end() ? *least_even : options.back());
}

/// `loop` begins and ends with the same position.
[[noreturn]] void refuse_loop(const Value& root, const List& loop) {
  constexpr std::size_t shown_at_each_end = 6;
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < loop.size(); ++i) {
    if (i < shown_at_each_end || i + shown_at_each_end >= loop.size()) {
      parts.push_back(shown(loop[i]));
    } else if (i == shown_at_each_end) {
      parts.emplace_back("...");
    }
  }
  throw NoValue("play from " + shown(root) + " can loop: " + joined(parts, " -> "));
}

}  // namespace

/// A position on the walk's path, waiting for the values that its own follows from.
struct Games::OpenPosition {
  Value position;
  /// Its options; or its components, where the Sprague-Grundy theorem applies.
  List needs;
  bool by_nim_sum = false;
  Words values;
  Reservation room;

  std::uint64_t result(ValueKind value_kind) const {
    if (by_nim_sum) return std::accumulate(values.begin(), values.end(), std::uint64_t{0}, std::bit_xor<>());
    const bool misere = position.position().misere;
    return value_kind == ValueKind::grundy ? grundy_from(values, misere) : remoteness_from(values, misere);
  }
};

Value Games::answer(const Question& question, Budget& budget) {
  const Value& subject = question.subject;
  const std::optional<GameAttribute> attribute = attribute_as<GameAttribute>(question.attribute);
  if (!attribute) return rulebook_.game(subject.position().components[0].rules).own_attribute(question);
  switch (*attribute) {
    case GameAttribute::options: return options(subject.position(), budget);
    case GameAttribute::terminal: return options(subject.position(), budget).empty();
    case GameAttribute::grundy: return solve(subject, ValueKind::grundy, budget);
    case GameAttribute::losing: return solve(subject, ValueKind::grundy, budget) == 0;
    case GameAttribute::winning: return solve(subject, ValueKind::grundy, budget) != 0;
    case GameAttribute::remoteness: return solve(subject, ValueKind::remoteness, budget);
  }
  ASSAY_UNREACHABLE();
}

void Games::forget() {
  memos_ = {};
  memo_bytes_ = 0;
}

// A move in a sum is a move in one of its components.
List Games::options(const Position& position, Budget& budget) const {
  const std::vector<Instance>& components = position.components;
  List found;
  Reservation room;
  for (auto moved = components.begin(); moved != components.end(); ++moved) {
    for (Position& option : rulebook_.game(moved->rules).moves(*moved, budget)) {
      option.components.insert(option.components.end(), components.begin(), moved);
      option.components.insert(option.components.end(), moved + 1, components.end());
      std::sort(option.components.begin(), option.components.end());
      option.misere = position.misere;
      append_counted(found, std::move(option), room);
      charge_pass(found.back(), budget, 1 + std::bit_width(found.size()));
    }
  }
  Budget::require_list_length(found.size());
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

Games::OpenPosition Games::open(const Value& position, ValueKind value_kind, Budget& budget) {
  const auto& [components, misere] = position.position();
  for (const Instance& component : components) {
    const Integer depth = rulebook_.game(component.rules).known_depth(component);
    budget.require_work(saturated(depth));
    budget.require_memory(saturated(depth * entry_bytes));
  }
  OpenPosition entry{position};
  entry.by_nim_sum = components.size() > 1 && value_kind == ValueKind::grundy && !misere;
  if (entry.by_nim_sum) {
    for (const Instance& component : components) entry.needs.emplace_back(Position{{component}});
  } else {
    // A component that comes back beside another is a loop too, though no whole sum repeats. This finds it.
    if (components.size() > 1) solve(Position{components}, ValueKind::grundy, budget);
    entry.needs = options(position.position(), budget);
  }
  entry.room.add(2 * entry_bytes + entry.needs.capacity() * (sizeof(Value) + sizeof(std::uint64_t)));
  return entry;
}

// Depth first, on a stack of its own: a play may be millions of moves long.
std::uint64_t Games::solve(const Value& root, ValueKind value_kind, Budget& budget) {
  Memo& memo = memos_[static_cast<std::size_t>(value_kind)];
  if (const auto known = memo.find(root); known != memo.end()) return known->second.value;
  if (memo_bytes_ > budget.limits().memory / 2) forget();

  std::deque<OpenPosition> path;
  std::unordered_set<Value, ValueHash> on_path;
  const auto descend = [&](const Value& position) {
    if (!on_path.insert(position).second) {
      List loop;
      for (const OpenPosition& entry : path) {
        if (!loop.empty() || entry.position == position) loop.push_back(entry.position);
      }
      loop.push_back(position);
      refuse_loop(root, loop);
    }
    path.push_back(open(position, value_kind, budget));
  };

  descend(root);
  while (true) {
    budget.charge(4);
    OpenPosition& top = path.back();
    if (top.values.size() < top.needs.size()) {
      const Value& needed = top.needs[top.values.size()];
      const auto known = memo.find(needed);
      known != memo.end() ? top.values.push_back(known->second.value) : descend(needed);
      continue;
    }
    const std::uint64_t value = top.result(value_kind);
    memo.emplace(top.position, Solved{value, Reservation(entry_bytes)});
    memo_bytes_ += entry_bytes + footprint(top.position);
    on_path.erase(top.position);
    path.pop_back();
    if (path.empty()) return value;
    path.back().values.push_back(value);
  }
}

}  // namespace assay::oracles
