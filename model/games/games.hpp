// The attributes of users' games, and of sums of any games.
#pragma once

#include <assay/model/exact/code.hpp>
#include <assay/model/exact/machine.hpp>
#include <assay/model/games/memo.hpp>
#include <assay/model/values/value_kind.hpp>

namespace assay::model {

class DenseTables;

/// For `.losing`, `.winning`, `.grundy` and `.remoteness`: what each follows from, and how.
inline Measure measure_of(Attribute attribute, bool misere) {
  if (attribute == Attribute::remoteness) return misere ? Measure::misere_remoteness : Measure::remoteness;
  return misere ? Measure::misere_grundy : Measure::grundy;
}

inline Word attribute_from(Word value, Attribute attribute) {
  if (attribute != Attribute::losing && attribute != Attribute::winning) return value;
  return Word::boolean(value.is_zero() == (attribute == Attribute::losing));
}

class Games {
 public:
  explicit Games(Machine& machine);
  ~Games();

  Word answer(const Word& position, Attribute attribute);
  DenseTables& tables() { return *tables_; }

 private:
  friend class Search;

  Word value(std::span<const Word> components, Measure measure);
  /// Of one component, or of a sum that must be played out.
  std::uint32_t search(std::span<const Word> components, Measure measure);
  Word builtin_value(const Word& instance, Measure measure);
  Word options(const Word& position);
  bool is_terminal(const Word& instance);
  /// Gives the sorted components of each option of a sum, with repeats.
  void for_each_option(std::span<const Word> components, Callback<void, std::span<const Word>> visit);
  /// The components that have a move, as a list. The others change no value of the sum.
  Word live_components(std::span<const Word> components);

  Memo& memo(Measure measure) { return (*memos_)[static_cast<std::size_t>(measure)]; }
  Memo& terminal_memo() { return memos_->back(); }
  std::optional<std::uint32_t> table_value(const Word& instance, Measure measure, bool may_fill);
  std::uint64_t bytes();
  /// Between searches: earlier ones must not leave the next without room.
  void make_room();

  Machine& machine_;
  Heap& heap_;
  /// One for each measure, and one that says which instances are terminal.
  std::unique_ptr<std::array<Memo, measure_count + 1>> memos_;
  std::unique_ptr<DenseTables> tables_;
  /// What the memos held when last counted.
  std::uint64_t memo_bytes_ = 0;
};

}  // namespace assay::model
