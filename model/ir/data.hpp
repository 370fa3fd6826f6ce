// The language's values while they are lowered, and the operations on lists. A list whose length is known stays in
// registers, a range stays its two ends, and only the others are stacked in the arena.
#pragma once

#include <assay/core/budget.hpp>
#include <assay/language/tree.hpp>
#include <assay/model/ir/builder.hpp>

#include <span>

namespace assay::model::ir {

inline constexpr Range lengths = {0, max_list_length};

struct Datum {
  enum class Kind {
    word,      // an integer, a truth or a character: `value`
    tuple,     // a list: `items`
    slice,     // a list of `depth` in memory: its address in `value`, and `length`
    interval,  // a list of consecutive integers: the first in `value`, and `length`
    instance,  // a position or a state of `rules`, whose parameters are `items`
  };
  Kind kind = Kind::word;
  Id value = 0;
  Id length = 0;
  int depth = 0;
  std::vector<Datum> items;
  const Rules* rules = nullptr;
  bool misere = false;

  static Datum word(Id value) { return {Kind::word, value}; }
  static Datum tuple(std::vector<Datum> items, int depth) { return {Kind::tuple, 0, 0, depth, std::move(items)}; }
  static Datum slice(Id address, Id length, int depth) { return {Kind::slice, address, length, depth}; }
  static Datum instance(const Rules& rules, std::vector<Datum> parameters) {
    return {Kind::instance, 0, 0, 0, std::move(parameters), &rules};
  }
};

using Data = std::vector<Datum>;

std::vector<Id> words_in(const Data& data);
Datum tuple_of(const std::vector<Id>& words);

/// A Builder that knows lists. Its first parameter is the top of the arena.
class DataBuilder : public Builder {
 public:
  using Visit = std::function<void(const Datum&)>;

  explicit DataBuilder(Layout chosen) : Builder(chosen), top_(variable(parameter())) {}

  Id top() { return get(top_); }
  /// Frees all from this address up.
  void release(Id address) { set(top_, address); }
  /// So many words, which must be at most a few times the longest list.
  Id allocate(Id words);
  /// A list with room for so many elements, which are not yet set.
  Datum new_list(Id length, int depth);
  std::size_t allocations() const { return allocations_; }

  Datum range(Id first, Id last);
  Id length_of(const Datum& list);
  void guard_index(const Datum& list, Id index) { guard(apply(Code::below, index, length_of(list))); }
  /// The index must be inside the list.
  Datum element(const Datum& list, Id index);
  void put(const Datum& slice, Id index, const Datum& item);
  /// The same list as a slice, or as a new slice that may be changed.
  Datum in_memory(const Datum& list, int depth);
  Datum copy(const Datum& list, int depth);
  void copy_into(const Datum& slice, Id index, const Datum& list);
  /// The most elements of a list in registers.
  std::size_t longest_tuple() const;
  /// As a tuple, if its length is known and short.
  std::optional<Datum> in_registers(const Datum& list);
  /// The same, or else it throws what `fixed` does.
  Datum tuple_in_lanes(const Datum& list);
  Id same(const Datum& left, const Datum& right);
  Id same(const Data& left, const Data& right);

  /// Whether a loop from `first` to `last` would be unrolled.
  bool unrolls(Id first, Id last) const;
  void for_range(Id first, Id last, const std::function<void(Id)>& body, bool may_leave = false);
  void for_each(const Datum& list, const Visit& visit, bool may_leave = false);
  /// One of two values, each with the code that leads to it.
  Datum choose(Id truth, const std::function<Datum()>& if_so, const std::function<Datum()>& if_not);

  /// Variables that hold a value of one shape. `assign` takes any list for a slice, and else only that shape.
  Datum variables_like(const Datum& shape);
  static bool fits(const Datum& variables, const Datum& value);
  void assign(const Datum& variables, const Datum& value);
  Datum read(const Datum& variables);

  /// Writes values as a key at the top of the arena. Gives it as a flat list.
  Datum write_key(const Data& values);
  /// Reads the next value of a key, whose lists it shares.
  Datum read_key(Variable cursor, int depth);
  /// Values as words: a list as its address and length.
  std::vector<Id> words_of(const Data& values, std::span<const Type> types);
  Datum from_words(int depth, const std::function<Id(Range)>& next_word);

 private:
  void append_to_key(const Datum& value);
  Datum common_shape(const Datum& left, const Datum& right);
  Id words_for(Id length, int depth) { return depth > 1 ? multiply(length, constant(2)) : length; }

  Variable top_;
  std::size_t allocations_ = 0;
  /// How many copies the loops being unrolled make of their body.
  std::int64_t copies_ = 1;
};

}  // namespace assay::model::ir
