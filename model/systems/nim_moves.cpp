#include <assay/core/errors.hpp>
#include <assay/model/systems/nim_moves.hpp>
#include <assay/model/systems/slow_nim.hpp>
#include <assay/model/values/cost.hpp>

namespace assay::model {
namespace {

bool is_even_pile(const Integer& pile) { return !pile.is_odd(); }
bool is_even_pile(std::int64_t pile) { return (pile & 1) == 0; }

/// The rule keeps the smallest even piles and then the largest odd ones. So it lowers the smallest odd piles, and then
/// the largest even ones.
template <class Number>
void lower_by_gm_rule(std::span<Number> piles, std::size_t k) {
  if (nim_is_terminal<Number>(piles, k)) throw NoValue("a terminal position has no `.gm_move`");
  const std::size_t evens = std::count_if(piles.begin(), piles.end(), [](const Number& x) { return is_even_pile(x); });
  std::size_t evens_to_keep = std::min(evens, piles.size() - k);
  std::size_t odds_to_lower = k - (evens - evens_to_keep);
  for (Number& pile : piles) {
    const bool even = is_even_pile(pile);
    if (even && evens_to_keep > 0) {
      --evens_to_keep;
    } else if (even) {
      --pile;
    } else if (odds_to_lower > 0) {
      --odds_to_lower;
      --pile;
    }
  }
  std::sort(piles.begin(), piles.end());
}

}  // namespace

std::vector<Integer> nim_gm_move(std::span<const Integer> piles, std::size_t k, Budget& budget) {
  budget.charge(3 * linear_work(piles));
  std::vector<Integer> moved(piles.begin(), piles.end());
  lower_by_gm_rule<Integer>(moved, k);
  return moved;
}

void nim_gm_move(std::span<std::int64_t> piles, std::size_t k) { lower_by_gm_rule(piles, k); }

std::vector<std::vector<Integer>> nim_options(std::span<const Integer> piles, std::size_t k, Budget& budget) {
  const std::uint64_t work = linear_work(piles);
  budget.charge(work);
  std::vector<std::size_t> starts;
  std::vector<std::size_t> sizes;
  for (std::size_t i = 0; i < piles.size(); ++i) {
    if (piles[i] == 0) continue;
    if (i == 0 || piles[i] != piles[i - 1]) {
      starts.push_back(i);
      sizes.push_back(0);
    }
    ++sizes.back();
  }

  // Counting comes first, so that too many options are refused before any is built.
  GroupChoices choices;
  std::uint64_t count = 0;
  for (bool more = choices.start(sizes, k); more; more = choices.next()) {
    Budget::require_list_length(++count);
    budget.require_memory(count * work * 32);
    budget.require_work(count * work);
  }
  budget.charge(count * work);

  std::vector<std::vector<Integer>> options;
  for (bool more = choices.start(sizes, k); more; more = choices.next()) {
    std::vector<Integer>& option = options.emplace_back(piles.begin(), piles.end());
    for (std::size_t group = 0; group < sizes.size(); ++group) {
      for (std::size_t i = 0; i < choices.taken(group); ++i) --option[starts[group] + i];
    }
  }
  return options;
}

}  // namespace assay::model
