// With p players a round is "everyone gains 1, the richest loses p + 1". Leave out the gains, and the payers are the
// entries of { stack - (p + 1) j : j >= 0 } from the top down: the state follows from how far that water level fell.
#include <assay/model/systems/tokens.hpp>
#include <assay/model/values/cost.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace assay::model {
namespace {

/// The last round is the first in which the richest has at most p tokens. All stacks are then within p of each other,
/// so the level is at most p above the least starting stack. From there, lowering it by p + 1 takes p rounds and costs
/// the richest one token. That leaves p + 1 levels to try, `offset` above the least stack.
///
/// `residues[r]` counts the stacks that are r above the least, modulo p + 1. Returns the rounds from the highest of
/// these levels to the last round, if there the richest has `excess` + `offset` + (rounds since) more than p.
std::int64_t rounds_to_last_payer(std::span<const std::uint32_t> residues, std::int64_t excess) {
  const std::int64_t players = std::ssize(residues) - 1;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  std::int64_t rounds = 0;
  for (std::int64_t offset = players; offset >= 0; --offset) {
    least = std::min(least, rounds + players * std::max<std::int64_t>(0, excess + offset + rounds));
    rounds += residues[offset];
  }
  return least;
}

/// A stack as layer * (p + 1) + height. The entries of one layer are paid from the highest down.
struct LayeredStack {
  Integer layer;
  Integer height;
  std::size_t player = 0;
};

/// The stacks after `t` rounds, if the game lasts so long.
std::vector<Integer> drain(std::span<const Integer> stacks, const Integer& t, Budget& budget) {
  if (t == 0) return {stacks.begin(), stacks.end()};
  budget.charge((8 + std::bit_width(stacks.size())) * linear_work(stacks));
  budget.require_memory(stacks.size() * (3 * sizeof(Integer) + 16 * t.words()));
  const Integer loss = stacks.size() + 1;
  std::vector<LayeredStack> order;
  order.reserve(stacks.size());
  for (const Integer& stack : stacks) order.push_back({stack / loss, stack % loss, order.size()});
  std::sort(order.begin(), order.end(), [](const auto& left, const auto& right) { return left.layer > right.layer; });

  // One more player pays each time that the level comes down to his layer.
  std::size_t payers = 1;
  Integer left = t;
  for (; payers < order.size(); ++payers) {
    const Integer rounds = (order[payers - 1].layer - order[payers].layer) * payers;
    if (rounds > left) break;
    left -= rounds;
  }
  const Integer layer = order[payers - 1].layer - left / payers;
  const Integer paid_in_layer = left % payers;
  std::sort(order.begin(), order.begin() + payers, [](const auto& first, const auto& second) {
    return first.height != second.height ? first.height > second.height : first.player < second.player;
  });

  std::vector<Integer> result(stacks.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Integer own_layer = i >= payers ? order[i].layer : i < paid_in_layer ? layer - 1 : layer;
    result[order[i].player] = own_layer * loss + order[i].height + t;
  }
  return result;
}

}  // namespace

Integer token_steps(std::span<const Integer> stacks, Budget& budget) {
  budget.charge(4 * linear_work(stacks));
  const Integer& least = *std::min_element(stacks.begin(), stacks.end());
  if (least <= 0) return 0;
  const Integer players = stacks.size();
  std::vector<std::uint32_t> residues(stacks.size() + 1);
  Integer rounds;
  for (const Integer& stack : stacks) {
    const Integer above = stack - least;
    rounds += above / (players + 1);
    ++residues[*(above % (players + 1)).to_int64()];
  }
  const Integer excess = least + rounds - players;
  if (excess <= 0) return rounds + rounds_to_last_payer(residues, *excess.to_int64()) + 1;
  return rounds + players * excess + rounds_to_last_payer(residues, 0) + 1;
}

std::optional<std::int64_t> token_steps(std::span<const std::int64_t> stacks, Budget& budget) {
  if (stacks.size() > max_word_players) return std::nullopt;
  if (*std::max_element(stacks.begin(), stacks.end()) > max_word_stack) return std::nullopt;
  budget.charge(2 * stacks.size());
  return token_steps(stacks);
}

std::int64_t token_steps(std::span<const std::int64_t> stacks) {
  std::int64_t least = stacks[0];
  for (const std::int64_t stack : stacks) least = std::min(least, stack);
  if (least <= 0) return 0;
  const std::uint32_t loss = stacks.size() + 1;
  std::array<std::uint32_t, max_word_players + 1> residues{};
  std::int64_t rounds = 0;
  for (const std::int64_t stack : stacks) {
    const std::uint32_t above = stack - least;
    rounds += above / loss;
    ++residues[above % loss];
  }
  return rounds + rounds_to_last_payer({residues.data(), loss}, least + rounds - std::ssize(stacks)) + 1;
}

std::vector<Integer> tokens_after(std::span<const Integer> stacks, const Integer& t, Budget& budget) {
  return drain(stacks, std::min(t, token_steps(stacks, budget)), budget);
}

std::vector<Integer> tokens_final(std::span<const Integer> stacks, Budget& budget) {
  return drain(stacks, token_steps(stacks, budget), budget);
}

std::size_t token_loser(std::span<const Integer> stacks, Budget& budget) {
  const std::vector<Integer> last = tokens_final(stacks, budget);
  return 1 + (std::find_if(last.begin(), last.end(), [](const Integer& stack) { return stack <= 0; }) - last.begin());
}

}  // namespace assay::model
