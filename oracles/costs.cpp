#include <assay/oracles/costs.hpp>
#include <assay/oracles/tuning.hpp>

#include <limits>

namespace assay::oracles {
namespace {

std::uint64_t elements_footprint(const List& list) {
  std::uint64_t bytes = block_overhead;
  for (const Value& element : list) bytes += footprint(element);
  return bytes;
}

void charge_elements(const List& list, Budget& budget, std::uint64_t times) {
  budget.charge(times);
  for (const Value& element : list) charge_pass(element, budget, times);
}

void count_written_bytes(const Value& value, std::uint64_t& bytes, const Budget& budget) {
  budget.require_memory(bytes += value.is_list() ? sizeof(Value) : footprint(value));
  if (!value.is_list()) return;
  for (const Value& element : value.list()) count_written_bytes(element, bytes, budget);
}

}  // namespace

std::uint64_t saturated(const Integer& count) {
  const std::optional<std::int64_t> word = count.to_int64();
  return word ? static_cast<std::uint64_t>(*word) : std::numeric_limits<std::uint64_t>::max();
}

void charge_pass(const Value& value, Budget& budget, std::uint64_t times) {
  if (value.is_list()) {
    charge_elements(value.list(), budget, times);
  } else if (value.is_state()) {
    charge_elements(value.state().instance.parameters, budget, times);
  } else if (value.is_position()) {
    for (const Instance& component : value.position().components) charge_elements(component.parameters, budget, times);
  } else {
    budget.charge(value.is_integer() ? times * pass_cost(value.integer()) : times);
  }
}

std::size_t charge_list(const Integer& length, Budget& budget) {
  const std::uint64_t count = saturated(length);
  Budget::require_list_length(count);
  require_room(count * sizeof(Value));
  budget.charge(count);
  return count;
}

void require_room_for_copies(const List& list, std::uint64_t copies) {
  require_room(copies * list.size() * sizeof(Value));
}

void append_counted(List& list, Value element, Reservation& room) {
  if (list.size() == list.capacity()) {
    room.add((list.size() + 1) * sizeof(Value));
    list.reserve(2 * list.size() + 1);
  }
  list.push_back(std::move(element));
}

void require_room_to_write(const Value& result, const Budget& budget) {
  std::uint64_t bytes = 0;
  count_written_bytes(result, bytes, budget);
}

std::uint64_t footprint(const Value& value) {
  std::uint64_t bytes = sizeof(Value);
  if (value.is_integer()) bytes += (value.integer().words() - 1) * sizeof(std::uint64_t);
  if (value.is_list()) bytes += elements_footprint(value.list());
  if (value.is_state()) bytes += sizeof(State) + elements_footprint(value.state().instance.parameters);
  if (!value.is_position()) return bytes;
  for (const Instance& component : value.position().components) {
    bytes += sizeof(Instance) + elements_footprint(component.parameters);
  }
  return bytes + block_overhead;
}

}  // namespace assay::oracles
