#include <assay/core/memory.hpp>
#include <assay/core/value.hpp>

#include <ostream>

namespace assay {
namespace {

void append_text(const Value& value, std::string& text);

void append_elements(const List& list, std::string& text) {
  for (const Value& element : list) {
    if (&element != list.data()) text += ", ";
    append_text(element, text);
  }
}

void append_instance(const Instance& instance, std::string& text) {
  append_elements(instance.parameters, text.append(instance.name).append("("));
  text += ')';
}

void append_position(const Position& position, std::string& text) {
  if (position.misere) text += "misere(";
  if (position.components.empty()) text += "sum([])";
  for (const Instance& component : position.components) {
    if (&component != position.components.data()) text += " + ";
    append_instance(component, text);
  }
  if (position.misere) text += ')';
}

void append_text(const Value& value, std::string& text) {
  if (value.is_integer()) {
    text += value.integer().str();
  } else if (value.is_boolean()) {
    text += value.boolean() ? "true" : "false";
  } else if (value.is_list()) {
    append_elements(value.list(), text += '[');
    text += ']';
  } else if (value.is_position()) {
    append_position(value.position(), text);
  } else {
    append_instance(value.state().instance, text);
    if (value.state().elapsed != 0) text += ".after(" + value.state().elapsed.str() + ")";
  }
  // Lists that share their elements are far longer as text.
  require_room(text.size());
}

// The bytes of a value's own blocks. Its elements and long numbers count their own.
std::uint64_t own_bytes(const List& list) { return allocation_overhead + list.capacity() * sizeof(Value); }
std::uint64_t own_bytes(const Instance& instance) { return instance.name.size() + own_bytes(instance.parameters); }
std::uint64_t own_bytes(const State& state) { return own_bytes(state.instance); }

std::uint64_t own_bytes(const Position& position) {
  std::uint64_t bytes = allocation_overhead + position.components.capacity() * sizeof(Instance);
  for (const Instance& component : position.components) bytes += own_bytes(component);
  return bytes;
}

template <class Content>
std::shared_ptr<const Content> shared_content(Content content) {
  if (MemoryMeter::current() == nullptr) return std::make_shared<const Content>(std::move(content));
  struct Counted {
    Reservation reservation;
    Content content;
  };
  Reservation reservation(2 * allocation_overhead + sizeof(Counted) + own_bytes(content));
  std::shared_ptr<const Counted> counted =
      std::make_shared<const Counted>(Counted{std::move(reservation), std::move(content)});
  const Content* const inside = &counted->content;
  return {std::move(counted), inside};
}

std::size_t mix_hash(std::size_t seed, std::size_t next) { return (seed ^ next ^ seed >> 31) * 0x9E3779B97F4A7C15U; }

std::size_t hash_elements(std::size_t seed, const List& list) {
  for (const Value& element : list) seed = mix_hash(seed, element.hash());
  return seed;
}

}  // namespace

bool operator==(const Instance& left, const Instance& right) {
  return left.rules == right.rules && left.parameters == right.parameters;
}

std::strong_ordering operator<=>(const Instance& left, const Instance& right) {
  if (left.rules != right.rules) return left.name != right.name ? left.name <=> right.name : left.rules <=> right.rules;
  return left.parameters <=> right.parameters;
}

Value::Value(List list) : data_(shared_content(std::move(list))) {}
Value::Value(Position position) : data_(shared_content(std::move(position))) {}
Value::Value(State state) : data_(shared_content(std::move(state))) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

std::string Value::str() const {
  std::string text;
  append_text(*this, text);
  return text;
}

std::string Value::operand_str() const {
  const bool is_sum = is_position() && !position().misere && position().components.size() > 1;
  return is_sum || (is_integer() && integer() < 0) ? "(" + str() + ")" : str();
}

std::size_t Value::hash() const {
  if (is_integer()) return integer().hash();
  if (is_boolean()) return boolean() ? 1 : 0;
  if (is_list()) return hash_elements(list().size(), list());
  if (is_state())
    return hash_elements(mix_hash(state().instance.rules, state().elapsed.hash()), state().instance.parameters);
  std::size_t seed = position().misere ? 1 : 0;
  for (const Instance& component : position().components) {
    seed = hash_elements(mix_hash(seed, component.rules), component.parameters);
  }
  return seed;
}

bool operator==(const Value& left, const Value& right) {
  if (left.is_list() && right.is_list()) return left.list() == right.list();
  return std::is_eq(left <=> right);
}

std::strong_ordering operator<=>(const Value& left, const Value& right) {
  if (left.data_.index() != right.data_.index()) return left.data_.index() <=> right.data_.index();
  if (left.is_integer()) return left.integer() <=> right.integer();
  if (left.is_boolean()) return left.boolean() <=> right.boolean();
  if (left.is_list()) return left.list() <=> right.list();
  if (left.is_position()) return left.position() <=> right.position();
  return left.state() <=> right.state();
}

std::ostream& operator<<(std::ostream& stream, const Value& value) { return stream << value.str(); }

}  // namespace assay
