#include <assay/model/systems/nim_moves.hpp>
#include <assay/model/systems/nim_search.hpp>
#include <assay/model/systems/tuning.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

#include <numeric>
#include <string>
#include <utility>

namespace assay::model {
namespace {

/// The non-empty piles as pairs of a height and how many piles have it, by increasing height.
using PileRuns = std::u32string;

void append_run(PileRuns& runs, char32_t height, std::size_t count) {
  if (height == 0 || count == 0) return;
  if (runs.empty() || runs[runs.size() - 2] != height) {
    runs.push_back(height);
    runs.push_back(0);
  }
  runs.back() += count;
}

PileRuns runs_of(std::span<const std::int64_t> piles) {
  PileRuns runs;
  for (const std::int64_t pile : piles) append_run(runs, pile, 1);
  return runs;
}

/// Bounds the sorted positions below `runs`: cut the piles into blocks, and let each block range up to its greatest.
double positions_below(const PileRuns& runs) {
  std::vector<double> least = {1};
  for (std::size_t end = 0; end < runs.size() / 2; ++end) {
    double best = out_of_reach.work;
    double piles = 0;
    for (std::size_t begin = end + 1; begin-- > 0;) {
      piles += runs[2 * begin + 1];
      best = std::min(best, least[begin] * count_multisets(runs[2 * end] + 1.0, piles));
    }
    least.push_back(best);
  }
  return least.back();
}

/// The k greatest piles all fall together, except for one stone each time that one of the others is lowered instead.
double positions_near_diagonal(std::span<const std::int64_t> piles, std::size_t k, double longest) {
  const std::span<const std::int64_t> others = piles.first(piles.size() - k);
  const double stones = std::accumulate(others.begin(), others.end(), 0.0);
  return positions_below(runs_of(others)) * (longest + 1) * count_multisets(k, stones);
}

/// The reachable positions, numbered by their distance from the start, so that each move leads to a higher number.
struct MoveGraph {
  std::vector<std::size_t> first_move = {0};
  std::vector<std::uint32_t> targets;
};

class Explorer {
 public:
  Explorer(std::size_t k, const Budget& budget) : k_(k), budget_(budget) {}

  /// Every move takes k stones, so positions at different distances differ, and one layer is all there is to search.
  MoveGraph explore(PileRuns start) {
    next_layer_.push_back(std::move(start));
    while (!next_layer_.empty()) {
      const std::vector<PileRuns> layer = std::exchange(next_layer_, {});
      numbers_.clear();
      for (const PileRuns& position : layer) add_moves(position);
    }
    return std::move(graph_);
  }

 private:
  void add_moves(const PileRuns& position) {
    sizes_.clear();
    for (std::size_t i = 1; i < position.size(); i += 2) sizes_.push_back(position[i]);
    for (bool more = choices_.start(sizes_, k_); more; more = choices_.next()) {
      if (graph_.targets.size() % moves_between_polls == 0) budget_.poll();
      option_.clear();
      for (std::size_t group = 0; group < sizes_.size(); ++group) {
        append_run(option_, position[2 * group] - 1, choices_.taken(group));
        append_run(option_, position[2 * group], sizes_[group] - choices_.taken(group));
      }
      const auto [entry, is_new] = numbers_.try_emplace(option_, positions_);
      if (is_new) {
        next_layer_.push_back(option_);
        ++positions_;
      }
      graph_.targets.push_back(entry->second);
    }
    graph_.first_move.push_back(graph_.targets.size());
  }

  std::size_t k_;
  const Budget& budget_;
  MoveGraph graph_;
  std::uint32_t positions_ = 1;
  std::vector<PileRuns> next_layer_;
  boost::unordered_flat_map<PileRuns, std::uint32_t, std::hash<PileRuns>> numbers_;
  GroupChoices choices_;
  std::vector<std::size_t> sizes_;
  PileRuns option_;
};

std::uint32_t remoteness_from(std::span<const std::uint32_t> options) {
  std::uint32_t best = options[0];
  for (const std::uint32_t option : options) {
    const bool wins = option % 2 == 0;
    if (best % 2 == 0 ? wins && option < best : wins || option > best) best = option;
  }
  return best + 1;
}

std::uint32_t least_missing_from(std::span<std::uint32_t> options) {
  std::sort(options.begin(), options.end());
  std::uint32_t missing = 0;
  for (const std::uint32_t option : options) missing += option == missing ? 1 : 0;
  return missing;
}

}  // namespace

Cost nim_search_cost(std::span<const std::int64_t> piles, std::size_t k) {
  constexpr double most_positions = std::numeric_limits<std::uint32_t>::max();
  if (piles.back() >= most_positions) return out_of_reach;
  const PileRuns runs = runs_of(piles);
  if (runs.size() / 2 > most_searched_heights) return out_of_reach;
  const double n = piles.size();
  const double top = piles.back();
  const double longest = nim_longest_game(piles, k);
  const double below = positions_below(runs);
  // Only every k-th total is reached.
  const double positions = std::min(below / k + longest + 1, positions_near_diagonal(piles, k, longest));
  if (positions >= most_positions) return out_of_reach;
  const double groups = std::min(n, top);
  const double options = std::min(count_multisets(n - k + 1, k), count_multisets(groups, std::min<double>(k, n - k)));
  const double moves = std::min(positions * options, count_multisets(top + 1, n - k) * count_multisets(top, k));
  const double widest_layer = std::min(positions, 8 * positions / (longest + 1));
  return {n + moves * (work_of_searched_move + groups),
          8 * moves + 20 * positions + widest_layer * (200 + 24 * groups)};
}

std::int64_t nim_search(std::span<const std::int64_t> piles, const NimQuestion& question, const Budget& budget) {
  const MoveGraph graph = Explorer(question.k, budget).explore(runs_of(piles));
  std::vector<std::uint32_t> values(graph.first_move.size() - 1);
  std::vector<std::uint32_t> options;
  for (std::size_t position = values.size(); position-- > 0;) {
    options.clear();
    for (std::size_t move = graph.first_move[position]; move < graph.first_move[position + 1]; ++move) {
      options.push_back(values[graph.targets[move]]);
    }
    if (options.empty()) {
      values[position] = question.misere ? 1 : 0;
    } else {
      values[position] = question.value == NimValue::grundy ? least_missing_from(options) : remoteness_from(options);
    }
  }
  return values[0];
}

}  // namespace assay::model
