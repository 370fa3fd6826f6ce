#include <assay/model/ir/tuning.hpp>
#include <assay/model/native/marshal.hpp>

namespace assay::model::native {
namespace {

bool is_narrow(std::int64_t number) { return number >= 0 && number <= ir::narrow_naturals.greatest; }

std::size_t words_in(const List& list) {
  std::size_t words = 0;
  for (const Value& element : list) words += element.is_list() ? 2 + words_in(element.list()) : 1;
  return words;
}

std::int64_t word_for(const Value& value) {
  if (value.is_boolean()) return value.boolean() ? 1 : 0;
  if (value.is_character()) return static_cast<std::int64_t>(value.character());
  const std::optional<std::int64_t> number = value.integer().to_int64();
  if (!number) throw ir::Refusal{"a constant list holds a big number"};
  return *number;
}

/// Returns the end of what it wrote.
std::int64_t* lay_out(const List& list, std::int64_t* place) {
  std::int64_t* end = place + list.size() * (!list.empty() && list[0].is_list() ? 2 : 1);
  for (const Value& element : list) {
    *place++ = element.is_list() ? address_of(end) : word_for(element);
    if (!element.is_list()) continue;
    *place++ = std::ssize(element.list());
    end = lay_out(element.list(), end);
  }
  return end;
}

}  // namespace

std::vector<ir::Input> parameters_of(const Rules& rules) {
  std::vector<ir::Input> inputs;
  inputs.reserve(rules.parameter_types.size());
  for (const Type& type : rules.parameter_types) inputs.push_back({inputs.size(), {type.depth}});
  return inputs;
}

InputWriter::InputWriter(std::span<std::int64_t> room, std::span<const ir::Input> inputs)
    : room_(room), next_input_(room.data()), end_(room.data() + std::min(2 * inputs.size(), room.size())) {}

bool InputWriter::write(const Word& value, const ir::Shape& shape, int depth, std::int64_t*& place) {
  if (end_ - place < (depth > 0 ? 2 : 1)) return false;
  if (depth == 0) {
    *place++ = value.number();
    return value.is_small() && (!shape.is_narrow || is_narrow(value.number()));
  }
  const std::span<const Word> items = value.items();
  const std::size_t needed = items.size() * (depth > 1 ? 2 : 1);
  if (needed > room_.size() - words() || items.size() != shape.length.value_or(items.size())) return false;
  std::int64_t* elements = std::exchange(end_, end_ + needed);
  *place++ = address_of(elements);
  *place++ = std::ssize(items);
  return std::ranges::all_of(items, [&](const Word& item) { return write(item, shape, depth - 1, elements); });
}

std::optional<ir::Shape> shape_of(const Word& value, int depth, std::int64_t& words) {
  if (--words < 0 || (depth == 0 && !value.is_small())) return std::nullopt;
  if (depth == 0) return ir::Shape{0, is_narrow(value.number())};
  ir::Shape shape = {depth};
  for (const Word& item : value.items()) {
    const std::optional<ir::Shape> inner = shape_of(item, depth - 1, words);
    if (!inner) return std::nullopt;
    shape.is_narrow = shape.is_narrow && inner->is_narrow;
  }
  if (depth == 1 && value.items().size() <= ir::longest_register_list) shape.length = value.items().size();
  // Code knows nothing of the numbers in memory.
  return shape.length ? shape : ir::Shape{depth, false};
}

ir::Shape common_shape(const ir::Shape& left, const ir::Shape& right) {
  if (left.length != right.length) return {left.depth, false};
  return {left.depth, left.is_narrow && right.is_narrow, left.length};
}

Word read_word(const std::int64_t*& place, int depth, Heap& heap) {
  if (depth == 0) return heap.integer(*place++);
  const std::int64_t* elements = words_at(*place++);
  const std::int64_t length = *place++;
  heap.charge(1 + length / 2);
  Word list = heap.list(length);
  for (std::int64_t i = 0; i < length; ++i) heap.append(list, read_word(elements, depth - 1, heap));
  return list;
}

Word read_from_key(const std::int64_t*& place, int depth, Heap& heap) {
  const std::int64_t head = *place++;
  if (depth == 0) return heap.integer(head);
  Word list = heap.list(head);
  for (std::int64_t i = 0; i < head; ++i) heap.append(list, read_from_key(place, depth - 1, heap));
  return list;
}

std::vector<std::int64_t> laid_out(const List& list) {
  std::vector<std::int64_t> words(words_in(list));
  lay_out(list, words.data());
  return words;
}

}  // namespace assay::model::native
