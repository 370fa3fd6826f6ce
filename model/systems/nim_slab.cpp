#include <assay/core/errors.hpp>
#include <assay/model/systems/nim_slab.hpp>

#include <array>
#include <tuple>

namespace assay::model {
namespace {

/// The mean number of options of a row, as the kernel lists them: each set of upper piles that leaves none, one or both
/// of the two smallest piles to be lowered.
double options_of_mean_row(double piles, double k, double top) {
  const double upper = piles - 2;
  const auto moves = [&](double lowered) {
    return count_multisets(top + 1, upper - lowered) * count_multisets(top, lowered);
  };
  return (moves(k) + 2 * moves(k - 1) + moves(k - 2)) / count_multisets(top + 1, upper);
}

double cells_up_to(const NimShape& shape, double top) {
  const double piles = shape.piles;
  const double padding = (top + 1) * (top + 2) / 2 * (shape.piles > 3 ? slab_overrun_bytes / shape.key_bytes : 0);
  return count_multisets(top + 1, piles) + 2 * count_multisets(top + 1, piles - 1) + padding;
}

}  // namespace

std::optional<NimShape> NimShape::reaching(std::size_t piles, const NimQuestion& question, std::int64_t top) {
  // No value is more than the length of the game, plus one in misère play; no mex more than the number of options.
  const double longest = static_cast<double>(piles) * top / question.k + 1;
  if (question.value == NimValue::remoteness) {
    if (longest < 0x7ffe) return NimShape{piles, question, 2};
    if (longest < 0x7fff'fffe) return NimShape{piles, question, 4};
    return std::nullopt;
  }
  const double greatest = std::min(longest, count_multisets(piles - question.k + 1, question.k));
  for (const std::size_t key_bytes : std::array<std::size_t, 3>{2, 4, 8}) {
    if (greatest < 8 * key_bytes - 0.5) return NimShape{piles, question, key_bytes};
  }
  return std::nullopt;
}

Cost NimShape::cost(std::int64_t first, std::int64_t top) const {
  const double cells = cells_up_to(*this, top);
  if (cells > 1e18) return out_of_reach;
  const double rows = count_multisets(top + 1.0, piles - 1);
  const double planes = count_multisets(top + 1.0, piles - 2);
  const double options = options_of_mean_row(piles, question.k, top);
  const double lanes = question.k == 1 ? 1 : 32 / key_bytes;
  const double work = (rows + cells / lanes) * (1 + options / 8) + planes * (piles + options);
  const double held = cells - (first > 0 ? cells_up_to(*this, first - 1) : 0);
  const double offsets = (top - first + 1.0) * (top + 1.0) * piles * sizeof(std::size_t);
  return {work, held * key_bytes + offsets};
}

NimSlab::NimSlab(const NimShape& shape, std::int64_t top, std::unique_ptr<NimSlab> spare)
    : shape_(shape), top_(top), bytes_(lay_out() * shape.key_bytes + 2 * slab_overrun_bytes) {
  if (spare) memory_ = std::move(spare->memory_);
  void* const memory = std::realloc(memory_.get(), bytes_);
  if (!memory) throw LimitReached("this machine has too little memory for the table; lower --memory to what it has");
  std::ignore = memory_.release();
  memory_.reset(memory);
}

/// Fills the offsets, and returns the number of cells.
std::size_t NimSlab::lay_out() {
  const std::size_t heights = top_ + 1;
  offsets_.resize((shape_.piles - 1) * heights);
  // blocks[h]: the cells of all positions that agree from the current pile on, if that pile is h high.
  std::vector<std::size_t> blocks(heights);
  for (std::size_t height = 0; height < heights; ++height) {
    offsets_[height] = height;
    blocks[height] = height + 2;
  }
  for (std::size_t pile = 1; pile + 1 < shape_.piles; ++pile) {
    // Threads fill blocks of the second greatest pile side by side, so an overrun must not reach the next one.
    const bool padded = pile > 1 && pile + 2 == shape_.piles;
    std::size_t cells = pile == 1 ? 1 : 0;
    for (std::size_t height = 0; height < heights; ++height) {
      offsets_[pile * heights + height] = cells;
      cells += blocks[height] + (padded ? slab_overrun_bytes / shape_.key_bytes : 0);
      blocks[height] = cells;
    }
  }
  return blocks.back();
}

}  // namespace assay::model
