// The layout of slow NIM's tables. A slab holds the sorted positions with one greatest pile. In it a plane fixes all
// but the two smallest piles, and a row all but the smallest; so each option of a row is another row, shifted by at
// most one. A cell with key 0, "no option", stands before and after each row.
//
// A key is a value in a form that makes the best option one vector operation:
//   remoteness r:    ~r if even, r + 1 if odd; the best option has the greatest key, unsigned
//   Grundy value g:  the bit 1 << g; the mex is the lowest bit missing from their union
#pragma once

#include <assay/model/systems/slow_nim.hpp>
#include <assay/model/values/cost.hpp>

#include <bit>
#include <cstdlib>
#include <optional>

namespace assay::model {

/// A position with fewer piles gets empty ones.
inline constexpr std::size_t min_table_piles = 3;
/// The kernel reads and writes whole vectors, so up to this many bytes past a row. A slab has such a margin at each
/// end.
inline constexpr std::size_t slab_overrun_bytes = 64;

/// Which table.
struct NimShape {
  std::size_t piles = min_table_piles;
  NimQuestion question;
  /// 2, 4 or 8.
  std::size_t key_bytes = 2;

  /// The shape with the narrowest keys that cannot overflow up to a greatest pile of `top`, if there is one.
  static std::optional<NimShape> reaching(std::size_t piles, const NimQuestion& question, std::int64_t top);

  /// The work to fill the slabs up to `top`, and the memory to hold those from `first` on.
  Cost cost(std::int64_t first, std::int64_t top) const;

  auto operator<=>(const NimShape&) const = default;
};

template <std::unsigned_integral Key>
std::int64_t value_of_key(Key key, NimValue value) {
  if (value == NimValue::grundy) return std::countr_zero(key);
  const std::int64_t signed_key = static_cast<std::make_signed_t<Key>>(key);
  return signed_key < 0 ? ~signed_key : signed_key - 1;
}

class NimSlab {
 public:
  /// Its keys are not yet filled. It takes over the memory of `spare`, since fresh pages cost more than filling them.
  NimSlab(const NimShape& shape, std::int64_t top, std::unique_ptr<NimSlab> spare = nullptr);

  const NimShape& shape() const { return shape_; }
  std::int64_t top() const { return top_; }
  std::size_t bytes() const { return bytes_; }

  /// What pile number `pile` adds to a position's cell if it is so high. It is the same in every slab of a table.
  std::size_t offset(std::size_t pile, std::int64_t height) const { return offsets_[pile * (top_ + 1) + height]; }

  template <class Key>
  const Key* keys() const {
    return static_cast<const Key*>(memory_.get()) + slab_overrun_bytes / sizeof(Key);
  }
  template <class Key>
  Key* keys() {
    return static_cast<Key*>(memory_.get()) + slab_overrun_bytes / sizeof(Key);
  }

  /// Of a position whose greatest pile is `top()`.
  std::int64_t value(std::span<const std::int64_t> piles) const {
    std::size_t cell = 0;
    for (std::size_t pile = 0; pile + 1 < piles.size(); ++pile) cell += offset(pile, piles[pile]);
    return value_at(cell);
  }

  std::int64_t value_at(std::size_t cell) const {
    if (shape_.key_bytes == 2) return value_of_key(keys<std::uint16_t>()[cell], shape_.question.value);
    if (shape_.key_bytes == 4) return value_of_key(keys<std::uint32_t>()[cell], shape_.question.value);
    return value_of_key(keys<std::uint64_t>()[cell], shape_.question.value);
  }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  std::size_t lay_out();

  NimShape shape_;
  std::int64_t top_;
  std::vector<std::size_t> offsets_;
  std::size_t bytes_;
  std::unique_ptr<void, Free> memory_;
};

}  // namespace assay::model
