// The values that compiled code has worked out for one game, process or `def`. A box of cells grows to take a new key
// as long as enough of it is filled, and a hash table has the rest; so nobody needs to know which suits the rules.
#pragma once

#include <assay/model/native/box.hpp>
#include <assay/model/native/key_table.hpp>

namespace assay::model::native {

/// What code will ask of a store from outside its recursion. It only guides the growth of the box.
struct ExpectedKeys {
  /// For each coordinate; empty if nothing is known.
  std::vector<std::int64_t> greatest;
  /// At most.
  double count = 0;
};

class Store {
 public:
  /// Its work is taken from `fuel`.
  Store(ir::StoreHeader& header, ir::StoreKind kind, const ExpectedKeys& expected, SharedBoxes& shared, Ledger& ledger,
        std::int64_t& fuel);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  /// Each gives `ir::absent` for none. The first looks only at the hash table.
  std::int64_t recall(Words key);
  std::int64_t find(Words key);
  void remember(Words key, std::int64_t value, bool may_hash);
  /// The same for a process, of whose steps so many were not recalled.
  void keep_steps(Words key, std::int64_t steps, std::int64_t walked);
  /// Takes up a box that another thread has made. No code may hold the old one's address.
  void catch_up();
  /// How many times its box would have to grow to hold this key; 1 if it is not dense.
  double growth_to(Words key) const;

 private:
  std::optional<std::int64_t> index_of(Words key) const { return box_ ? box_->index_of(key) : std::nullopt; }
  bool put(Words key, std::int64_t value);
  /// Nothing if no box could hold it.
  std::optional<Bounds> bounds_with(Words key) const;
  /// The same, enlarged to all that is expected if that is worth it already.
  Bounds with_expected(const Bounds& bounds) const;
  bool is_dense_enough(const Bounds& bounds, double leeway) const;
  bool is_worth(const Bounds& bounds);
  bool grow_to(Words key);
  /// Throws NoRoom.
  void use(std::shared_ptr<Box> box);

  ir::StoreHeader& header_;
  ir::StoreKind kind_;
  const ExpectedKeys& expected_;
  SharedBoxes& shared_;
  Ledger& ledger_;
  std::int64_t& fuel_;
  std::shared_ptr<Box> box_;
  /// What the ledger has been told of it.
  std::uint64_t box_bytes_ = 0;
  KeyTable table_;
  /// The box may have grown round keys of the table, which then move as they are recalled.
  bool box_overlaps_table_ = false;
  /// Since the last review.
  std::int64_t runs_ = 0;
  double steps_ = 0;
  double walked_ = 0;
  std::int64_t next_review_;
};

}  // namespace assay::model::native
