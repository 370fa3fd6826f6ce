// Picks the way to a position's value. A table that the limits allow to be kept whole serves many cases, so a look-up
// in it has a small flat charge. Past that a position pays in full, for a stream of slabs or for a search.
#include <assay/core/errors.hpp>
#include <assay/model/systems/nim_formulas.hpp>
#include <assay/model/systems/nim_moves.hpp>
#include <assay/model/systems/nim_search.hpp>
#include <assay/model/systems/nim_tables.hpp>
#include <assay/model/systems/slow_nim.hpp>
#include <assay/model/systems/tuning.hpp>
#include <assay/model/values/path_log.hpp>

#include <array>
#include <cmath>
#include <utility>

namespace assay::model {
namespace {

/// No table or search reaches a higher pile, and sums of lower ones fit a word.
constexpr std::int64_t highest_tabled_pile = std::int64_t{1} << 32;

[[noreturn]] void refuse_position() {
  throw LimitReached("this position of slow NIM needs a table past any work limit and any memory limit");
}

template <class Number>
std::span<const Number> without_empty_piles(std::span<const Number> piles) {
  return {std::find_if(piles.begin(), piles.end(), [](const Number& pile) { return pile != 0; }), piles.end()};
}

/// The greatest pile up to which a table can be kept whole; -1 if not even its first slab can.
std::int64_t highest_kept_slab(std::size_t piles, const NimQuestion& question, const Limits& limits) {
  // A claim may range over every n and k. With these shares all its tables together take a bounded multiple of one.
  const double share = std::min(1.0, std::pow(6.0 / static_cast<double>(piles), 3));
  const auto fits = [&](std::int64_t top) {
    const std::optional<NimShape> shape = NimShape::reaching(piles, question, top);
    return shape && work_to_keep(*shape, top) <= share * table_work_allowed(limits) &&
           shape->cost(0, top).memory <= limits.memory / 4.0;
  };
  std::int64_t highest = -1;
  for (std::int64_t step = 1 << 15; step > 0; step /= 2) highest += fits(highest + step) ? step : 0;
  return highest;
}

}  // namespace

struct SlowNim::Reader {
  /// What this engine knows of one table, so that a look-up takes no lock.
  struct View {
    std::int64_t highest_kept = -1;
    std::vector<SharedSlab> slabs;
  };
  using ViewKey = std::pair<std::size_t, NimQuestion>;

  std::int64_t value(std::span<const std::int64_t> piles, const NimQuestion& question, Budget& budget) {
    if (piles.size() < min_table_piles) {
      std::array<std::int64_t, min_table_piles> padded{};
      std::copy_backward(piles.begin(), piles.end(), padded.end());
      return value(padded, question, budget);
    }
    View* view = &view_of(piles.size(), question, budget.limits());
    std::span<const std::int64_t> position = piles;
    if (position.back() > view->highest_kept) {
      reduce(piles, question.k);
      position = reduced;
      view = &view_of(position.size(), question, budget.limits());
    }
    if (position.back() < std::ssize(view->slabs)) return view->slabs[position.back()]->value(position);
    if (position.back() > view->highest_kept) return pay_in_full(piles, question, budget);
    if (const SharedSlab slab = slab_of_sweep(piles, question)) {
      note(nim_stream_path);
      return slab->value(piles);
    }
    return grow_or_search(*view, position, question, budget);
  }

  View& view_of(std::size_t piles, const NimQuestion& question, const Limits& limits) {
    if (limits.work != viewed_limits.work || limits.memory != viewed_limits.memory ||
        tables->generation() != viewed_generation) {
      views.clear();
      last_view = views.end();
      viewed_limits = limits;
      viewed_generation = tables->generation();
    }
    const ViewKey key = {piles, question};
    if (last_view != views.end() && last_view->first == key) return last_view->second;
    last_view = views.find(key);
    if (last_view == views.end())
      last_view = views.emplace(key, View{highest_kept_slab(piles, question, limits)}).first;
    return last_view->second;
  }

  /// The same game on less: empty piles take no part, and a pile is never lowered more often than there are moves.
  void reduce(std::span<const std::int64_t> piles, std::size_t k) {
    const std::int64_t longest = nim_longest_game(piles, k);
    const std::span<const std::int64_t> filled = without_empty_piles(piles);
    reduced.assign(filled.size() < min_table_piles ? min_table_piles - filled.size() : 0, 0);
    for (const std::int64_t pile : filled) reduced.push_back(std::min(pile, longest));
  }

  /// The charge is settled, so the choice may follow what is cached.
  std::int64_t grow_or_search(View& view, std::span<const std::int64_t> piles, const NimQuestion& question,
                              const Budget& budget) {
    const std::int64_t top = piles.back();
    const NimShape shape = *NimShape::reaching(piles.size(), question, top);
    const Cost search = nim_search_cost(piles, question.k);
    if (search.memory <= budget.limits().memory && tables->prefers_search(shape, top, search.work + work_of_planning)) {
      note(nim_search_path);
      return nim_search(piles, question, budget);
    }
    note(nim_table_path);
    for (SharedSlab& slab : tables->slabs(shape, std::ssize(view.slabs), top, NimTables::Use::keep, budget)) {
      view.slabs.push_back(std::move(slab));
    }
    return view.slabs[top]->value(piles);
  }

  std::int64_t pay_in_full(std::span<const std::int64_t> piles, const NimQuestion& question, Budget& budget) {
    budget.charge(work_of_planning);
    const std::int64_t top = reduced.back();
    const std::optional<NimShape> shape = NimShape::reaching(reduced.size(), question, top);
    const Cost stream = shape ? shape->cost(top - 1, top) : out_of_reach;
    const Cost search = nim_search_cost(reduced, question.k);
    const auto rank = [&](const Cost& cost) { return std::pair(cost.memory > budget.limits().memory, cost.work); };
    const bool searches = rank(search) <= rank(stream);
    const Cost& cost = searches ? search : stream;
    if (cost.work >= out_of_reach.work) refuse_position();
    budget.require_work(saturated(cost.work));
    budget.require_memory(saturated(cost.memory));
    budget.charge(saturated(cost.work));
    note(searches ? nim_search_path : nim_stream_path);
    if (paths != nullptr)
      paths->refused(nim_table_path, nullptr, "it would not fit the work limit or a quarter of --memory");
    if (const SharedSlab slab = slab_of_sweep(piles, question)) return slab->value(piles);
    if (searches) return nim_search(reduced, question, budget);
    return tables->slabs(*shape, top, top, NimTables::Use::stream, budget)[0]->value(reduced);
  }

  /// A sweep that streams past may hold the position as it was asked.
  SharedSlab slab_of_sweep(std::span<const std::int64_t> piles, const NimQuestion& question) const {
    const std::optional<NimShape> shape = NimShape::reaching(piles.size(), question, piles.back());
    return shape ? tables->passing_slab(*shape, piles.back()) : nullptr;
  }

  /// Most values come the same way as the one before.
  void note(const char* path) {
    if (paths == nullptr || std::exchange(last_path, path) == path) return;
    paths->used(path);
    if (path != nim_formula_path)
      paths->put_off(nim_formula_path, nullptr,
                     route == Route::table ? "the route is `table`, as it is for exhaustive cases"
                                           : "none is known for this attribute, number of piles and k");
  }

  Route route = Route::automatic;
  PathLog* paths = nullptr;
  const char* last_path = nullptr;
  std::shared_ptr<NimTables> tables;
  std::map<ViewKey, View> views;
  std::map<ViewKey, View>::iterator last_view = views.end();
  Limits viewed_limits;
  std::uint64_t viewed_generation = 0;
  std::vector<std::int64_t> reduced;
};

SlowNim::SlowNim(Route route, std::shared_ptr<NimTables> tables) : SlowNim(route, std::move(tables), nullptr) {}

SlowNim::SlowNim(Route route, std::shared_ptr<NimTables> tables, PathLog* paths)
    : route_(route), reader_(std::make_unique<Reader>()) {
  reader_->route = route;
  reader_->paths = paths;
  reader_->tables = std::move(tables);
}
SlowNim::SlowNim(SlowNim&& other) noexcept = default;
SlowNim& SlowNim::operator=(SlowNim&& other) noexcept = default;
SlowNim::~SlowNim() = default;

Integer SlowNim::value(std::span<const Integer> piles, const NimQuestion& question, Budget& budget) {
  budget.charge(8 * linear_work(piles));
  if (nim_is_terminal(piles, question.k)) return question.misere ? 1 : 0;
  const std::span<const Integer> filled = without_empty_piles(piles);
  if (route_ != Route::table && nim_has_formula(filled.size(), question)) {
    reader_->note(nim_formula_path);
    return nim_by_formula(filled, question);
  }
  const Integer longest = nim_longest_game(piles, question.k);
  if (std::min(piles.back(), longest) > highest_tabled_pile) refuse_position();
  std::vector<std::int64_t> words;
  words.reserve(piles.size());
  for (const Integer& pile : piles) words.push_back(*std::min(pile, longest).to_int64());
  return reader_->value(words, question, budget);
}

std::int64_t SlowNim::value(std::span<const std::int64_t> piles, const NimQuestion& question, Budget& budget) {
  budget.charge(2 + piles.size());
  if (nim_is_terminal(piles, question.k)) return question.misere ? 1 : 0;
  if (route_ != Route::table) {
    const std::span<const std::int64_t> filled = without_empty_piles(piles);
    if (nim_has_formula(filled.size(), question)) {
      reader_->note(nim_formula_path);
      return nim_by_formula(filled, question);
    }
  }
  return reader_->value(piles, question, budget);
}

}  // namespace assay::model
