// The textbook constructions: products, subsets and Moore's minimization. A projection may take exponentially many
// states.
#include <assay/core/errors.hpp>
#include <assay/proof/backends/automaton.hpp>
#include <assay/proof/backends/tuning.hpp>

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace assay::proof::digits {
namespace {

using Edge = Automaton::Edge;
using Edges = std::vector<Edge>;

/// Numbers keys in the order in which they first come.
template <class Key>
struct Numbering {
  Edge operator()(const Key& key) {
    const auto [entry, is_new] = numbers.try_emplace(key, static_cast<Edge>(keys.size()));
    if (is_new) keys.push_back(key);
    return entry->second;
  }

  boost::unordered_flat_map<Key, Edge> numbers;
  std::vector<Key> keys;
};

}  // namespace

class Automaton::Builder {
 public:
  explicit Builder(Budget& budget) : budget_(budget) {}

  void step(std::size_t size = 1) {
    budget_.charge(size);
    steps_ += size;
    if (steps_ > tuning::most_steps_of_a_construction) throw LimitReached("an automaton this large");
  }

  Edge branch(Track track, Edge zero, Edge one) {
    step();
    if (zero == one) return zero;
    const auto [entry, is_new] =
        index_.try_emplace({static_cast<Edge>(track), zero, one}, static_cast<Edge>(made.branches_.size()));
    if (is_new) made.branches_.push_back({track, zero, one});
    return entry->second;
  }

  void add_state(Edge root, bool accepts) {
    step();
    made.roots_.push_back(root);
    made.accepts_.push_back(accepts);
  }

  Automaton made;

 private:
  Budget& budget_;
  std::uint64_t steps_ = 0;
  boost::unordered_flat_map<std::array<Edge, 3>, Edge> index_;
};

Automaton Automaton::explore(const std::map<Track, std::int64_t>& weights,
                             const std::function<Key(Key, std::int64_t)>& next, const std::function<bool(Key)>& accepts,
                             Budget& budget) {
  Builder builder(budget);
  Numbering<Key> states;
  states({0, 0});
  const std::vector<std::pair<Track, std::int64_t>> tracks(weights.begin(), weights.end());
  for (std::size_t state = 0; state < states.keys.size(); ++state) {
    const Key key = states.keys[state];
    boost::unordered_flat_map<std::pair<std::size_t, std::int64_t>, Edge> done;
    const auto read = [&](const auto& self, std::size_t level, std::int64_t sum) -> Edge {
      if (level == tracks.size()) return ~states(next(key, sum));
      if (const auto known = done.find({level, sum}); known != done.end()) return known->second;
      const Edge zero = self(self, level + 1, sum);
      const Edge edge = builder.branch(tracks[level].first, zero, self(self, level + 1, sum + tracks[level].second));
      return done[{level, sum}] = edge;
    };
    builder.add_state(read(read, 0, 0), accepts(key));
  }
  return builder.made.minimized(budget);
}

Automaton Automaton::complement() const {
  Automaton other = *this;
  other.accepts_.flip();
  return other;
}

Automaton Automaton::intersection(const Automaton& other, Budget& budget) const {
  using Pair = std::pair<Edge, Edge>;
  constexpr Pair dead = {0, 0};
  Builder builder(budget);
  Numbering<Pair> states;
  states({~0, ~0});
  boost::unordered_flat_map<Pair, Edge> done;
  const auto read = [&](const auto& self, Edge left, Edge right) -> Edge {
    if ((left < 0 && is_sink(left, false)) || (right < 0 && other.is_sink(right, false))) return ~states(dead);
    if (left < 0 && right < 0) return ~states({left, right});
    if (const auto known = done.find({left, right}); known != done.end()) return known->second;
    const Track track = std::min(track_of(left), other.track_of(right));
    const Edge zero = self(self, follow(left, track, false), other.follow(right, track, false));
    const Edge edge =
        builder.branch(track, zero, self(self, follow(left, track, true), other.follow(right, track, true)));
    return done[{left, right}] = edge;
  };
  for (std::size_t state = 0; state < states.keys.size(); ++state) {
    const auto [left, right] = states.keys[state];
    if (Pair(left, right) == dead) {
      builder.add_state(~static_cast<Edge>(state), false);
    } else {
      builder.add_state(read(read, roots_[~left], other.roots_[~right]), accepts_[~left] && other.accepts_[~right]);
    }
  }
  return builder.made.minimized(budget);
}

Automaton Automaton::projection(Track track, Budget& budget) const {
  Builder builder(budget);
  const auto tidy = [&](Edges& edges) {
    builder.step(edges.size() / 2);
    for (std::size_t i = 0; i < edges.size(); ++i) {
      if (edges[i] < 0 && is_sink(edges[i], true)) {
        edges = {edges[i]};
      } else if (track_of(edges[i]) == track) {
        edges.push_back(branches_[edges[i]].one);
        edges[i] = branches_[edges[i]].zero;
      }
    }
    std::erase_if(edges, [&](Edge edge) { return edge < 0 && is_sink(edge, false); });
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  };
  Numbering<Edges> states;
  boost::unordered_flat_map<Edges, Edge> done;
  const auto read = [&](const auto& self, Edges edges) -> Edge {
    tidy(edges);
    if (edges.empty() || edges.back() < 0) return ~states(edges);
    if (const auto known = done.find(edges); known != done.end()) return known->second;
    Track first = UINT32_MAX;
    for (const Edge edge : edges) first = std::min(first, track_of(edge));
    std::array<Edge, 2> targets{};
    for (const bool digit : {false, true}) {
      Edges further = edges;
      for (Edge& edge : further) edge = follow(edge, first, digit);
      targets[digit ? 1 : 0] = self(self, std::move(further));
    }
    return done[edges] = builder.branch(first, targets[0], targets[1]);
  };
  // The start is wherever the track can lead while the others have their leading zeros.
  std::set<Edge> seen = {~0};
  for (Edges open = {~0}; !open.empty();) {
    const Edge edge = open.back();
    open.pop_back();
    for (const bool digit : {false, track_of(edge) == track}) {
      const Edge further = edge < 0 ? roots_[~edge] : follow(edge, track_of(edge), digit);
      if (seen.insert(further).second) open.push_back(further);
    }
  }
  read(read, Edges(seen.begin(), seen.lower_bound(0)));
  for (std::size_t state = 0; state < states.keys.size(); ++state) {
    Edges edges = states.keys[state];
    const bool accepts = std::ranges::any_of(edges, [&](Edge member) { return accepts_[~member]; });
    for (Edge& edge : edges) edge = roots_[~edge];
    builder.add_state(read(read, std::move(edges)), accepts);
  }
  return builder.made.minimized(budget);
}

Automaton Automaton::minimized(Budget& budget) const {
  Edges classes(accepts_.size());
  for (std::size_t state = 0; state < classes.size(); ++state) classes[state] = accepts_[state] != accepts_[0] ? 1 : 0;
  for (std::size_t count = std::ranges::max(classes) + 1;;) {
    Builder builder(budget);
    Edges images;
    images.reserve(branches_.size());
    const auto image = [&](Edge edge) { return edge < 0 ? ~classes[~edge] : images[edge]; };
    for (const Branch& branch : branches_)
      images.push_back(builder.branch(branch.track, image(branch.zero), image(branch.one)));
    Numbering<std::pair<Edge, Edge>> signatures;
    Edges finer;
    finer.reserve(classes.size());
    for (std::size_t state = 0; state < classes.size(); ++state) {
      finer.push_back(signatures({classes[state], image(roots_[state])}));
      if (signatures.keys.size() > builder.made.states()) builder.add_state(image(roots_[state]), accepts_[state]);
    }
    // Classes are numbered by their first states, so the same number of them means the same numbers.
    if (std::exchange(count, signatures.keys.size()) == signatures.keys.size()) return std::move(builder.made);
    classes = std::move(finer);
  }
}

std::map<Track, Digits> Automaton::example() const {
  // For each edge that is reached, the one before it and the digit that was read there.
  std::map<Edge, std::pair<Edge, bool>> before = {{~0, {~0, false}}};
  Edges queue = {~0};
  const auto read = [&](const auto& self, Edge edge, Edge from, bool digit) -> void {
    if (!before.try_emplace(edge, from, digit).second) return;
    if (edge < 0) return queue.push_back(edge);
    for (const bool next : {false, true}) self(self, follow(edge, track_of(edge), next), edge, next);
  };
  std::size_t next = 0;
  for (; !accepts_[~queue[next]]; ++next) read(read, roots_[~queue[next]], queue[next], false);
  std::map<Track, Digits> tracks;
  std::size_t place = 0;
  for (Edge edge = queue[next]; edge != ~0; edge = before[edge].first) {
    const auto [from, digit] = before[edge];
    if (from < 0) ++place;
    if (!digit) continue;
    tracks[track_of(from)].resize(place + 1);
    tracks[track_of(from)][place] = 1;
  }
  return tracks;
}

}  // namespace assay::proof::digits
