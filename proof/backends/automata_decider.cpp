#include <assay/core/assert.hpp>
#include <assay/core/errors.hpp>
#include <assay/core/stack.hpp>
#include <assay/proof/backends/automata_decider.hpp>
#include <assay/proof/backends/automaton.hpp>
#include <assay/proof/backends/tuning.hpp>
#include <assay/proof/kernel/digits/encoding.hpp>

#include <algorithm>
#include <bit>

namespace assay::proof {
namespace digits {
namespace {

/// What an automaton makes of digits that are no number, such as two adjacent ones in Zeckendorf's numeration, does not
/// matter: each track is held to the rule where it is bound. An automaton has a track of its own for each bit of a
/// digit.
class AutomatonMaker {
 public:
  AutomatonMaker(const Relations& relations, Budget& budget)
      : relations_(relations),
        budget_(budget),
        greatest_(greatest_digit(relations.numeration())),
        bits_(std::bit_width<Track>(greatest_)) {}

  const Automaton& of(Id id) {
    if (const auto known = made_.find(id); known != made_.end()) return known->second;
    return made_.emplace(id, with_stack_room([&] { return make(relations_[id]); })).first->second;
  }

  Automaton of_numbers(Automaton automaton, const Tracks& tracks) {
    if (relations_.numeration() == Numeration::binary) return automaton;
    // State 1 is after the greatest digit.
    const auto next = [&](Key key, std::int64_t digit) {
      return Key(key.first == 2 || digit > (key.first == 1 ? 0 : greatest_) ? 2 : digit == greatest_ ? 1 : 0, 0);
    };
    const auto accepts = [&](Key key) { return key.first == 0 || (key.first == 1 && greatest_ == 1); };
    for (const Track track : tracks)
      automaton = automaton.intersection(Automaton::explore(by_bits({{track, 1}}), next, accepts, budget_), budget_);
    return automaton;
  }

  std::map<Track, Digits> example_of(const Automaton& automaton) const {
    std::map<Track, Digits> tracks;
    for (const auto& [bit, ones] : automaton.example()) {
      Digits& digits = tracks[bit / bits_];
      digits.resize(std::max(digits.size(), ones.size()));
      for (std::size_t place = 0; place < ones.size(); ++place) digits[place] += ones[place] << bit % bits_;
    }
    return tracks;
  }

 private:
  using Key = Automaton::Key;
  using Weights = std::map<Track, std::int64_t>;

  Weights by_bits(const Weights& weights) const {
    Weights spread;
    for (const auto& [track, weight] : weights) {
      for (Track bit = 0; bit < bits_; ++bit) spread[track * bits_ + bit] = weight * (1 << bit);
    }
    return spread;
  }

  Automaton of_table(const Table& table, const Tracks& tracks) {
    ASSAY_ASSERT(bits_ == 1 || tracks.empty());
    Weights weights;
    for (std::size_t i = 0; i < tracks.size(); ++i) weights[tracks[i]] += std::int64_t{1} << (tracks.size() - 1 - i);
    return Automaton::explore(
        weights, [&](Key key, std::int64_t column) { return Key(table.next[key.first][column], 0); },
        [&](Key key) { return table.accepts[key.first]; }, budget_);
  }

  /// A key is the form's value on the digits so far, and on those moved one place down. Once both are past what the
  /// other digits could make up for, its sign is settled.
  Automaton of_linear(const Relation& relation) {
    Weights weights;
    std::int64_t high = std::abs(relation.constant) + 1;
    std::int64_t low = -high;
    for (std::size_t i = 0; i < relation.tracks.size(); ++i) {
      weights[relation.tracks[i]] = relation.coefficients[i];
      (relation.coefficients[i] < 0 ? high : low) -= relation.coefficients[i];
    }
    constexpr Key above = {INT64_MAX, 0};
    constexpr Key below = {INT64_MIN, 0};
    const bool is_binary = relations_.numeration() == Numeration::binary;
    const auto next = [&](Key key, std::int64_t column) {
      if (key == above || key == below) return key;
      const std::int64_t value = greatest_ * key.first + key.second + column;
      // The place below the last is worth 1 in Zeckendorf's numeration, and 0 in Ostrowski's.
      const Key after = {value, is_binary ? value : key.first + (greatest_ == 1 ? column : 0)};
      return std::min(after.first, after.second) >= high  ? above
             : std::max(after.first, after.second) <= low ? below
                                                          : after;
    };
    const auto accepts = [&](Key key) {
      return relation.kind == Relation::Kind::equation ? key.first == -relation.constant
                                                       : key.first >= -relation.constant;
    };
    return of_numbers(Automaton::explore(by_bits(weights), next, accepts, budget_), relation.tracks);
  }

  Automaton of_constant(const Digits& digits, Track track) {
    const std::int64_t length = std::ssize(digits);
    const auto next = [&](Key key, std::int64_t digit) {
      if (key.first == 0 && digit == 0) return key;
      return Key(key.first < length && digits[length - 1 - key.first] == digit ? key.first + 1 : length + 1, 0);
    };
    return Automaton::explore(
        by_bits({{track, 1}}), next, [&](Key key) { return key.first == length; }, budget_);
  }

  /// The state is the longer track's last digit, which must be the other's next; or -1.
  Automaton of_shift(Track shorter, Track longer) {
    const std::int64_t digits = 1 << bits_;
    const auto next = [&](Key key, std::int64_t column) {
      return Key(key.first == column / digits ? column % digits : -1, 0);
    };
    return Automaton::explore(
        by_bits({{shorter, digits}, {longer, 1}}), next, [](Key key) { return key.first == 0; }, budget_);
  }

  Automaton without(Track track, Automaton automaton) {
    for (Track bit = 0; bit < bits_; ++bit) automaton = automaton.projection(track * bits_ + bit, budget_);
    return automaton;
  }

  Automaton of_conjunction(const std::vector<Id>& parts) {
    if (parts.empty()) return of_table({{{0}}, {true}}, {});
    Automaton all = of(parts[0]);
    for (std::size_t i = 1; i < parts.size() && !all.is_empty(); ++i) all = all.intersection(of(parts[i]), budget_);
    return all;
  }

  Automaton make(const Relation& relation) {
    const Tracks& tracks = relation.tracks;
    switch (relation.kind) {
      case Relation::Kind::negation: return of(relation.parts[0]).complement();
      case Relation::Kind::conjunction: return of_conjunction(relation.parts);
      case Relation::Kind::exists: return without(tracks[0], of_numbers(of(relation.parts[0]), tracks));
      case Relation::Kind::equation:
      case Relation::Kind::inequality: return of_linear(relation);
      case Relation::Kind::constant: return of_constant(relation.digits, tracks[0]);
      case Relation::Kind::common_digits:
        return of_table({{{0, 1, 0, 1, 0, 1, 1, 0}, {1, 1, 1, 1, 1, 1, 1, 1}}, {true, false}}, tracks);
      case Relation::Kind::unit: return of_table({{{0, 1}, {1, 2}, {2, 2}}, {false, true, false}}, tracks);
      case Relation::Kind::shifted: return of_shift(tracks[0], tracks[1]);
      case Relation::Kind::table: return of_table(relation.table, tracks);
    }
    ASSAY_UNREACHABLE();
  }

  const Relations& relations_;
  Budget& budget_;
  std::int64_t greatest_;
  Track bits_;
  std::map<Id, Automaton> made_;
};

}  // namespace
}  // namespace digits

Answer AutomataDecider::decide(Term formula, std::uint64_t effort) {
  const std::unique_ptr<digits::Encoding> encoding = digits::encode(formula);
  if (!encoding) return {};
  if (encoding->unknowns == 0) effort *= tuning::questions_of_a_digital_goal;
  Budget budget(
      {.work = effort * tuning::automaton_steps_per_effort, .deadline = limits_.deadline, .cancel = limits_.cancel});
  try {
    digits::AutomatonMaker maker(encoding->relations, budget);
    const auto spent = [&] { return budget.spent() / tuning::automaton_steps_per_effort; };
    if (maker.of(encoding->closed_goal).complement().is_empty()) return {Answer::Outcome::valid, {}, spent()};
    if (!encoding->is_exact) return {.effort = spent()};
    const std::set<digits::Track>& free = encoding->relations.free_tracks(encoding->goal);
    const digits::Automaton failures =
        maker.of_numbers(maker.of(encoding->goal).complement(), {free.begin(), free.end()});
    ASSAY_ASSERT(!failures.is_empty());
    return {Answer::Outcome::falsified, encoding->model_at(maker.example_of(failures)), spent()};
  } catch (const LimitReached&) {
    return {.effort = std::min(effort, budget.spent() / tuning::automaton_steps_per_effort)};
  }
}

}  // namespace assay::proof
