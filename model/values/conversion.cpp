#include <assay/core/text.hpp>
#include <assay/model/values/conversion.hpp>
#include <assay/model/values/tuning.hpp>

#include <algorithm>
#include <unordered_map>

namespace assay::model {
namespace {

Word instance_word(const Instance& instance, const Program& program, Heap& heap) {
  Word word = heap.instance(program.rules[instance.rules], instance.parameters.size());
  for (const Value& parameter : instance.parameters) heap.append(word, to_word(parameter, program, heap));
  return word;
}

Word position_word(const Position& position, const Program& program, Heap& heap) {
  if (position.components.size() == 1 && !position.misere) return instance_word(position.components[0], program, heap);
  Word sum = heap.sum(position.components.size());
  sum.cell().misere = position.misere;
  for (const Instance& component : position.components) heap.append(sum, instance_word(component, program, heap));
  return sum;
}

/// Lists that the parser has shared stay shared.
class LiteralMaker {
 public:
  explicit LiteralMaker(Heap& heap) : heap_(heap) {}

  Word make(const Value& value) {
    if (!value.is_list()) return value.is_boolean() ? Word::boolean(value.boolean()) : heap_.integer(value.integer());
    if (const auto made = lists_.find(&value.list()); made != lists_.end()) return made->second;
    heap_.budget().poll();
    Word list = heap_.list(value.list().size());
    for (const Value& element : value.list()) heap_.append(list, make(element));
    if (lists_.size() < most_shared_literals) lists_.emplace(&value.list(), list);
    return list;
  }

 private:
  Heap& heap_;
  std::unordered_map<const List*, Word> lists_;
};

class ValueMaker {
 public:
  explicit ValueMaker(Heap& heap) : heap_(heap) {}

  Value make(const Word& word, Type::Kind kind) {
    if (word.is_small()) return kind == Type::Kind::boolean ? Value(word.truth()) : Value(word.number());
    if (word.cell().kind == Cell::Kind::list) return make_all(word.items(), kind);
    if (word.cell().kind == Cell::Kind::big) {
      take(word.cell().big.words() / 4);
      return word.cell().big;
    }
    if (kind == Type::Kind::state) return state(word);
    Position position{.misere = word.cell().misere};
    for (const Word& component : components_of(word)) position.components.push_back(instance(component));
    return position;
  }

 private:
  void take(std::uint64_t values) {
    heap_.charge(values);
    bytes_ += values * sizeof(Value);
    heap_.require_room(bytes_);
  }

  List make_all(std::span<const Word> words, Type::Kind kind) {
    take(words.size() + 2);
    List list;
    list.reserve(words.size());
    for (const Word& word : words) list.push_back(make(word, kind));
    return list;
  }

  Instance instance(const Word& word) {
    const Rules& rules = *word.cell().rules;
    return {rules.name, rules.id, make_all(word.items().first(rules.parameter_names.size()), Type::Kind::integer)};
  }

  State state(const Word& word) {
    const bool timed = word.items().size() > word.cell().rules->parameter_names.size();
    return {instance(word), timed ? to_integer(word.items().back()) : Integer()};
  }

  Heap& heap_;
  std::uint64_t bytes_ = 0;
};

std::string shown_all(std::span<const Word> words, std::string_view separator) {
  constexpr std::size_t most = 24;
  std::vector<std::string> parts;
  for (const Word& word : words.first(std::min(most, words.size()))) parts.push_back(shown(word));
  if (words.size() > most) parts.emplace_back("...");
  return joined(parts, separator);
}

std::string shown_instance(const Cell& cell) {
  const std::span<const Word> parameters = std::span(cell.items).first(cell.rules->parameter_names.size());
  const std::string text = cell.rules->name + "(" + shown_all(parameters, ", ") + ")";
  const bool later = cell.items.size() > parameters.size();
  return later ? text + ".after(" + shown(cell.items.back()) + ")" : text;
}

}  // namespace

Word to_word(const Value& value, const Program& program, Heap& heap) {
  if (value.is_integer()) {
    const std::optional<std::int64_t> number = value.integer().to_int64();
    return number ? heap.integer(*number) : heap.integer(value.integer());
  }
  if (value.is_boolean()) return Word::boolean(value.boolean());
  if (value.is_position()) return position_word(value.position(), program, heap);
  if (value.is_state()) {
    Word state = instance_word(value.state().instance, program, heap);
    if (value.state().elapsed != 0) heap.append(state, heap.integer(value.state().elapsed));
    return state;
  }
  heap.charge(value.list().size());
  Word list = heap.list(value.list().size());
  for (const Value& element : value.list()) heap.append(list, to_word(element, program, heap));
  return list;
}

Word literal_word(const Value& literal, Heap& heap) { return LiteralMaker(heap).make(literal); }

Value to_value(const Word& word, Type::Kind kind, Heap& heap) { return ValueMaker(heap).make(word, kind); }

Word to_list(std::span<const Integer> integers, Heap& heap) {
  heap.charge(integers.size());
  Word list = heap.list(integers.size());
  for (const Integer& integer : integers) heap.append(list, heap.integer(integer));
  return list;
}

std::vector<Integer> to_integers(std::span<const Word> words, Heap& heap) {
  std::uint64_t length = 0;
  for (const Word& word : words) length += word.is_small() ? 4 : 4 + word.cell().big.words();
  heap.charge(length / 4);
  heap.require_room(length * sizeof(Word));
  std::vector<Integer> integers;
  integers.reserve(words.size());
  for (const Word& word : words) integers.push_back(to_integer(word));
  return integers;
}

std::string shown(const Word& word) {
  if (word.is_small()) return std::to_string(word.number());
  const Cell& cell = word.cell();
  if (cell.kind == Cell::Kind::list) return "[" + shown_all(cell.items, ", ") + "]";
  if (cell.kind == Cell::Kind::instance) return shown_instance(cell);
  if (cell.kind == Cell::Kind::big) {
    if (cell.big.bits() <= 10'000) return abridged(cell.big.str(), 80);
    return (cell.big.sign() < 0 ? "a negative number of " : "a number of ") + grouped(cell.big.bits()) + " bits";
  }
  const std::string sum = cell.items.empty() ? "sum([])" : shown_all(cell.items, " + ");
  return cell.misere ? "misere(" + sum + ")" : sum;
}

}  // namespace assay::model
