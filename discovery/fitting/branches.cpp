// Sequential covering, which learns a decision list: rules are taken one at a time, each from the rows that the earlier
// ones left. No one order of the pieces always gives the shortest list, so several are tried, at the cost of a rule
// search for each rule of each.
#include <assay/core/assert.hpp>
#include <assay/discovery/fitting/branches.hpp>
#include <assay/discovery/fitting/rule.hpp>

#include <algorithm>
#include <map>

namespace assay::discovery {
namespace {

struct Branch {
  std::vector<Test> tests;
  std::size_t piece = 0;
};

/// The last has no tests.
using Branches = std::vector<Branch>;

struct Strategy {
  /// The piece that gets no rule, and so is left for the end.
  std::optional<std::size_t> last;
  /// Whether a rule is measured by the share of its piece's rows that it takes, or by their number.
  bool by_share = false;
};

class BranchSearch {
 public:
  BranchSearch(const std::vector<Piece>& pieces, const Table& table, const std::vector<Quantity>& quantities,
               const Effort& effort, Budget& budget)
      : pieces_(pieces),
        rows_(table.all_rows()),
        columns_(table, quantities, budget),
        effort_(effort),
        budget_(budget) {}

  Formula run() {
    std::vector<Strategy> strategies{{std::nullopt, true}, {std::nullopt, false}};
    if (pieces_.size() == 2) strategies = {{0}, {1}, {std::nullopt, true}};
    std::optional<std::pair<std::size_t, std::size_t>> best_rank;
    Formula best;
    for (const Strategy& strategy : strategies) {
      Branches branches = grow(strategy);
      const std::size_t misses = count_misses(branches);
      if (misses == 0) {
        prune(branches);
        most_rules_ = std::min(most_rules_, branches.size());
      }
      Formula formula = formula_of(branches);
      const std::pair rank(misses, formula.length());
      if (best_rank && *best_rank <= rank) continue;
      best_rank = rank;
      best = std::move(formula);
    }
    return best;
  }

 private:
  /// Stops short of the limit, so that there is something to show.
  bool has_work_left() const { return budget_.spent() < budget_.limits().work / 4 * 3; }

  Split split_for(std::size_t piece, const Rows& rows) const {
    Split split;
    for (const std::uint32_t row : rows) (pieces_[piece].is_right[row] ? split.wanted : split.unwanted).push_back(row);
    return split;
  }

  /// Strategies often meet the same rows.
  const Rule& rule_for(std::size_t piece, const Rows& rows) {
    const auto [entry, is_new] = known_rules_.try_emplace({piece, rows});
    if (is_new) entry->second = best_rule(columns_, split_for(piece, rows), effort_, budget_);
    return entry->second;
  }

  std::optional<Branch> next_branch(const Rows& rows, const Strategy& strategy) {
    std::optional<Branch> best;
    double best_score = 0;
    for (std::size_t piece = 0; piece < pieces_.size() && has_work_left(); ++piece) {
      const std::size_t wanted = split_for(piece, rows).wanted.size();
      if (piece == strategy.last || wanted == 0) continue;
      const Rule& rule = rule_for(piece, rows);
      const double score = rule.merit / (strategy.by_share ? static_cast<double>(wanted) : 1);
      if (score <= best_score) continue;
      best_score = score;
      best = {rule.tests, piece};
    }
    return best;
  }

  std::size_t commonest_piece(const Rows& rows) const {
    std::vector<std::size_t> counts;
    for (std::size_t piece = 0; piece < pieces_.size(); ++piece) counts.push_back(split_for(piece, rows).wanted.size());
    return std::ranges::max_element(counts) - counts.begin();
  }

  Branches grow(const Strategy& strategy) {
    Branches branches;
    Rows rows = rows_;
    while (branches.size() < most_rules_ && !split_for(commonest_piece(rows), rows).unwanted.empty()) {
      const std::optional<Branch> branch = next_branch(rows, strategy);
      if (!branch) break;
      std::erase_if(rows, [&](std::uint32_t row) { return takes(*branch, row); });
      branches.push_back(*branch);
    }
    branches.push_back({{}, commonest_piece(rows)});
    return branches;
  }

  bool takes(const Branch& branch, std::uint32_t row) const {
    return std::ranges::all_of(branch.tests, [&](const Test& test) { return columns_.passes(test, row); });
  }

  bool is_wrong(const Branches& branches, std::uint32_t row) const {
    const auto branch = std::ranges::find_if(branches, [&](const Branch& each) { return takes(each, row); });
    return !pieces_[branch->piece].is_right[row];
  }

  std::size_t count_misses(const Branches& branches) const {
    return std::ranges::count_if(rows_, [&](std::uint32_t row) { return is_wrong(branches, row); });
  }

  /// Drops each rule, and then each test, that later rules have made needless.
  void prune(Branches& branches) const {
    const auto keep_if_right = [&](const Branches& shorter) {
      budget_.poll();
      if (std::ranges::none_of(rows_, [&](std::uint32_t row) { return is_wrong(shorter, row); })) branches = shorter;
    };
    for (std::size_t i = branches.size() - 1; i-- > 0;) {
      Branches shorter = branches;
      shorter.erase(shorter.begin() + i);
      keep_if_right(shorter);
    }
    for (std::size_t i = 0; i < branches.size(); ++i) {
      for (std::size_t test = branches[i].tests.size(); test-- > 0;) {
        Branches shorter = branches;
        shorter[i].tests.erase(shorter[i].tests.begin() + test);
        keep_if_right(shorter);
      }
    }
  }

  Formula formula_of(const Branches& branches) const {
    Formula formula = pieces_[branches.back().piece].formula;
    for (auto branch = branches.rbegin() + 1; branch != branches.rend(); ++branch) {
      std::vector<Test> tests = branch->tests;
      std::ranges::stable_sort(
          tests, {}, [](const Test& test) { return std::pair(test.column, test.link != Link::greater_equal); });
      std::vector<Formula> conditions;
      conditions.reserve(tests.size());
      for (const Test& test : tests) conditions.push_back(columns_.formula(test));
      formula = conditional(all_of(conditions), pieces_[branch->piece].formula, formula);
    }
    return factored(formula);
  }

  const std::vector<Piece>& pieces_;
  Rows rows_;
  Columns columns_;
  const Effort& effort_;
  Budget& budget_;
  std::size_t most_rules_ = effort_.rules;
  std::map<std::pair<std::size_t, Rows>, Rule> known_rules_;
};

}  // namespace

std::vector<Piece> pieces_of(const Table& table, const std::vector<Formula>& formulas) {
  std::vector<Piece> pieces;
  for (const Formula& formula : formulas) {
    Piece& piece = pieces.emplace_back(Piece{formula, std::vector<bool>(table.size(), true)});
    for (const std::uint32_t row : table.misses(formula)) piece.is_right[row] = false;
  }
  return pieces;
}

Formula branch_between(const std::vector<Piece>& pieces, const Table& table, const std::vector<Quantity>& quantities,
                       const Effort& effort, Budget& budget) {
  ASSAY_ASSERT(!pieces.empty());
  for (const Piece& piece : pieces) {
    if (std::ranges::count(piece.is_right, false) == 0) return piece.formula;
  }
  return BranchSearch(pieces, table, quantities, effort, budget).run();
}

}  // namespace assay::discovery
