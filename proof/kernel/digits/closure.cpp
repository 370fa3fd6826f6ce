#include <assay/core/stack.hpp>
#include <assay/proof/kernel/digits/closure.hpp>

#include <algorithm>

namespace assay::proof::digits {
namespace {

class TrackBinder {
 public:
  explicit TrackBinder(Relations& relations) : relations_(relations) {}

  /// That there are numbers for these tracks.
  Id exists(std::set<Track> tracks, Id body) {
    std::erase_if(tracks, [&](Track track) { return !relations_.free_tracks(body).contains(track); });
    if (tracks.empty()) return body;
    if (const auto known = made_.find({tracks, body}); known != made_.end()) return known->second;
    const Id id = with_stack_room([&] { return moved_in(tracks, body); });
    return made_[{tracks, body}] = id;
  }

 private:
  bool is_conjunction(Id id) const { return relations_[id].kind == Relation::Kind::conjunction; }

  Id moved_in(const std::set<Track>& tracks, Id body) {
    if (is_conjunction(body)) return into_conjuncts(tracks, relations_[body].parts);
    const Id opposite = relations_.negation(body);
    if (!is_conjunction(opposite)) return relations_.exists({tracks.begin(), tracks.end()}, body);
    std::vector<Id> cases = relations_[opposite].parts;
    for (Id& each : cases) each = exists(tracks, relations_.negation(each));
    return relations_.any(cases);
  }

  Id into_conjuncts(std::set<Track> tracks, std::vector<Id> parts) {
    const auto has = [&](Track track) {
      return [this, track](Id part) { return relations_.free_tracks(part).contains(track); };
    };
    const auto uses = [&](Track track) { return std::ranges::count_if(parts, has(track)); };
    std::set<Track> own;
    for (const Track track : tracks) {
      if (uses(track) == 1) own.insert(track);
    }
    for (Id& part : parts) part = exists(own, part);
    std::erase_if(tracks, [&](Track track) { return own.contains(track); });
    while (!tracks.empty()) {
      const Track rarest = *std::ranges::min_element(tracks, {}, uses);
      tracks.erase(rarest);
      std::vector<Id> group;
      std::ranges::copy_if(parts, std::back_inserter(group), has(rarest));
      std::erase_if(parts, has(rarest));
      parts.push_back(relations_.exists({rarest}, relations_.all(group)));
    }
    return relations_.all(parts);
  }

  Relations& relations_;
  std::map<std::pair<std::set<Track>, Id>, Id> made_;
};

}  // namespace

Id for_all_numbers(Relations& relations, Id id) {
  const Id failure = relations.negation(id);
  return relations.negation(TrackBinder(relations).exists(relations.free_tracks(failure), failure));
}

}  // namespace assay::proof::digits
