#include <assay/core/errors.hpp>
#include <assay/model/games/memo.hpp>
#include <assay/model/games/tuning.hpp>
#include <assay/model/values/value_kind.hpp>

#include <algorithm>
#include <bit>
#include <cstring>

namespace assay::model {
namespace {

// A small number is written doubled. A big one is an odd header with its number of pieces, and then the pieces.
constexpr std::uint64_t piece_bits = 62;

/// Up to eight bytes, as they would lie in memory.
std::uint64_t packed(std::string_view bytes) {
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const std::size_t place = std::endian::native == std::endian::little ? i : 7 - i;
    word |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << 8 * place;
  }
  return word;
}

/// A short key itself, or a long one's hash.
inline std::uint64_t digest_of(std::string_view key) {
  return key.size() <= sizeof(std::uint64_t) ? packed(key) : std::hash<std::string_view>()(key);
}

std::uint32_t mixed(std::uint64_t word) {
  constexpr std::uint64_t golden = 0x9E3779B97F4A7C15U;
  word *= golden;
  return static_cast<std::uint32_t>((word ^ word >> 32) * golden >> 32);
}

class KeyReader {
 public:
  KeyReader(std::string_view key, Heap& heap) : rest_(key), heap_(heap) {}

  bool at_end() const { return rest_.empty(); }

  Word instance(const Program& program) {
    const Rules& rules = program.rules[count()];
    Word read = heap_.instance(rules, rules.parameter_types.size());
    for (const Type& type : rules.parameter_types) heap_.append(read, type.is_list() ? list() : natural());
    return read;
  }

 private:
  std::uint64_t count() {
    std::uint64_t read = 0;
    for (int shift = 0;; shift += 7) {
      const std::uint64_t byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      read |= (byte & 127) << shift;
      if (byte < 128) return read;
    }
  }

  Word natural() {
    const std::uint64_t header = count();
    if (header % 2 == 0) return Word::from_doubled(static_cast<std::int64_t>(header));
    Integer number;
    for (std::uint64_t i = 0; i < header / 2; ++i) number += Integer(count()) << i * piece_bits;
    return heap_.integer(std::move(number));
  }

  Word list() {
    const std::uint64_t length = count();
    Word read = heap_.list(length);
    for (std::uint64_t i = 0; i < length; ++i) heap_.append(read, natural());
    return read;
  }

  std::string_view rest_;
  Heap& heap_;
};

}  // namespace

inline void Memo::write_count(std::uint64_t count) {
  for (; count >= 128; count >>= 7) scratch_.push_back(static_cast<char>(count | 128));
  scratch_.push_back(static_cast<char>(count));
}

void Memo::write_natural(const Word& number, Heap& heap) {
  weight_ += std::min<std::uint64_t>(to_count(number), UINT32_MAX);
  if (number.is_small()) return write_count(number.doubled());
  Integer rest = number.cell().big;
  const std::uint64_t pieces = (rest.bits() + piece_bits - 1) / piece_bits;
  heap.charge(pieces * (24 + pieces));
  write_count(2 * pieces + 1);
  for (; rest.sign() > 0; rest = rest >> piece_bits) write_count(*(rest & Word::greatest).to_int64());
}

Memo::Id Memo::enter(std::span<const Word> components, Heap& heap) {
  scratch_.clear();
  weight_ = 0;
  for (const Word& component : components) {
    const Rules& rules = *component.cell().rules;
    write_count(rules.id);
    for (const Word& parameter : component.items()) {
      if (parameter.is_small() || parameter.cell().kind == Cell::Kind::big) {
        write_natural(parameter, heap);
        continue;
      }
      heap.charge(parameter.items().size() / 2);
      write_count(parameter.items().size());
      for (const Word& element : parameter.items()) write_natural(element, heap);
    }
  }
  if (entries_.size() >= greatest_game_value || scratch_.size() > UINT32_MAX) {
    throw LimitReached("a game has more positions than the limit of " + grouped(greatest_game_value));
  }
  // The arena is copied as it grows, and a few long positions may be all that it takes to fill the memory.
  if (keys_.size() + scratch_.size() > keys_.capacity()) [[unlikely]] {
    heap.budget().require_memory(heap.bytes() + bytes() + std::max(keys_.capacity(), scratch_.size()));
  }
  const std::size_t before = entries_.size();
  const Id id = find_or_add(scratch_);
  heap.charge(6 + components.size() + (entries_.size() - before) * new_entry_work);
  return id;
}

std::string_view Memo::key(const Entry& entry) const {
  const bool is_short = entry.length <= sizeof(entry.key);
  return {is_short ? reinterpret_cast<const char*>(&entry.key) : keys_.data() + entry.key, entry.length};
}

Memo::Id Memo::find_or_add(std::string_view wanted) {
  if (entries_.size() * 4 >= buckets_.size() * 3) double_buckets();
  const bool is_short = wanted.size() <= sizeof(Entry::key);
  const std::uint64_t digest = digest_of(wanted);
  const std::uint32_t hash = mixed(digest);
  const std::size_t mask = buckets_.size() - 1;
  std::size_t place = hash & mask;
  for (; buckets_[place].id_plus_one != 0; place = (place + 1) & mask) {
    if (buckets_[place].hash != hash) continue;
    const Id id = buckets_[place].id_plus_one - 1;
    const Entry& entry = entries_[id];
    if (entry.length == wanted.size() && (is_short ? entry.key == digest : key(entry) == wanted)) return id;
  }
  if (!is_short) keys_ += wanted;
  entries_.push_back({is_short ? digest : keys_.size() - wanted.size(), static_cast<std::uint32_t>(wanted.size())});
  buckets_[place] = {hash, static_cast<Id>(entries_.size())};
  return buckets_[place].id_plus_one - 1;
}

inline void Memo::place_in(std::vector<Bucket>& buckets, Bucket bucket) {
  const std::size_t mask = buckets.size() - 1;
  std::size_t place = bucket.hash & mask;
  while (buckets[place].id_plus_one != 0) place = (place + 1) & mask;
  buckets[place] = bucket;
}

void Memo::double_buckets() {
  std::vector<Bucket> doubled(2 * buckets_.size());
  for (const Bucket& bucket : buckets_) {
    if (bucket.id_plus_one != 0) place_in(doubled, bucket);
  }
  buckets_ = std::move(doubled);
}

Word Memo::components(Id id, const Program& program, Heap& heap) const {
  Word list = heap.list();
  for (KeyReader reader(key(entries_[id]), heap); !reader.at_end();) heap.append(list, reader.instance(program));
  return list;
}

std::uint64_t Memo::bytes() const {
  return keys_.capacity() + entries_.capacity() * sizeof(Entry) + buckets_.size() * sizeof(Bucket);
}

// In place, since the search may have failed for want of memory.
void Memo::drop_unsolved() {
  buckets_ = std::vector<Bucket>();
  std::erase_if(entries_, [](const Entry& entry) { return entry.value == unsolved; });
  std::size_t kept_bytes = 0;
  for (Entry& entry : entries_) {
    if (entry.length <= sizeof(entry.key)) continue;
    std::memmove(keys_.data() + kept_bytes, keys_.data() + entry.key, entry.length);
    entry.key = std::exchange(kept_bytes, kept_bytes + entry.length);
  }
  keys_.resize(kept_bytes);
  if (keys_.size() < keys_.capacity() / 2) keys_.shrink_to_fit();
  if (entries_.size() < entries_.capacity() / 2) entries_.shrink_to_fit();
  buckets_.resize(std::bit_ceil(std::max<std::size_t>(16, entries_.size() * 4 / 3 + 1)));
  for (Id id = 0; id < entries_.size(); ++id) place_in(buckets_, {mixed(digest_of(key(entries_[id]))), id + 1});
}

}  // namespace assay::model
