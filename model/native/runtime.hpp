// All that one engine keeps for its compiled code: the workspace, the arena and the stores.
#pragma once

#include <assay/model/exact/code.hpp>
#include <assay/model/exact/game_arithmetic.hpp>
#include <assay/model/ir/entries.hpp>
#include <assay/model/native/jit.hpp>
#include <assay/model/native/layers.hpp>
#include <assay/model/native/runs.hpp>
#include <assay/model/native/sparse_space.hpp>
#include <assay/model/native/subtractions.hpp>

#include <exception>
#include <map>

namespace assay::model::native {

class Runtime;

/// The exact path, for the terms of a total that is running. Each takes the address of the variables.
class TermHandler {
 public:
  /// Returns 1 if the term decides the total.
  virtual std::int64_t take(const std::int64_t* variables, std::int64_t total_so_far) = 0;
  /// Returns how many terms to let pass before the next sample.
  virtual std::int64_t replay(const std::int64_t* variables, std::optional<std::int64_t> term) = 0;
  /// See `ir::Service::claim`.
  virtual std::int64_t claim(Runtime& runtime, std::int64_t next) = 0;

 protected:
  ~TermHandler() = default;
};

class Runtime : public ir::Workspace {
 public:
  /// Throws NoRoom.
  Runtime(Heap& engine_heap, std::shared_ptr<SharedBoxes> boxes);
  /// For another thread, to run the code that was lowered for `leader`, which must outlive it.
  Runtime(Heap& own_heap, const Runtime& leader);

  /// A store, and what the rules' shapes keep beside it.
  struct Tables {
    Tables(Runtime& runtime, std::size_t number);
    Store store;
    Runs runs;
    SparseSpace splits;
    Subtractions subtractions;
    std::optional<Layers> layers;
  };

  // For the lowering. These throw ir::Refusal when the workspace is full.
  std::size_t store_number(const ir::StoreKind& kind);
  std::size_t list_link(const void* owner, const List& list);
  /// A link that is 0 at first.
  std::size_t flag_link(const void* owner, int purpose);

  /// By store.
  std::array<ExpectedKeys, ir::most_stores> expected_keys;

  /// The part of the arena that is not in use. A run's inputs go at its start.
  std::span<std::int64_t> free_arena() const;
  /// Nothing if it fails. Throws what a service threw, once the code has returned.
  std::optional<std::int64_t> run(Entry entry, const std::int64_t* inputs, std::size_t input_words,
                                  std::uint64_t calls_left, TermHandler* terms);
  /// The words that the last run left noted, until the next.
  Words last_noted() const { return {noted_.as<std::int64_t>() + noted, last_noted_}; }
  /// Before a run that works on forms. The ids of any other store are forgotten.
  void use_forms(FormIds& store);
  /// Between runs: stores must not leave the exact path without room.
  void make_room();
  /// Between terms: takes up the boxes that other threads have made.
  void catch_up();
  void take_flags_of(const Runtime& helper);

  /// How many calls were open when the last run failed.
  std::int64_t depth_of_failure = 0;

  // For the services.
  Tables& tables(std::int64_t number) {
    const std::unique_ptr<Tables>& kept = tables_[number];
    return kept ? *kept : make_tables(number);
  }
  FormIds& forms() const { return *forms_; }
  /// Charges the fuel that was spent, which polls, and grants more.
  void settle();
  void spend(std::int64_t ticks) {
    fuel -= ticks;
    if (fuel < 0) refuel();
  }
  void refuel() {
    settle();
    if (watch != nullptr) (*watch)();
  }
  /// Runs exact code, which may run compiled code in turn with the arena from `top` up.
  std::int64_t call_back(std::int64_t top, const std::function<std::int64_t(TermHandler&)>& work);
  std::int64_t claim(std::int64_t next) { return terms_->claim(*this, next); }
  std::int64_t claim_all(std::int64_t next) {
    claim_end = ir::greatest_word;
    return next;
  }
  void note_value(std::int64_t value) {
    noted_.reserve((noted + 1) * sizeof(std::int64_t));
    noted_.as<std::int64_t>()[noted++] = value;
  }
  /// Forgets those from `mark` on.
  std::span<std::int64_t> take_noted(std::int64_t mark);

  Heap& heap;
  Ledger ledger;
  /// What a service threw. All services fail until it is thrown again.
  std::exception_ptr pending;
  /// Called when the innermost run is charged. It may throw NoRoom.
  const Callback<void>* watch = nullptr;

 private:
  Tables& make_tables(std::size_t number);

  Pages arena_;
  Pages stamps_;
  Pages noted_;
  std::int64_t arena_top_;
  /// Of the innermost run.
  TermHandler* terms_ = nullptr;
  std::int64_t noted_at_start_ = 0;
  std::int64_t wasted_calls_ = 0;
  std::size_t last_noted_ = 0;

  FormIds* forms_ = nullptr;
  std::uint64_t generation_of_forms_ = 0;
  /// Ids of forms mean nothing to another engine.
  SharedBoxes boxes_of_forms_;
  std::shared_ptr<SharedBoxes> boxes_;
  std::vector<ir::StoreKind> kinds_;
  std::array<std::unique_ptr<Tables>, ir::most_stores> tables_;
  std::map<std::pair<const void*, int>, std::size_t> link_numbers_;
  std::map<const void*, std::vector<std::int64_t>> lists_;
};

}  // namespace assay::model::native
