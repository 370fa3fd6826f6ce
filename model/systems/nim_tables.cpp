#include <assay/model/systems/nim_kernel.hpp>
#include <assay/model/systems/nim_tables.hpp>
#include <assay/model/systems/tuning.hpp>

#include <tbb/collaborative_call_once.h>

#include <deque>
#include <utility>

namespace assay::model {

/// The last slab that nobody needs any more, whose memory the next one takes over.
class SpareSlab {
 public:
  std::unique_ptr<NimSlab> exchange(std::unique_ptr<NimSlab> slab) {
    const std::lock_guard lock(mutex_);
    return std::exchange(slab_, std::move(slab));
  }

 private:
  std::mutex mutex_;
  std::unique_ptr<NimSlab> slab_;
};

class NimTables::Table {
 public:
  explicit Table(const NimShape& shape) : shape_(shape) {}

  SharedSlab find(std::int64_t top) {
    const std::lock_guard lock(mutex_);
    return top < std::ssize(alive_) ? alive_[top].lock() : nullptr;
  }

  /// Fills forward from the nearest slab that is still there.
  SharedSlab reach(std::int64_t top, const Budget& budget) {
    SharedSlab slab;
    for (std::int64_t below = top; below >= 0 && !slab; --below) slab = find(below);
    while (!slab || slab->top() < top) slab = slab_after(slab, budget);
    return slab;
  }

  std::int64_t kept_count() const {
    const std::lock_guard lock(mutex_);
    return std::ssize(kept_);
  }

  void keep_up_to(std::int64_t top, const Budget& budget) {
    for (std::int64_t next = kept_count(); next <= top; ++next) {
      SharedSlab slab = reach(next, budget);
      const std::lock_guard lock(mutex_);
      if (std::ssize(kept_) != next) continue;
      kept_bytes_ += slab->bytes();
      kept_.push_back(std::move(slab));
    }
  }

  void widen_window(std::size_t slabs) {
    const std::lock_guard lock(mutex_);
    window_ = std::max(window_, slabs);
  }

  bool prefers_search(std::int64_t top, double work) {
    const std::lock_guard lock(mutex_);
    const double done = kept_.empty() ? 0 : work_to_keep(shape_, std::ssize(kept_) - 1);
    const bool cheaper = searched_ + work < work_to_keep(shape_, top) - done;
    searched_ = cheaper ? searched_ + work : 0;
    return cheaper;
  }

  std::size_t bytes() const {
    const std::lock_guard lock(mutex_);
    return std::max(kept_bytes_, latest_bytes_);
  }

 private:
  /// One slab in the making. Threads that wait for it help to fill it.
  struct Filling {
    tbb::collaborative_once_flag once;
    SharedSlab slab;
  };

  SharedSlab slab_after(const SharedSlab& before, const Budget& budget) {
    const std::int64_t top = before ? before->top() + 1 : 0;
    std::shared_ptr<Filling> filling;
    {
      const std::lock_guard lock(mutex_);
      if (top >= std::ssize(alive_)) {
        alive_.resize(top + 1);
        fillings_.resize(top + 1);
      }
      if (SharedSlab slab = alive_[top].lock()) return slab;
      filling = fillings_[top].lock();
      if (!filling) {
        fillings_[top] = filling = std::make_shared<Filling>();
        forget_oldest();
      }
    }
    tbb::collaborative_call_once(filling->once, [&] { filling->slab = fill(top, before.get(), budget); });
    return filling->slab;
  }

  SharedSlab fill(std::int64_t top, const NimSlab* before, const Budget& budget) {
    std::unique_ptr<NimSlab> fresh = std::make_unique<NimSlab>(shape_, top, spare_->exchange(nullptr));
    fill_slab(*fresh, before, budget);
    const auto recycle = [spare = spare_](NimSlab* slab) { spare->exchange(std::unique_ptr<NimSlab>(slab)); };
    SharedSlab slab = std::shared_ptr<NimSlab>(fresh.release(), recycle);
    const std::lock_guard lock(mutex_);
    alive_[top] = slab;
    latest_.push_back(slab);
    latest_bytes_ += slab->bytes();
    return slab;
  }

  /// Makes way for one more slab.
  void forget_oldest() {
    while (latest_.size() >= window_ && latest_bytes_ > bytes_of_latest_slabs) {
      latest_bytes_ -= latest_.front()->bytes();
      latest_.pop_front();
    }
  }

  NimShape shape_;
  std::shared_ptr<SpareSlab> spare_ = std::make_shared<SpareSlab>();
  mutable std::mutex mutex_;
  std::vector<std::weak_ptr<const NimSlab>> alive_;
  std::vector<std::weak_ptr<Filling>> fillings_;
  std::vector<SharedSlab> kept_;
  std::size_t kept_bytes_ = 0;
  std::deque<SharedSlab> latest_;
  std::size_t latest_bytes_ = 0;
  /// How many slabs a stream needs at a time.
  std::size_t window_ = 2;
  double searched_ = 0;
};

std::vector<SharedSlab> NimTables::slabs(const NimShape& shape, std::int64_t first, std::int64_t last, Use use,
                                         const Budget& budget) {
  const std::shared_ptr<Table> table = table_of(shape);
  if (use == Use::keep) {
    table->keep_up_to(last, budget);
  } else {
    table->widen_window(last - first + 1);
  }
  std::vector<SharedSlab> slabs;
  for (std::int64_t top = first; top <= last; ++top) slabs.push_back(table->reach(top, budget));
  make_room(*table, budget.limits().memory);
  return slabs;
}

SharedSlab NimTables::passing_slab(const NimShape& shape, std::int64_t top) {
  const std::shared_ptr<Table> table = table_of(shape);
  return top < table->kept_count() ? nullptr : table->find(top);
}

bool NimTables::prefers_search(const NimShape& shape, std::int64_t top, double work) {
  return table_of(shape)->prefers_search(top, work);
}

std::shared_ptr<NimTables::Table> NimTables::table_of(const NimShape& shape) {
  const std::lock_guard lock(mutex_);
  std::shared_ptr<Table>& table = tables_[shape];
  if (!table) table = std::make_shared<Table>(shape);
  return table;
}

void NimTables::make_room(const Table& growing, std::uint64_t memory) {
  const std::lock_guard lock(mutex_);
  std::uint64_t others = 0;
  for (const auto& [shape, table] : tables_) others += table.get() == &growing ? 0 : table->bytes();
  if (others <= memory / 2) return;
  std::erase_if(tables_, [&](const auto& entry) { return entry.second.get() != &growing; });
  ++generation_;
}

std::shared_ptr<NimTables> make_nim_tables() { return std::make_shared<NimTables>(); }

double work_to_keep(const NimShape& shape, std::int64_t top) {
  const Cost cost = shape.cost(0, top);
  return cost.work + cost.memory / fresh_bytes_per_work;
}

}  // namespace assay::model
