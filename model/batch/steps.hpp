// The loops that a plan is made of. A column holds one term for a block of cases, a lane for each; all columns of a
// plan have lanes of one width: 2, 4 or 8 bytes.
#pragma once

#include <assay/model/batch/terms.hpp>

#include <cstddef>
#include <memory>
#include <vector>

namespace assay::model::batch {

/// Small enough that the live columns of a long formula stay in the first-level cache.
inline constexpr std::size_t column_bytes = 2048;
/// No loop uses a wider vector.
inline constexpr std::size_t most_vector_bytes = 64;
/// Loops run over whole vectors and look one lane ahead, so each column is followed by room for three more.
inline constexpr std::size_t column_stride = column_bytes + 3 * most_vector_bytes;

/// The slabs of a system's table that a plan reads. Only that system's loop knows what is in it.
struct Window {
  virtual ~Window() = default;
};

struct Workspace {
  template <class Lane>
  Lane* column(std::size_t index) const {
    return reinterpret_cast<Lane*>(columns + index * column_stride);
  }

  std::byte* columns = nullptr;
  std::vector<std::shared_ptr<const Window>> windows;
};

struct Step;
using StepLoop = void (*)(const Step& step, const Workspace& workspace, std::size_t lanes);

struct Step {
  StepLoop loop = nullptr;
  Operation operation = Operation::add;
  /// Columns. The result's is none of the operands'.
  std::size_t result = 0;
  std::vector<std::size_t> operands;
  /// Of a kernel: what it is asked, and the window if a table answers.
  std::int64_t question = 0;
  std::size_t window = 0;
};

/// The loops for one width of lanes, on the best vectors that the processor has.
struct VectorLoops {
  /// Null if the operation has no vector form.
  StepLoop (*step)(Operation operation);
  /// Divides by a constant power of two.
  StepLoop halve;
  /// Writes `first`, or the numbers from there up, into `count` lanes from `begin` on. It may overrun by a vector.
  void (*fill)(std::byte* column, std::size_t begin, std::size_t count, std::int64_t first, bool counts_up);
  /// The first lane from `begin` on that is not 0; `end` if there is none before it.
  std::size_t (*find)(const std::byte* column, std::size_t begin, std::size_t end);
  Wide (*sum)(const std::byte* column, std::size_t count);
};

VectorLoops choose_vector_loops(std::size_t lane_bytes);

/// One lane at a time, for any operation on one or two words.
StepLoop choose_scalar_loop(std::size_t lane_bytes);

}  // namespace assay::model::batch
