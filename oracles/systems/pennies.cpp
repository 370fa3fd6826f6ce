// Penny passing (Putnam 1997, A2), one pass at a time.
#include <assay/core/assert.hpp>
#include <assay/oracles/arithmetic.hpp>
#include <assay/oracles/costs.hpp>
#include <assay/oracles/systems/registry.hpp>

#include <algorithm>
#include <deque>

namespace assay::oracles {
namespace {

class PennyCircle final : public Simulator {
 public:
  PennyCircle(const Instance& start, std::size_t seats) : start_(start), room_(seats * sizeof(Player)) {
    for (std::size_t seat = 1; seat <= seats; ++seat) circle_.push_back({seat, 1});
  }

  bool has_stopped(Budget& /*budget*/) const override { return circle_.size() == 1; }

  /// The player in front passes to the next, and goes to the back unless he has nothing left.
  bool step(Budget& budget) override {
    if (has_stopped(budget)) return false;
    budget.charge();
    Player passer = std::move(circle_.front());
    circle_.pop_front();
    passer.coins -= passes_;
    circle_.front().coins += passes_;
    if (passer.coins > 0) circle_.push_back(std::move(passer));
    passes_ = 3 - passes_;
    ++elapsed_;
    return true;
  }

  bool in_same_state(const Simulator& other) const override {
    const auto& that = static_cast<const PennyCircle&>(other);
    return passes_ == that.passes_ && circle_ == that.circle_;
  }

  Value own_attribute(const Question& question, Budget& budget) const override {
    switch (attribute_as<PenniesAttribute>(question.attribute).value()) {
      case PenniesAttribute::players: return circle_.size();
      case PenniesAttribute::seats: return in_seat_order(&Player::seat, budget);
      case PenniesAttribute::coins: return in_seat_order(&Player::coins, budget);
      case PenniesAttribute::coins_of: return coins_of(*question.argument, budget);
      case PenniesAttribute::turn:
      case PenniesAttribute::winner: return circle_.front().seat;
      case PenniesAttribute::passes: return passes_;
    }
    ASSAY_UNREACHABLE();
  }

  std::unique_ptr<Simulator> copy() const override { return std::make_unique<PennyCircle>(*this); }
  State state() const override { return {start_, elapsed_}; }

 private:
  struct Player {
    Integer seat;
    Integer coins;

    bool operator==(const Player&) const = default;
  };

  /// Once round the circle, from the lowest seat.
  List in_seat_order(Integer Player::*field, Budget& budget) const {
    charge_list(circle_.size(), budget);
    const auto by_seat = [](const Player& left, const Player& right) { return left.seat < right.seat; };
    const std::size_t lowest = std::min_element(circle_.begin(), circle_.end(), by_seat) - circle_.begin();
    List list;
    list.reserve(circle_.size());
    for (std::size_t i = 0; i < circle_.size(); ++i) list.emplace_back(circle_[(lowest + i) % circle_.size()].*field);
    return list;
  }

  Integer coins_of(const Integer& seat, Budget& budget) const {
    budget.charge(circle_.size());
    for (const Player& player : circle_) {
      if (player.seat == seat) return player.coins;
    }
    return 0;
  }

  Instance start_;
  Reservation room_;
  std::uint64_t elapsed_ = 0;
  /// Those still in, in playing order: the first is about to pass.
  std::deque<Player> circle_;
  int passes_ = 1;
};

class PennyPassing final : public Process {
 public:
  void check(const List& parameters) const override {
    require_at_least(1, parameters[0].integer(), "the number of players in `pennies`");
  }

  std::unique_ptr<Simulator> start(const Instance& instance, Budget& budget) const override {
    return std::make_unique<PennyCircle>(instance, charge_list(instance.parameters[0].integer(), budget));
  }

  bool is_about_the_end(Attribute attribute) const override { return attribute == Attribute::winner; }
  bool counts_steps() const override { return true; }
};

}  // namespace

std::unique_ptr<Process> penny_passing() { return std::make_unique<PennyPassing>(); }

}  // namespace assay::oracles
