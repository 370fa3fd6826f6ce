// One depth-first search for the value of a position, on a stack of its own. It solves every position that can be
// reached, with no cut-off, so that no loop or error stays hidden behind a winning move.
#pragma once

#include <assay/model/games/estimator.hpp>
#include <assay/model/games/games.hpp>

namespace assay::model {

class Search {
 public:
  Search(Games& games, ValueKind value_kind, bool is_outermost);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  /// After a failure it leaves the memo fit for the next search.
  ~Search();

  std::uint32_t solve(std::span<const Word> components);

 private:
  /// A position on the path from the root, and where its parts of the two stacks begin.
  struct Visit {
    Memo::Id id = 0;
    std::uint32_t weight = 0;
    std::size_t first_option = 0;
    std::size_t first_waiting = 0;
  };
  struct Waiting {
    std::uint32_t weight = 0;
    Memo::Id id = 0;
  };

  Memo::Id enter(std::span<const Word> components);
  void expand(Waiting position);
  std::optional<std::uint32_t> known_value(const Word& instance);
  void add_option(std::span<const Word> components);
  void add_entry(Memo::Id id, std::uint32_t flag);
  std::uint32_t combine(std::span<const std::uint32_t> options);
  std::uint32_t mex(std::span<const std::uint32_t> options);
  void check_limits();
  [[noreturn]] void refuse_loop(Memo::Id id);
  Word components_at(Memo::Id id);
  std::string shown_position(Memo::Id id);

  Games& games_;
  Heap& heap_;
  ValueKind value_kind_;
  Memo& memo_;
  const std::size_t entries_at_start_;
  SearchEstimator estimator_;
  /// No other search or rule is under way, so nobody else holds ids.
  const bool is_outermost_;
  std::uint64_t expanded_ = 0;
  /// The root, if a table may come to hold it. Tables are then filled for it alone.
  std::optional<Word> table_root_;

  std::vector<Visit> path_;
  /// The options of the positions on the path, as ids; see `more_summands`.
  std::vector<std::uint32_t> options_;
  /// Those that were unsolved. The lightest is taken first, which keeps the path short in most games.
  std::vector<Waiting> waiting_;
  std::vector<bool> seen_;
};

}  // namespace assay::model
