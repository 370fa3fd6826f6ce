#include <assay/model/native/store.hpp>
#include <assay/model/native/tuning.hpp>

#include <algorithm>
#include <cmath>

namespace assay::model::native {
namespace {

/// Larger coordinates get no cell, so that the ends of a box cannot overflow.
constexpr std::int64_t farthest_coordinate = std::int64_t{1} << 60;

}  // namespace

Store::Store(ir::StoreHeader& header, ir::StoreKind kind, const ExpectedKeys& expected, SharedBoxes& shared,
             Ledger& ledger, std::int64_t& fuel)
    : header_(header),
      kind_(std::move(kind)),
      expected_(expected),
      shared_(shared),
      ledger_(ledger),
      fuel_(fuel),
      table_(ledger, false),
      next_review_(first_review) {}

Store::~Store() {
  header_ = {};
  ledger_.give_back(box_bytes_);
  const std::lock_guard lock(shared_.mutex);
  box_.reset();
}

bool Store::put(Words key, std::int64_t value) {
  const std::optional<std::int64_t> index = index_of(key);
  const int bytes = kind_.cell_bytes();
  if (!index || (bytes < 8 && (value < 0 || value >= (std::int64_t{1} << 8 * bytes) - 1))) return false;
  box_->set_cell(*index, bytes < 8 ? value + 1 : value ^ ir::failure);
  return true;
}

std::int64_t Store::recall(Words key) {
  fuel_ -= table_.ticks(key);
  const std::int64_t* const value = table_.find(key);
  if (value == nullptr) return ir::absent;
  if (box_overlaps_table_) put(key, *value);
  return *value;
}

std::int64_t Store::find(Words key) {
  const std::optional<std::int64_t> index = index_of(key);
  const std::int64_t cell = index ? box_->cell(*index) : 0;
  if (cell == 0) return recall(key);
  return kind_.cell_bytes() < 8 ? cell - 1 : cell ^ ir::failure;
}

void Store::remember(Words key, std::int64_t value, bool may_hash) {
  fuel_ -= 80;
  ++header_.stored;
  if (kind_.coordinates > 0 && (index_of(key) || grow_to(key)) && put(key, value)) return;
  const bool holds_steps = kind_.stored == ir::Stored::steps;
  if (!may_hash || (holds_steps && table_.bytes() > std::min(most_step_bytes, ledger_.limit() / 16))) return;
  fuel_ -= table_.ticks(key);
  *table_.enter(key).value = value;
  header_.hashed = static_cast<std::int64_t>(table_.size());
  if (!holds_steps) header_.is_poor = header_.hashed > header_.stored / 2 ? 1 : 0;
}

void Store::keep_steps(Words key, std::int64_t steps, std::int64_t walked) {
  remember(key, steps, true);
  steps_ += static_cast<double>(steps);
  walked_ += static_cast<double>(walked + 1);
  if (++runs_ < next_review_ && walked_ < most_unreviewed_steps) return;
  if (steps_ < least_steps_per_walked * walked_) header_.is_poor = 1;
  next_review_ = 2 * runs_;
  steps_ = walked_ = 0;
}

std::optional<Bounds> Store::bounds_with(Words key) const {
  const bool is_natural = !kind_.holds_results() && kind_.stored != ir::Stored::steps;
  Bounds larger = box_ ? box_->bounds() : Bounds();
  const Words sorted = key.last(kind_.sorted);
  if (!sorted.empty() && (!std::ranges::is_sorted(sorted) || std::ranges::max(key) >= ir::rank_row))
    return std::nullopt;
  for (std::size_t i = 0; i < key.size(); ++i) {
    const bool is_sorted = i + sorted.size() >= key.size();
    const std::int64_t place = is_sorted ? key.back() : key[i];
    if (place > farthest_coordinate || place < -farthest_coordinate) return std::nullopt;
    std::int64_t least = box_ || !sorted.empty() ? larger.origin[i] : place;
    std::int64_t end = least + std::max<std::int64_t>(larger.extent[i], 1);
    // The cells grow by about half.
    const std::int64_t step = (end - least) / (is_sorted ? 2 * std::ssize(sorted) : 2) + 1;
    const std::int64_t expected =
        expected_.greatest.empty() ? ir::absent : expected_.greatest[is_sorted ? key.size() - 1 : i];
    if (place >= end) {
      end = std::max(place + 1, end + step);
      if (place <= expected && expected < end) end = expected + 1;
    }
    if (place < least) least = std::min(place, is_natural ? std::max<std::int64_t>(least - step, 0) : least - step);
    larger.origin[i] = least;
    larger.extent[i] = sorted.empty() ? end - least : std::min(end, ir::rank_row);
  }
  return larger;
}

Bounds Store::with_expected(const Bounds& bounds) const {
  Bounds whole = bounds;
  const std::int64_t farthest = kind_.sorted > 0 ? ir::rank_row : farthest_coordinate;
  for (std::size_t i = 0; i < expected_.greatest.size(); ++i) {
    const std::int64_t greatest =
        i + kind_.sorted >= expected_.greatest.size() ? expected_.greatest.back() : expected_.greatest[i];
    if (greatest >= farthest || greatest < 0) return bounds;
    whole.extent[i] = std::max(bounds.extent[i], greatest + 1 - bounds.origin[i]);
  }
  const double cells = Box::count_cells(kind_, whole);
  const bool fits = cells * kind_.cell_bytes() <= static_cast<double>(ledger_.limit()) / 2;
  return fits && cells <= 2 * expected_.count && is_dense_enough(whole, leeway_of_expected_keys) ? whole : bounds;
}

bool Store::is_dense_enough(const Bounds& bounds, double leeway) const {
  const double values = static_cast<double>(header_.stored) * std::max<double>(box_.use_count(), 1);
  return Box::count_cells(kind_, bounds) <=
         std::max(least_box_cells, (kind_.sorted > 0 ? sorted_cells_per_value : cells_per_value) * leeway * values);
}

bool Store::is_worth(const Bounds& bounds) {
  if (!is_dense_enough(bounds, 1)) return false;
  const double cells = Box::count_cells(kind_, bounds);
  const double bytes = cells * kind_.cell_bytes();
  const double limit = static_cast<double>(ledger_.limit());
  if (kind_.stored != ir::Stored::steps) return bytes <= limit;
  if (cells <= most_step_cells && bytes <= limit / 16) return true;
  header_.is_poor = 1;
  return false;
}

void Store::use(std::shared_ptr<Box> box) {
  ledger_.take(box->bytes());
  ledger_.give_back(std::exchange(box_bytes_, box->bytes()));
  box_ = std::move(box);
  box_overlaps_table_ = true;
  box_->describe(header_);
  header_.is_poor = 0;
}

void Store::catch_up() {
  const std::lock_guard lock(shared_.mutex);
  if (std::shared_ptr<Box> newest = shared_.newest[kind_].lock(); newest && newest != box_) use(std::move(newest));
}

bool Store::grow_to(Words key) {
  if (const std::optional<Bounds> larger = bounds_with(key); !larger || !is_worth(*larger)) return false;
  try {
    const std::lock_guard lock(shared_.mutex);
    std::weak_ptr<Box>& newest = shared_.newest[kind_];
    if (std::shared_ptr<Box> theirs = newest.lock(); theirs && theirs != box_) use(std::move(theirs));
    if (index_of(key)) return true;
    const Bounds needed = *bounds_with(key);
    if (!is_worth(needed)) return false;
    const Bounds larger = with_expected(needed);
    const std::uint64_t bytes = std::llround(Box::count_cells(kind_, larger)) * kind_.cell_bytes();
    const std::uint64_t more = bytes - std::min(bytes, box_bytes_);
    ledger_.take(more);
    box_bytes_ += more;
    if (box_.use_count() == 1 && box_->extend_to(larger)) {
      box_->describe(header_);
      header_.is_poor = 0;
    } else {
      ledger_.give_back(more);
      box_bytes_ -= more;
      const std::shared_ptr<Box> smaller = box_;
      use(std::make_shared<Box>(kind_, larger));
      if (smaller) box_->copy_cells_of(*smaller);
      newest = box_;
    }
    fuel_ -= static_cast<std::int64_t>(bytes);
    // While the hash table holds anything, each new key is looked for there too.
    box_overlaps_table_ = table_.bytes() > bytes;
    if (!box_overlaps_table_) table_.keep_if([&](Words hashed, std::int64_t value) { return !put(hashed, value); });
    header_.hashed = static_cast<std::int64_t>(table_.size());
    return true;
  } catch (const NoRoom&) {
    return false;
  }
}

double Store::growth_to(Words key) const {
  if (!box_ || header_.is_poor != 0 || key.size() != kind_.coordinates || kind_.sorted > 0) return 1;
  const Bounds& bounds = box_->bounds();
  double growth = 1;
  for (std::size_t i = 0; i < key.size(); ++i) {
    growth *= std::max(1.0, (static_cast<double>(key[i]) - static_cast<double>(bounds.origin[i])) / bounds.extent[i]);
  }
  return growth;
}

}  // namespace assay::model::native
