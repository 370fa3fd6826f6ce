// Slow NIM over the positions that one position can reach, for shapes where a full table would be nearly all waste:
// a few long piles beside short ones, or very many piles. It keeps nothing, and costs some 60 ns a move.
#pragma once

#include <assay/model/systems/slow_nim.hpp>
#include <assay/model/values/cost.hpp>

namespace assay::model {

/// An upper bound, found in time linear in the number of piles.
Cost nim_search_cost(std::span<const std::int64_t> piles, std::size_t k);

/// It charges nothing, and asks `budget` only whether to stop.
std::int64_t nim_search(std::span<const std::int64_t> piles, const NimQuestion& question, const Budget& budget);

}  // namespace assay::model
