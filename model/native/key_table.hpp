// A hash table whose keys are lists of words. A key of a few small numbers is packed into its slot, so that a look-up
// is one miss in the processor's cache; any other is kept in a pool, at a byte for each small number.
#pragma once

#include <assay/model/exact/code.hpp>
#include <assay/model/native/pages.hpp>

#include <array>
#include <optional>

namespace assay::model::native {

class KeyTable {
 public:
  /// What a slot holds of its key. It stays the same as the table grows, and is never 0.
  using Handle = std::uint64_t;

  /// A set has no room for values.
  KeyTable(Ledger& ledger, bool is_set) : ledger_(ledger), stride_(is_set ? 1 : 2), slots_(&ledger), pool_(&ledger) {}

  std::size_t size() const { return size_; }
  std::uint64_t bytes() const { return slots_.bytes() + pool_.bytes(); }
  /// About what a look-up of such a key costs.
  std::int64_t ticks(Words key) const;

  /// Null if it is absent.
  std::int64_t* find(Words key);
  struct Entered {
    Handle handle = 0;
    /// 0 at first.
    std::int64_t* value = nullptr;
    bool is_new = false;
  };
  Entered enter(Words key);

  /// A key's handle, if it is packed. Such keys can be fetched ahead, and entered by their handle.
  static std::optional<Handle> packed(Words key) {
    if (key.size() > most_packed) return std::nullopt;
    const int width = packed_widths[key.size()];
    std::uint64_t payload = 0;
    std::uint64_t all_bits = 0;
    for (const std::int64_t number : key) {
      all_bits |= folded(number);
      payload = payload << width | folded(number);
    }
    if (all_bits >> width != 0) return std::nullopt;
    return (payload << count_bits | key.size()) << 1 | 1;
  }
  void prefetch(Handle handle) const;
  Entered enter(Handle handle);

  /// Writes a key, and returns its length. Throws NoRoom if that is more than the room.
  std::size_t read(Handle handle, std::span<std::int64_t> room) const;

  /// Drops each packed key for which `keep`, given it and its value, returns false.
  void keep_if(Callback<bool, Words, std::int64_t> keep);

 private:
  static constexpr int count_bits = 4;
  static constexpr std::size_t most_packed = (1 << count_bits) - 1;
  static constexpr std::array<int, most_packed + 1> packed_widths = [] {
    std::array<int, most_packed + 1> widths{};
    for (std::size_t count = 1; count <= most_packed; ++count)
      widths[count] = (63 - count_bits) / static_cast<int>(count);
    return widths;
  }();

  /// Small numbers of either sign become small natural ones.
  static std::uint64_t folded(std::int64_t number) { return static_cast<std::uint64_t>(number) << 1 ^ (number >> 63); }

  /// The slot that has this key, or the empty one where it belongs.
  std::uint64_t* slot_of(Handle handle) const;
  /// The same for a key that was just written past the end of the pool.
  std::uint64_t* slot_of_staged(std::uint64_t hash) const;
  /// Returns its hash.
  std::uint64_t stage(Words key);
  std::uint64_t hash_of(Handle handle) const;
  Entered claim(std::uint64_t* slot, Handle handle);
  void make_room();

  Ledger& ledger_;
  std::size_t stride_;
  Pages slots_;
  /// A slot's index is the top `bits_` bits of a hash.
  int bits_ = 0;
  std::size_t size_ = 0;
  Pages pool_;
  std::size_t pool_end_ = 0;
  std::size_t staged_bytes_ = 0;
};

}  // namespace assay::model::native
