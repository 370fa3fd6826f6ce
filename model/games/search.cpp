// Depth-first search with a memo. It needs nothing of the rules but their options, so it answers wherever a dense table
// cannot, and it finds the loops and errors that a table only steps around. Cut-offs would be quicker, but would make
// an error depend on the order of the moves. A position costs a hash look-up for each option, and some 30 bytes plus
// its key.
#include <assay/core/assert.hpp>
#include <assay/core/text.hpp>
#include <assay/model/dense/dense_tables.hpp>
#include <assay/model/games/search.hpp>
#include <assay/model/games/tuning.hpp>
#include <assay/model/values/conversion.hpp>
#include <assay/model/values/functions.hpp>

#include <algorithm>

namespace assay::model {
namespace {

constexpr std::uint32_t on_path = Memo::unsolved - 1;
/// Set on an option's id if the next id is another summand of the same option.
constexpr std::uint32_t more_summands = 1U << 31;

template <class Element>
std::uint64_t bytes_of(const std::vector<Element>& elements) {
  return elements.capacity() * sizeof(Element);
}

[[noreturn]] void refuse_endless_question() {
  throw LimitReached("a game's rules ask for a value that depends on those very rules: past every depth limit");
}

}  // namespace

Search::Search(Games& games, ValueKind value_kind, bool is_outermost)
    : games_(games),
      heap_(games.heap_),
      value_kind_(value_kind),
      memo_(games.memo(value_kind)),
      entries_at_start_(memo_.size()),
      estimator_(heap_.budget()),
      is_outermost_(is_outermost) {}

Search::~Search() {
  for (const Visit& visit : path_) memo_.value(visit.id) = Memo::unsolved;
  const bool littered =
      path_.size() + waiting_.size() > most_unsolved_kept && memo_.size() - entries_at_start_ > memo_.size() / 4;
  if (littered && is_outermost_) memo_.drop_unsolved();
}

std::uint32_t Search::solve(std::span<const Word> components) {
  const Memo::Id root = enter(components);
  if (memo_.value(root) == on_path) refuse_endless_question();
  if (memo_.value(root) != Memo::unsolved) return memo_.value(root);
  if (components.size() == 1 && games_.tables_->is_candidate(components[0], value_kind_)) table_root_ = components[0];
  if (components.size() == 1) {
    games_.machine_.paths->used("search", &components[0].cell().rules->span);
  } else {
    games_.machine_.paths->used("search", nullptr, "of whole sums, for remoteness or misère play");
  }
  estimator_.note_root(memo_.last_weight());
  expand({memo_.last_weight(), root});
  while (!path_.empty()) {
    const Visit visit = path_.back();
    if (waiting_.size() > visit.first_waiting) {
      const Waiting next = waiting_.back();
      waiting_.pop_back();
      if (memo_.value(next.id) != Memo::unsolved) continue;
      if (table_root_) {
        if (const std::optional<std::uint32_t> value = games_.table_value(*table_root_, value_kind_, true))
          return *value;
      }
      expand(next);
      continue;
    }
    memo_.value(visit.id) = combine(std::span(options_).subspan(visit.first_option));
    estimator_.note_solved(visit.weight);
    options_.resize(visit.first_option);
    path_.pop_back();
  }
  ASSAY_ASSERT(options_.empty() && waiting_.empty() && memo_.value(root) < on_path);
  return memo_.value(root);
}

Memo::Id Search::enter(std::span<const Word> components) {
  if (components.size() <= 1) return memo_.enter(components, heap_);
  return memo_.enter(games_.live_components(components).items(), heap_);
}

void Search::expand(Waiting position) {
  const Memo::Id id = position.id;
  const Word components = components_at(id);
  ++expanded_;
  if (components.items().size() == 1) {
    if (const std::optional<std::uint32_t> value = known_value(components.items()[0])) {
      memo_.value(id) = *value;
      return;
    }
  }
  const std::uint64_t spent_before = heap_.budget().spent();
  heap_.charge(expansion_work);
  check_limits();
  if (path_.size() > shortest_checked_descent && path_.size() == estimator_.length_to_check()) {
    estimator_.check_descent(components_at(path_.front().id), components, heap_);
  }
  const std::size_t first_waiting = waiting_.size();
  path_.push_back({id, position.weight, options_.size(), first_waiting});
  memo_.value(id) = on_path;
  games_.for_each_option(components.items(), [&](std::span<const Word> option) { add_option(option); });
  heap_.charge(4 * (waiting_.size() - first_waiting));
  std::ranges::sort(std::span(waiting_).subspan(first_waiting), [](const Waiting& left, const Waiting& right) {
    return left.weight != right.weight ? left.weight > right.weight : left.id < right.id;
  });
  if (components.items().size() == 1) {
    games_.tables_->reward(components.items()[0], value_kind_, heap_.budget().spent() - spent_before);
  }
}

std::optional<std::uint32_t> Search::known_value(const Word& instance) {
  if (!instance.cell().rules->system) return games_.table_value(instance, value_kind_, !table_root_);
  const std::uint64_t value = to_count(games_.builtin_value(instance, value_kind_));
  if (value < greatest_game_value / 2) return static_cast<std::uint32_t>(value);
  throw LimitReached("a move leads to " + shown(instance) + ", whose value is past the limit of " +
                     grouped(greatest_game_value / 2) + " for the options of a game");
}

void Search::add_option(std::span<const Word> components) {
  if (value_kind_ != ValueKind::grundy || components.empty()) return add_entry(enter(components), 0);
  for (const Word& component : components) {
    add_entry(memo_.enter({&component, 1}, heap_), &component == &components.back() ? 0 : more_summands);
  }
}

void Search::add_entry(Memo::Id id, std::uint32_t flag) {
  if (memo_.value(id) == on_path) refuse_loop(id);
  if (memo_.value(id) == Memo::unsolved) waiting_.push_back({memo_.last_weight(), id});
  options_.push_back(id | flag);
  if (options_.size() % options_between_checks == 0) check_limits();
}

std::uint32_t Search::combine(std::span<const std::uint32_t> options) {
  if (options.empty()) return terminal_value(value_kind_);
  if (!is_remoteness(value_kind_)) return mex(options);
  std::uint32_t best = 0;
  for (const Memo::Id id : options) best = std::max(best, preference(memo_.value(id)));
  const std::uint32_t remoteness = preferred_remoteness(best) + 1;
  if (remoteness < greatest_game_value) return remoteness;
  throw LimitReached("a remoteness is past the limit of " + grouped(greatest_game_value));
}

std::uint32_t Search::mex(std::span<const std::uint32_t> options) {
  seen_.assign(options.size() + 1, false);
  std::uint32_t nim_sum = 0;
  for (const std::uint32_t option : options) {
    nim_sum ^= memo_.value(option & ~more_summands);
    if ((option & more_summands) != 0) continue;
    if (nim_sum < seen_.size()) seen_[nim_sum] = true;
    nim_sum = 0;
  }
  return static_cast<std::uint32_t>(std::find(seen_.begin(), seen_.end(), false) - seen_.begin());
}

void Search::check_limits() {
  heap_.budget().require_memory(games_.bytes() + bytes_of(path_) + bytes_of(options_) + bytes_of(waiting_));
  const std::uint64_t entered = memo_.size() - entries_at_start_;
  estimator_.check_work(entered - std::min(entered, expanded_));
  estimator_.check_length(path_.size());
}

void Search::refuse_loop(Memo::Id id) {
  constexpr std::size_t shown_at_each_end = 5;
  const auto start = std::ranges::find(path_, id, &Visit::id);
  if (start == path_.end()) refuse_endless_question();
  const std::span<const Visit> loop(start, path_.end());
  std::vector<std::string> steps;
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const bool near_an_end = i < shown_at_each_end || i + shown_at_each_end >= loop.size();
    if (near_an_end) steps.push_back(shown_position(loop[i].id));
    if (!near_an_end && i == shown_at_each_end) steps.emplace_back("...");
  }
  steps.push_back(shown_position(id));
  throw NoValue("play from " + shown_position(path_.front().id) + " can run into a loop: " + joined(steps, " -> "));
}

Word Search::components_at(Memo::Id id) { return memo_.components(id, games_.machine_.program, heap_); }

std::string Search::shown_position(Memo::Id id) {
  return shown(make_position(components_at(id).items(), false, heap_));
}

}  // namespace assay::model
