#include <assay/model/native/runs.hpp>
#include <assay/model/native/tuning.hpp>

#include <algorithm>

namespace assay::model::native {
namespace {

constexpr std::size_t header_words = sizeof(ir::RunHeader) / sizeof(std::int64_t);

}  // namespace

std::size_t Runs::place_of(Words key, Record& line) {
  const std::optional<KeyTable::Handle> handle = KeyTable::packed(key);
  const std::size_t guess = line.latest != 0 ? label_at(line.latest).follower : 0;
  if (guess != 0 && label_at(guess).key == handle) return line.latest = guess;
  const std::size_t fresh = kept_->end + sizeof(Label) / sizeof(std::int64_t);
  const std::size_t end = fresh + header_words + kept_->words;
  kept_->records.reserve(end * sizeof(std::int64_t));
  const KeyTable::Entered entered = handle ? kept_->places.enter(*handle) : kept_->places.enter(key);
  if (entered.is_new) {
    *entered.value = static_cast<std::int64_t>(fresh);
    label_at(fresh).key = entered.handle;
    kept_->end = end;
  }
  if (line.latest != 0) label_at(line.latest).follower = *entered.value;
  return line.latest = *entered.value;
}

ir::RunHeader& Runs::open(Words key, std::int64_t length, std::size_t words) {
  // Each run is read again after values have gained a bit, which is seldom.
  if (!kept_ || kept_->words != words ||
      kept_->records.bytes() + kept_->places.bytes() > std::min(most_run_bytes, ledger_.limit() / 8)) {
    kept_.emplace(ledger_, words);
    for (Record& each : lines_) each.latest = 0;
  }
  Record& line = lines_[key[0]];
  const std::size_t place = place_of(key, line);
  std::uint64_t* const record = kept_->records.as<std::uint64_t>() + place;
  ir::RunHeader& run = *reinterpret_cast<ir::RunHeader*>(record);
  if (run.length > length) std::fill_n(record, header_words + words, 0);
  latest_ = record + header_words;
  run.bits = address_of(latest_);
  run.room = 64 * static_cast<std::int64_t>(words);
  workspace_.fuel -= 100 + 2 * static_cast<std::int64_t>(words);

  line.spared += run.length;
  const bool is_reviewed = ++line.opened >= first_run_review && (line.opened & (line.opened - 1)) == 0;
  if (is_reviewed && line.spared < least_spared_options * line.opened) workspace_.links[key[0]] = 1;
  return run;
}

void Runs::close() {
  if (std::exchange(union_round_, workspace_.round) != workspace_.round) {
    union_.assign(latest_, latest_ + kept_->words);
    return;
  }
  // In fours, which the compiler turns into vectors.
  std::uint64_t* to = union_.data();
  const std::uint64_t* const end = latest_ + union_.size();
  const std::uint64_t* from = latest_;
  for (; end - from >= 4; from += 4, to += 4) {
    const std::array<std::uint64_t, 4> both = {to[0] | from[0], to[1] | from[1], to[2] | from[2], to[3] | from[3]};
    std::ranges::copy(both, to);
  }
  for (; from < end; ++from, ++to) *to |= *from;
}

std::span<const std::uint64_t> Runs::values() const {
  return union_round_ == workspace_.round ? union_ : std::span<const std::uint64_t>();
}

}  // namespace assay::model::native
