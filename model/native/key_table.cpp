// Open addressing with linear probing. A packed handle is its numbers, their count, and a 1. Any other is the top half
// of its hash, its place in the pool in units of four bytes, and a 0; so the table grows without reading the pool.
#include <assay/model/native/key_table.hpp>

#include <bit>
#include <cstring>

namespace assay::model::native {
namespace {

constexpr std::size_t pool_unit = 4;
constexpr std::uint64_t top_half = ~std::uint64_t{0} << 32;
constexpr std::uint64_t odd_factor = 0x9e37'79b9'7f4a'7c15;

std::int64_t unfolded(std::uint64_t code) { return static_cast<std::int64_t>(code >> 1 ^ -(code & 1)); }

std::uint64_t mixed(std::uint64_t word) {
  word *= odd_factor;
  return (word ^ word >> 32) * odd_factor;
}

std::uint8_t* write_varint(std::uint8_t* to, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) *to++ = static_cast<std::uint8_t>(number | 0x80);
  *to = static_cast<std::uint8_t>(number);
  return to + 1;
}

std::uint64_t read_varint(const std::uint8_t*& from) {
  std::uint64_t number = 0;
  for (int shift = 0;; shift += 7) {
    number |= static_cast<std::uint64_t>(*from & 0x7f) << shift;
    if (*from++ < 0x80) return number;
  }
}

/// Place 0 is not used, so that no handle is 0.
std::size_t pool_offset(KeyTable::Handle handle) { return (((handle & ~top_half) >> 1) - 1) * pool_unit; }

}  // namespace

std::int64_t KeyTable::ticks(Words key) const {
  const std::int64_t miss = bytes() < (1 << 20) ? 40 : bytes() < (16 << 20) ? 160 : 400;
  return 60 + 10 * std::ssize(key) + miss;
}

std::size_t KeyTable::read(Handle handle, std::span<std::int64_t> room) const {
  if ((handle & 1) == 0) {
    const std::uint8_t* bytes = pool_.as<std::uint8_t>() + pool_offset(handle);
    const std::size_t length = read_varint(bytes);
    if (length > room.size()) throw NoRoom();
    for (std::size_t i = 0; i < length; ++i) room[i] = unfolded(read_varint(bytes));
    return length;
  }
  const std::size_t length = handle >> 1 & most_packed;
  if (length > room.size()) throw NoRoom();
  const int width = packed_widths[length];
  std::uint64_t payload = handle >> (1 + count_bits);
  for (std::size_t i = length; i-- > 0; payload >>= width)
    room[i] = unfolded(payload & ((std::uint64_t{1} << width) - 1));
  return length;
}

std::uint64_t KeyTable::hash_of(Handle handle) const { return (handle & 1) != 0 ? mixed(handle) : handle; }

std::uint64_t KeyTable::stage(Words key) {
  pool_.reserve(pool_end_ + 10 * key.size() + 32);
  std::uint8_t* const start = pool_.as<std::uint8_t>() + pool_end_;
  std::uint8_t* end = write_varint(start, key.size());
  std::uint64_t hash = key.size();
  for (const std::int64_t number : key) {
    end = write_varint(end, folded(number));
    hash = std::rotl(hash, 7) * 5 + static_cast<std::uint64_t>(number) * odd_factor;
  }
  staged_bytes_ = end - start;
  return mixed(hash) & top_half;
}

std::uint64_t* KeyTable::slot_of(Handle handle) const {
  const std::size_t mask = (std::size_t{1} << bits_) - 1;
  for (std::size_t i = hash_of(handle) >> (64 - bits_);; i = (i + 1) & mask) {
    std::uint64_t* const slot = slots_.as<std::uint64_t>() + i * stride_;
    if (*slot == handle || *slot == 0) return slot;
  }
}

std::uint64_t* KeyTable::slot_of_staged(std::uint64_t hash) const {
  const std::size_t mask = (std::size_t{1} << bits_) - 1;
  const std::uint8_t* const pool = pool_.as<std::uint8_t>();
  for (std::size_t i = hash >> (64 - bits_);; i = (i + 1) & mask) {
    std::uint64_t* const slot = slots_.as<std::uint64_t>() + i * stride_;
    if (*slot == 0) return slot;
    // No key's bytes are the start of another's.
    if ((*slot & (top_half | 1)) == hash &&
        std::memcmp(pool + pool_offset(*slot), pool + pool_end_, staged_bytes_) == 0) {
      return slot;
    }
  }
}

void KeyTable::make_room() {
  const std::size_t slots = bits_ == 0 ? 0 : std::size_t{1} << bits_;
  if (size_ < slots / 8 * 5) return;
  if (bits_ == 32) throw NoRoom();
  const int bits = std::max(bits_ + 1, 10);
  Pages old(&ledger_, (stride_ * sizeof(std::uint64_t)) << bits);
  old.swap(slots_);
  bits_ = bits;
  for (std::size_t i = 0; i < slots; ++i) {
    const std::uint64_t* const slot = old.as<std::uint64_t>() + i * stride_;
    if (*slot != 0) std::copy_n(slot, stride_, slot_of(*slot));
  }
}

void KeyTable::keep_if(Callback<bool, Words, std::int64_t> keep) {
  if (size_ == 0) return;
  Pages old(&ledger_, slots_.bytes());
  old.swap(slots_);
  size_ = 0;
  std::array<std::int64_t, most_packed> key{};
  for (std::size_t i = 0; i < std::size_t{1} << bits_; ++i) {
    const std::uint64_t* const slot = old.as<std::uint64_t>() + i * stride_;
    const bool is_packed = (*slot & 1) != 0;
    if (*slot == 0 || (is_packed && !keep(Words(key.data(), read(*slot, key)), static_cast<std::int64_t>(slot[1]))))
      continue;
    std::copy_n(slot, stride_, slot_of(*slot));
    ++size_;
  }
}

std::int64_t* KeyTable::find(Words key) {
  if (size_ == 0) return nullptr;
  const std::optional<Handle> handle = packed(key);
  std::uint64_t* const slot = handle ? slot_of(*handle) : slot_of_staged(stage(key));
  return *slot != 0 ? reinterpret_cast<std::int64_t*>(slot + 1) : nullptr;
}

KeyTable::Entered KeyTable::claim(std::uint64_t* slot, Handle handle) {
  const bool is_new = *slot == 0;
  if (is_new) {
    *slot = handle;
    ++size_;
  }
  return {*slot, reinterpret_cast<std::int64_t*>(slot + 1), is_new};
}

void KeyTable::prefetch(Handle handle) const {
  if (bits_ > 0) __builtin_prefetch(slots_.as<std::uint64_t>() + (mixed(handle) >> (64 - bits_)) * stride_);
}

KeyTable::Entered KeyTable::enter(Handle handle) {
  make_room();
  return claim(slot_of(handle), handle);
}

KeyTable::Entered KeyTable::enter(Words key) {
  if (const std::optional<Handle> handle = packed(key)) return enter(*handle);
  make_room();
  const std::uint64_t hash = stage(key);
  const std::uint64_t place = pool_end_ / pool_unit + 1;
  if (place >> 31 != 0) throw NoRoom();
  const Entered entered = claim(slot_of_staged(hash), hash | place << 1);
  if (entered.is_new) pool_end_ += (staged_bytes_ + pool_unit - 1) / pool_unit * pool_unit;
  return entered;
}

}  // namespace assay::model::native
