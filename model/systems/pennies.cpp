// The first lap empties seats 1 and 2 and every even seat. From then on the game runs in phases: while the number of
// players is even, every second one loses a coin a round until they leave together; an odd number never changes.
#include <assay/core/errors.hpp>
#include <assay/model/systems/pennies.hpp>
#include <assay/model/values/cost.hpp>

#include <algorithm>

namespace assay::model {
namespace {

bool is_odd_count(const Integer& count) { return count.is_odd(); }
bool is_odd_count(std::int64_t count) { return (count & 1) != 0; }

/// The state after the `level`-th eliminating round: the players hold 2^level coins each, except that the one about
/// to pass 1 holds one more for odd n, and two more for even n.
template <class Number>
struct PennyPhase {
  Number players;
  Number start;
  std::uint64_t level = 1;

  /// For n >= 3.
  static PennyPhase first(const Number& n) { return {(n - 1) >> 1, is_odd_count(n) ? n - 1 : n}; }

  bool is_last() const { return is_odd_count(players); }
  /// The losers have 2^level coins, so they last as many rounds.
  Number end() const { return start + (players << level); }
  PennyPhase next() const { return {players >> 1, end(), level + 1}; }
};

template <class Number>
PennyFate<Number> walk_to_fate(const Number& n) {
  if (n <= 2) return {true, n - 1};
  PennyPhase<Number> phase = PennyPhase<Number>::first(n);
  while (!phase.is_last()) phase = phase.next();
  if (phase.players == 1) return {true, phase.start};
  return {false, phase.start, phase.players << 1};
}

void charge_walk(const Integer& n, Budget& budget) {
  const std::uint64_t phases = n <= 2 ? 1 : 1 + ((n - 1) >> 1).trailing_zeros();
  budget.charge(4 * phases * linear_work(n.words()));
}

void charge_division(const Integer& dividend, const Integer& divisor, Budget& budget) {
  budget.charge(linear_work(dividend.words()) + dividend.words() * divisor.words() / 4);
}

int amount_of_pass(const Integer& step) { return step.is_odd() ? 2 : 1; }

/// One state. After the first lap a player is known by his place: 0 for the one who opens each round of the phase.
class PennyCircle {
 public:
  PennyCircle(const Integer& n, const Integer& t, Budget& budget) : n_(n), time_(penny_least_time(n, t, budget)) {
    in_first_lap_ = n <= 2 || time_ < PennyPhase<Integer>::first(n).start;
    if (in_first_lap_) return;
    charge_walk(n, budget);
    phase_ = PennyPhase<Integer>::first(n);
    while (!phase_.is_last() && phase_.end() <= time_) phase_ = phase_.next();
    const Integer into_phase = time_ - phase_.start;
    charge_division(into_phase, phase_.players, budget);
    rounds_ = into_phase / phase_.players;
    mover_ = into_phase % phase_.players;
    leaving_ = !phase_.is_last() && rounds_ + 1 == Integer(1) << phase_.level;
  }

  Integer players() const {
    if (in_first_lap_) return time_ == 0 ? n_ : n_ - 1 - (time_ >> 1);
    return leaving_ ? phase_.players - (mover_ >> 1) : phase_.players;
  }

  Integer turn() const { return in_first_lap_ ? time_ + 1 : seat_at(mover_); }

  Integer coins_of(const Integer& seat) const {
    if (seat < 1 || seat > n_) return 0;
    if (in_first_lap_) return coins_in_first_lap(seat);
    if (n_.is_odd() && seat == n_) return coins_at(0);
    if (seat < 3) return 0;
    const Integer place = (seat - seat_origin()) >> phase_.level;
    return place < phase_.players && seat_at(place) == seat ? coins_at(place) : Integer(0);
  }

  std::vector<Integer> seats(Budget& budget) const {
    const std::uint64_t count = saturated(players().to_double());
    Budget::require_list_length(count);
    budget.require_memory(count * (sizeof(Integer) + 8 * n_.words()));
    budget.charge(8 * count * linear_work(n_.words()));
    std::vector<Integer> seats;
    seats.reserve(count);
    if (in_first_lap_) {
      for (Integer seat = 3; seat <= time_; seat += 2) seats.push_back(seat);
      for (Integer seat = time_ + 1; seat <= n_; ++seat) seats.push_back(seat);
      return seats;
    }
    for (Integer place = 0; place < phase_.players; ++place) {
      if (!(leaving_ && place.is_odd() && place < mover_)) seats.push_back(seat_at(place));
    }
    if (n_.is_odd()) std::rotate(seats.begin(), seats.begin() + 1, seats.end());
    return seats;
  }

 private:
  int seat_origin() const { return n_.is_odd() ? 1 : 3; }

  Integer seat_at(const Integer& place) const {
    return n_.is_odd() && place == 0 ? n_ : seat_origin() + (place << phase_.level);
  }

  int coins_in_first_lap(const Integer& seat) const {
    if (seat <= time_) return seat.is_odd() && seat >= 3 ? 2 : 0;
    return seat == time_ + 1 && time_ > 0 ? 1 + amount_of_pass(time_ - 1) : 1;
  }

  /// What he had when this round began, less what he has passed in it, plus what he has been passed.
  Integer coins_at(const Integer& place) const {
    Integer coins = (Integer(1) << phase_.level) + gain_in_whole_rounds(place);
    if (place == 0) coins += n_.is_odd() ? 1 : 2;
    const Integer his_step = time_ - mover_ + place;
    if (place < mover_) coins -= amount_of_pass(his_step);
    if (place > 0 && place <= mover_) coins += amount_of_pass(his_step - 1);
    return coins;
  }

  /// In a cycle at most one round is past, in which place 0 passed 1 and got 1.
  Integer gain_in_whole_rounds(const Integer& place) const {
    if (phase_.is_last() && place == 0) return 0;
    return place.is_odd() ? -rounds_ : rounds_;
  }

  Integer n_;
  Integer time_;
  bool in_first_lap_ = true;
  PennyPhase<Integer> phase_;
  Integer rounds_;
  /// The place of the one about to pass.
  Integer mover_;
  /// Whether this is the eliminating round.
  bool leaving_ = false;
};

}  // namespace

PennyFate<Integer> penny_fate(const Integer& n, Budget& budget) {
  charge_walk(n, budget);
  return walk_to_fate(n);
}

PennyFate<std::int64_t> penny_fate(std::int64_t n) { return walk_to_fate(n); }

Integer penny_least_time(const Integer& n, const Integer& t, Budget& budget) {
  budget.charge(linear_work(t.words()));
  if (t < n) return t;  // No game stops or cycles in its first lap.
  const PennyFate<Integer> fate = penny_fate(n, budget);
  if (t <= fate.steps) return t;
  if (fate.ends) return fate.steps;
  charge_division(t, fate.period, budget);
  return fate.steps + (t - fate.steps) % fate.period;
}

Integer penny_winner(const Integer& n, Budget& budget) {
  const PennyFate<Integer> fate = penny_fate(n, budget);
  if (!fate.ends) throw NoValue("this game of penny passing never ends, so it has no winner");
  return penny_turn(n, fate.steps, budget);
}

Integer penny_players(const Integer& n, const Integer& t, Budget& budget) {
  return PennyCircle(n, t, budget).players();
}

Integer penny_turn(const Integer& n, const Integer& t, Budget& budget) { return PennyCircle(n, t, budget).turn(); }

int penny_passes(const Integer& n, const Integer& t, Budget& budget) {
  return amount_of_pass(penny_least_time(n, t, budget));
}

Integer penny_coins_of(const Integer& n, const Integer& t, const Integer& seat, Budget& budget) {
  budget.charge(8 * linear_work(n.words()));
  return PennyCircle(n, t, budget).coins_of(seat);
}

std::vector<Integer> penny_seats(const Integer& n, const Integer& t, Budget& budget) {
  return PennyCircle(n, t, budget).seats(budget);
}

std::vector<Integer> penny_coins(const Integer& n, const Integer& t, Budget& budget) {
  const PennyCircle circle(n, t, budget);
  std::vector<Integer> list = circle.seats(budget);
  budget.charge(8 * list.size() * linear_work(n.words()));
  for (Integer& entry : list) entry = circle.coins_of(entry);
  return list;
}

}  // namespace assay::model
