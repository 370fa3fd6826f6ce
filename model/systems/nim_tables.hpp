// The slabs of slow NIM that threads share. This is a cache and no more: a slab that has gone is filled again, and
// nothing here charges or refuses. Callers settle that beforehand, from NimShape::cost.
#pragma once

#include <assay/model/systems/nim_slab.hpp>

#include <atomic>
#include <map>
#include <mutex>

namespace assay::model {

// The ways to a position's value, as `--stats` names them.
inline constexpr const char* nim_formula_path = "closed form for `slow_nim`";
inline constexpr const char* nim_table_path = "whole table for `slow_nim`";
inline constexpr const char* nim_stream_path = "stream of slabs for `slow_nim`";
inline constexpr const char* nim_search_path = "search for `slow_nim`";

using SharedSlab = std::shared_ptr<const NimSlab>;

class NimTables {
 public:
  /// Whether the slabs up to the one asked for stay, or only the latest few.
  enum class Use { keep, stream };

  /// The slabs with a greatest pile from `first` to `last`. Each lives at least as long as the caller holds it.
  std::vector<SharedSlab> slabs(const NimShape& shape, std::int64_t first, std::int64_t last, Use use,
                                const Budget& budget);
  /// A slab that a stream has at hand, if the table does not keep it.
  SharedSlab passing_slab(const NimShape& shape, std::int64_t top);

  /// Whether to answer one position by a search of so much work, and not yet grow the table to `top`. It says so until
  /// such searches have cost as much as the table would, which is within a factor 2 of the best choice.
  bool prefers_search(const NimShape& shape, std::int64_t top, double work);

  /// Changes when tables were dropped for room. Whoever holds on to slabs should then let go.
  std::uint64_t generation() const { return generation_.load(std::memory_order_relaxed); }

 private:
  class Table;

  std::shared_ptr<Table> table_of(const NimShape& shape);
  void make_room(const Table& growing, std::uint64_t memory);

  std::mutex mutex_;
  std::map<NimShape, std::shared_ptr<Table>> tables_;
  std::atomic<std::uint64_t> generation_ = 0;
};

/// The work to fill the slabs up to `top` and to get pages for them all, which a stream does not need.
double work_to_keep(const NimShape& shape, std::int64_t top);

}  // namespace assay::model
