// What compiled code and the engine that runs it agree on. Code holds no address of its own, so engines can share it.
//
// A list is an address and a length. Its elements are words, or such pairs if they are lists. A *key* is some values
// written one after another, each list as its length and then its elements.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace assay::model::ir {

/// What a procedure or a service returns if it fails.
inline constexpr std::int64_t failure = std::numeric_limits<std::int64_t>::min();
/// What a service returns for "none". No store holds it as a value.
inline constexpr std::int64_t absent = failure + 1;

/// Compiled code counts its work in ticks, of about one machine instruction each.
inline constexpr std::int64_t ticks_per_work = 64;

inline constexpr std::size_t most_coordinates = 10;
inline constexpr std::size_t most_stores = 48;
inline constexpr std::size_t most_links = 256;

/// What a store holds for each key.
enum class Stored {
  grundy,
  misere_grundy,
  remoteness,
  misere_remoteness,
  winning,
  misere_winning,
  winners,  // of a partisan position: 1 if Left wins by starting, plus 2 if Right does
  misere_winners,
  form,          // of a partisan position: its id in the engine's store of canonical forms
  steps,         // of a process
  result,        // of a `def`
  small_result,  // the same, where most are natural numbers of 32 bits
  passing,       // for each index, that value of a binder which passes a condition
  visit,         // to a puzzle's state
};

/// Engines may share the box of a store if they agree on this, unless it holds forms.
struct StoreKind {
  const void* owner = nullptr;
  Stored stored = Stored::grundy;
  /// 0 if its keys are not a few words.
  std::size_t coordinates = 0;
  /// If not 0, the box has cells only for keys whose last so many coordinates do not fall.
  std::size_t sorted = 0;
  /// Of the parameters, where lists are spread into coordinates.
  std::vector<std::size_t> lengths;

  bool holds_outcomes() const { return stored == Stored::winning || stored == Stored::misere_winning; }
  bool holds_winners() const { return stored == Stored::winners || stored == Stored::misere_winners; }
  bool holds_results() const { return stored == Stored::result || stored == Stored::small_result; }
  bool holds_grundy_values() const { return stored == Stored::grundy || stored == Stored::misere_grundy; }
  /// An empty cell is 0; others hold one more than their value, or a `result` with its sign flipped.
  int cell_bytes() const {
    if (stored == Stored::result) return 8;
    if (stored == Stored::form || stored == Stored::small_result) return 4;
    return holds_outcomes() || holds_winners() ? 1 : holds_grundy_values() || coordinates > 2 ? 2 : 4;
  }
  auto operator<=>(const StoreKind&) const = default;
};

/// The coordinates of a sorted box are below this.
inline constexpr std::int64_t rank_row = 4096;

/// The part of a store that code reads in place: a box of cells for keys that are a few integers, the last running
/// fastest. Other keys are in a hash table behind `Service::recall`.
struct StoreHeader {
  std::int64_t cells = 0;
  /// Of a sorted box: the address of a `rank_row` for each coordinate. A key's last coordinate and the others'
  /// entries add up to its cell's index.
  std::int64_t ranks = 0;
  /// The number of values stored, and of those in the hash table.
  std::int64_t stored = 0;
  std::int64_t hashed = 0;
  /// The union of the bits of all its Grundy values.
  std::int64_t value_bits = 0;
  /// Of a game: most positions are outside the box. Of a process: remembering more does not pay.
  std::int64_t is_poor = 0;
  std::array<std::int64_t, most_coordinates> origin{};
  std::array<std::int64_t, most_coordinates> extent{};
};

/// The options that a `move` line gave so far for one key.
struct RunHeader {
  std::int64_t length = 0;
  /// The greatest preference among them.
  std::int64_t best = 0;
  /// The address of a bit for each Grundy value.
  std::int64_t bits = 0;
  /// The values that have one.
  std::int64_t room = 0;
};

struct Workspace {
  /// The ticks that may be spent before `Service::refuel`.
  std::int64_t fuel = 0;
  /// Lists are stacked in an arena, up to this address.
  std::int64_t arena_end = 0;
  /// A procedure that finds the call stack below this goes on in a new one.
  std::int64_t stack_end = 0;
  /// With more depth than this left, a recursion is shallow.
  std::int64_t shallow = 0;
  /// The address of a word for each value of a Grundy cell: the last round in which an option had it.
  std::int64_t stamps = 0;
  std::int64_t round = 0;
  /// The number of values that `Service::note_value` holds.
  std::int64_t noted = 0;
  /// The end of the tickets that `Service::claim` gave last.
  std::int64_t claim_end = 0;
  /// A sweep calls `Service::replay_term` after the case at hand.
  std::int64_t wants_report = 0;
  /// The calls that have failed since a term was last handed back.
  std::int64_t unwound = 0;
  /// Audited code has met a value that the range analysis rules out.
  std::int64_t has_wrong_range = 0;
  std::array<StoreHeader, most_stores> stores{};
  /// The addresses of constant lists, and flags of `move` lines: that one has applied, or that its runs do not pay.
  std::array<std::int64_t, most_links> links{};
};

/// Where a sweep is. The counts include the case at hand, and the earlier ones are from the start of its layer.
struct SweepPlace {
  std::int64_t size;
  std::int64_t visited;
  std::int64_t decided;
  std::int64_t visited_before;
  std::int64_t decided_before;
};

/// What a sweep is told when it reports.
enum class SweepOrder { go_on, end_with_layer, stop };

/// In a list of options, each component is the id of its rules and then its key, and this follows an option's last.
inline constexpr std::int64_t end_of_option = -1;

/// The players of a move, as bits.
inline constexpr std::int64_t left_mover = 1;
inline constexpr std::int64_t right_mover = 2;

/// The depth that a call of a `def` takes. A move takes 1.
inline constexpr std::int64_t depth_of_call = 10;

/// The engine's functions that code calls. Each takes the workspace and up to five words.
enum class Service {
  // Of integers.
  binomial,
  factorial,
  fibonacci,
  is_prime,
  // Of lists, given as address, length and depth. The first two work in place.
  sort,
  distinct,  // gives the new length
  compare,   // address, length, address, length, depth: gives -1, 0 or 1
  mex,
  // Each writes a list of lists at a last address, after its length, and gives the number of words.
  regions,     // the cells' address and length
  components,  // the same of the vertices, and of the edges
  // Each changes a list into the binder's next one, and gives its length or `absent`.
  next_list,  // address, length, least, greatest, and 1 if it is sorted plus 2 if it must hold the greatest
  next_partition,
  next_choice,  // address, length, the number of indices to choose from
  next_permutation,
  // Of a store, given as its number and then a key's address and length.
  recall,
  remember,    // and the value, and whether to keep it outside the box
  keep_steps,  // and the value, and how many of those steps were walked
  // Of the options of one position.
  note_value,    // a Grundy value of 64 or more
  mex_of_noted,  // `noted` at the start, and a bit for each smaller value
  open_run,      // a store, a key that starts with the line's link, and the run's length: gives its RunHeader
  close_run,     // a store: adds the run's values to this round
  split,         // a store, the least and greatest first heap, their total:
                 // gives a heap to solve first, -1 if it declines, or `absent`
  // Each takes a store and the link of a line `g(n - f(t))`; see native/subtractions.hpp.
  described_cases,
  describe_case,  // and its amount, or `absent`
  subtract,       // and the heap and the number of cases: gives 0 if it declines
  // Of all that the options of this round have given.
  mex_of_round,  // a store
  // Of canonical forms.
  form_of_nimber,
  add_forms,
  form_of_noted,  // `noted` at the start. Each option was noted as four times its form, plus its `movers`
  // Of the options that code lists for a search.
  note_words,  // address, length
  // Of the breadth-first search of a puzzle.
  begin_search,  // a store
  reach,         // a store and a key
  next_layer,    // a store: gives the number of states that were new since the last
  read_state,    // a store, an index into the layer and an address: writes a key there, and gives its length
  // Of a total that the exact evaluator handed over.
  expect_cases,  // a Binder::Kind and two sizes
  exact_term,    // the end of the arena in use, the variables, the total so far: gives whether it decides
  replay_term,   // the same end and variables, whether it met the condition, the term: gives the terms until the next
  claim,         // the next ticket: gives the first that this thread has from there on; a case has a ticket
  // The code generator's own.
  gcd,
  power,
  refuel,
  deeper,  // a procedure that takes the address of its arguments, and that address
};

}  // namespace assay::model::ir
