// Between the model's words and the lists of compiled code.
#pragma once

#include <assay/model/ir/entries.hpp>
#include <assay/model/native/pages.hpp>

namespace assay::model::native {

/// An input for each, in the slots from 0 up.
std::vector<ir::Input> parameters_of(const Rules& rules);

/// Writes the inputs of one run into the arena.
class InputWriter {
 public:
  InputWriter(std::span<std::int64_t> room, std::span<const ir::Input> inputs);

  /// Returns false if it has another shape, holds a big number, or finds no room.
  bool write(const Word& value, const ir::Shape& shape) { return write(value, shape, shape.depth, next_input_); }
  std::size_t words() const { return end_ - room_.data(); }

 private:
  bool write(const Word& value, const ir::Shape& shape, int depth, std::int64_t*& place);

  std::span<std::int64_t> room_;
  std::int64_t* next_input_;
  std::int64_t* end_;
};

/// The most that is true of a value, or nothing if it holds a big number or has more than `words`. Those are counted
/// down.
std::optional<ir::Shape> shape_of(const Word& value, int depth, std::int64_t& words);
/// What is true of both.
ir::Shape common_shape(const ir::Shape& left, const ir::Shape& right);

/// Reads a word, or an address and a length, and moves past them.
Word read_word(const std::int64_t*& place, int depth, Heap& heap);
/// The same for one value of a key.
Word read_from_key(const std::int64_t*& place, int depth, Heap& heap);

/// A constant list, with its elements first. Throws ir::Refusal if it holds a big number.
std::vector<std::int64_t> laid_out(const List& list);

}  // namespace assay::model::native
