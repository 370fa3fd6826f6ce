#include <assay/core/assert.hpp>
#include <assay/proof/kernel/digits/relations.hpp>
#include <assay/proof/kernel/digits/tuning.hpp>

#include <algorithm>

namespace assay::proof::digits {
namespace {

void add_place(std::vector<Integer>& worth, Numeration numeration) {
  const std::size_t places = worth.size();
  const int t = greatest_digit(numeration);
  if (places < 2) return worth.push_back(places == 0 ? 1 : std::max(t, 2));
  worth.push_back(worth[places - 1] * t + worth[places - (numeration == Numeration::binary ? 1 : 2)]);
}

}  // namespace

int greatest_digit(Numeration numeration) {
  switch (numeration) {
    case Numeration::binary:
    case Numeration::zeckendorf: return 1;
    case Numeration::silver: return 2;
    case Numeration::bronze: return 3;
  }
  ASSAY_UNREACHABLE();
}

int radicand_of(Numeration numeration) {
  ASSAY_ASSERT(numeration != Numeration::binary);
  const int t = greatest_digit(numeration);
  return t % 2 == 0 ? t * t / 4 + 1 : t * t + 4;
}

Digits digits_of(Integer number, Numeration numeration) {
  std::vector<Integer> worth = {1};
  while (worth.back() <= number) add_place(worth, numeration);
  Digits digits(worth.size() - 1);
  for (std::size_t place = digits.size(); place-- > 0;) {
    for (; worth[place] <= number; number -= worth[place]) ++digits[place];
  }
  return digits;
}

Integer number_with(const Digits& digits, Numeration numeration) {
  std::vector<Integer> worth;
  Integer number;
  for (const int digit : digits) {
    add_place(worth, numeration);
    number += worth.back() * digit;
  }
  return number;
}

Linear Linear::plus(const Linear& other, const Integer& weight) const {
  Linear sum = *this;
  sum.constant += other.constant * weight;
  for (const auto& [track, factor] : other.factors) {
    sum.factors[track] += factor * weight;
    if (sum.factors[track] == 0) sum.factors.erase(track);
  }
  return sum;
}

bool Linear::has_no_sign() const {
  return constant >= 0 && std::ranges::all_of(factors, [](const auto& entry) { return entry.second > 0; });
}

Id Relations::add(Relation relation) {
  if (size() >= tuning::most_relations) throw Unencodable();
  const auto [entry, is_new] = ids_.try_emplace(std::move(relation), size());
  if (!is_new) return entry->second;
  const Relation& kept = entry->first;
  std::set<Track> free(kept.tracks.begin(), kept.tracks.end());
  for (const Id part : kept.parts) free.insert(free_[part].begin(), free_[part].end());
  if (kept.kind == Relation::Kind::exists) free.erase(kept.tracks[0]);
  relations_.push_back(&kept);
  free_.push_back(std::move(free));
  return entry->second;
}

Id Relations::negation(Id part) {
  return (*this)[part].kind == Relation::Kind::negation ? (*this)[part].parts[0]
                                                        : add({Relation::Kind::negation, {part}});
}

Id Relations::all(const std::vector<Id>& parts) {
  const Id always = add({Relation::Kind::conjunction});
  std::vector<Id> kept;
  for (const Id part : parts) {
    if (part == negation(always)) return part;
    if (part != always) kept.push_back(part);
  }
  return kept.size() == 1 ? kept[0] : add({Relation::Kind::conjunction, kept});
}

Id Relations::any(std::vector<Id> parts) {
  for (Id& part : parts) part = negation(part);
  return negation(all(parts));
}

Id Relations::exists(const Tracks& tracks, Id body) {
  for (const Track track : tracks) {
    if (free_[body].contains(track)) body = add({Relation::Kind::exists, {body}, {track}});
  }
  return body;
}

Id Relations::compared(Relation::Kind kind, const Linear& form) {
  if (form.factors.empty()) return truth(kind == Relation::Kind::equation ? form.constant == 0 : form.constant >= 0);
  if (form.constant.abs() > tuning::greatest_inline_constant) {
    if (form.constant.bits() > tuning::most_constant_digits) throw Unencodable();
    const Track track = new_track();
    const Id written = add(
        {.kind = Relation::Kind::constant, .tracks = {track}, .digits = digits_of(form.constant.abs(), numeration_)});
    return exists(
        {track}, all({written, compared(kind, Linear{form.factors, 0}.plus(Linear::of(track), form.constant.sign()))}));
  }
  Relation relation = {.kind = kind, .constant = *form.constant.to_int64()};
  for (const auto& [track, factor] : form.factors) {
    if (factor.abs() > tuning::greatest_coefficient) throw Unencodable();
    relation.tracks.push_back(track);
    relation.coefficients.push_back(*factor.to_int64());
  }
  return add(std::move(relation));
}

Id Relations::accepted(Table table, Tracks tracks) {
  ASSAY_ASSERT(greatest_digit(numeration_) == 1);
  ASSAY_ASSERT(table.next[0][0] == 0 && table.next[0].size() == std::size_t{1} << tracks.size());
  return add({.kind = Relation::Kind::table, .tracks = std::move(tracks), .table = std::move(table)});
}

}  // namespace assay::proof::digits
