// A first-order formula over natural numbers whose atoms finite automata can recognize, given the numbers' digits side
// by side. Each number is a *track*. This is all that the two deciders on automata share.
#pragma once

#include <assay/core/integer.hpp>

#include <array>
#include <compare>
#include <map>
#include <set>
#include <vector>

namespace assay::proof::digits {

/// Zeckendorf's places are worth 1, 2, 3, 5, …, and no two ones are adjacent. The last two are Ostrowski's numerations
/// for t = 2 and 3: their places are worth 1, t, and then t times the last plus the one before. A digit is at most t,
/// and a 0 follows each t, which therefore cannot be the last digit.
enum class Numeration { binary, zeckendorf, silver, bronze };
inline constexpr std::array numerations_of_roots = {Numeration::zeckendorf, Numeration::silver, Numeration::bronze};
using Track = std::uint32_t;
using Tracks = std::vector<Track>;
/// The index of a relation.
using Id = std::size_t;
/// The least significant first.
using Digits = std::vector<int>;

/// That is t; in Zeckendorf's numeration too, places grow by the root of x^2 = t x + 1.
int greatest_digit(Numeration numeration);
/// The number whose square root is a part of that root.
int radicand_of(Numeration numeration);
Digits digits_of(Integer number, Numeration numeration);
Integer number_with(const Digits& digits, Numeration numeration);

/// Thrown for what has no relation, or too large a one.
struct Unencodable {};

struct Linear {
  std::map<Track, Integer> factors;
  Integer constant;

  static Linear of(Track track) { return {{{track, 1}}, 0}; }
  static Linear number(Integer value) { return {{}, std::move(value)}; }
  Linear plus(const Linear& other, const Integer& weight = 1) const;
  /// Whether it is never negative.
  bool has_no_sign() const;
  Linear minus(const Linear& other) const { return plus(other, -1); }
};

/// Reads the most significant column first; the first track is a column's highest bit. It starts in state 0, which a
/// column of zeros does not leave.
struct Table {
  std::vector<std::vector<std::size_t>> next;
  std::vector<bool> accepts;

  auto operator<=>(const Table&) const = default;
};

struct Relation {
  enum class Kind {
    negation,
    conjunction,
    exists,      // the one track
    equation,    // `constant` plus each track times its coefficient is 0
    inequality,  // the same is at least 0
    constant,    // the track has `digits`
    shifted,     // the second track is the first with a 0 appended
    // These are only for digits of 0 and 1.
    common_digits,  // the third track has the ones that the other two share
    unit,           // the track has exactly one 1
    table,
  };
  Kind kind = Kind::conjunction;
  /// Earlier relations.
  std::vector<Id> parts;
  Tracks tracks;
  std::vector<std::int64_t> coefficients;
  std::int64_t constant = 0;
  Digits digits;
  Table table;

  auto operator<=>(const Relation&) const = default;
};

/// Equal relations are kept once. A track that is bound in one of them may be free elsewhere.
class Relations {
 public:
  explicit Relations(Numeration numeration) : numeration_(numeration) {}

  Numeration numeration() const { return numeration_; }
  const Relation& operator[](Id id) const { return *relations_[id]; }
  const std::set<Track>& free_tracks(Id id) const { return free_[id]; }
  std::size_t size() const { return relations_.size(); }
  Track new_track() { return tracks_++; }

  Id truth(bool value) { return value ? all({}) : negation(all({})); }
  Id negation(Id part);
  Id all(const std::vector<Id>& parts);
  Id any(std::vector<Id> parts);
  Id choose(Id condition, Id yes, Id no) { return any({all({condition, yes}), all({negation(condition), no})}); }
  Id exists(const Tracks& tracks, Id body);
  Id is_zero(const Linear& form) { return compared(Relation::Kind::equation, form); }
  Id is_natural(const Linear& form) { return compared(Relation::Kind::inequality, form); }
  Id is(Track track, const Integer& number) { return is_zero(Linear::of(track).minus(Linear::number(number))); }
  Id less(const Linear& left, const Linear& right) { return negation(is_natural(left.minus(right))); }
  Id of_digits(Relation::Kind kind, Tracks tracks) { return add({.kind = kind, .tracks = std::move(tracks)}); }
  Id accepted(Table table, Tracks tracks);

 private:
  Id compared(Relation::Kind kind, const Linear& form);
  Id add(Relation relation);

  Numeration numeration_;
  Track tracks_ = 0;
  std::map<Relation, Id> ids_;
  std::vector<const Relation*> relations_;
  std::vector<std::set<Track>> free_;
};

}  // namespace assay::proof::digits
