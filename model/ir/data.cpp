#include <assay/core/assert.hpp>
#include <assay/model/ir/data.hpp>
#include <assay/model/ir/tuning.hpp>

#include <algorithm>
#include <utility>

namespace assay::model::ir {
namespace {

using Kind = Datum::Kind;

void require_list(const Datum& datum) {
  if (datum.kind == Kind::word || datum.kind == Kind::instance) throw Refusal{"a list holds positions or states"};
}

/// What both branches of a choice agree on stays as it is, and so stays known.
void keep_shared(Datum& chosen, const Datum& first, const Datum& second) {
  if (chosen.kind == Kind::word && first.value == second.value) chosen.value = first.value;
  for (std::size_t i = 0; i < chosen.items.size(); ++i) keep_shared(chosen.items[i], first.items[i], second.items[i]);
}

}  // namespace

std::vector<Id> words_in(const Data& data) {
  std::vector<Id> words;
  words.reserve(data.size());
  for (const Datum& datum : data) words.push_back(datum.value);
  return words;
}

Datum tuple_of(const std::vector<Id>& words) {
  Datum tuple = Datum::tuple({}, 1);
  for (const Id word : words) tuple.items.push_back(Datum::word(word));
  return tuple;
}

std::size_t DataBuilder::longest_tuple() const { return in_lanes() ? longest_list_in_lanes : longest_register_list; }

Id DataBuilder::allocate(Id words) {
  if (in_lanes()) {
    fixed(words);
    throw Refusal{"a list is too long to unroll, or its length differs from case to case"};
  }
  ++allocations_;
  const Id address = top();
  const Id end = offset(address, words);
  guard(less(end, field(offsetof(Workspace, arena_end))));
  release(end);
  return address;
}

Datum DataBuilder::new_list(Id length, int depth) {
  guard(apply(Code::below, length, constant(lengths.greatest + 1)));
  return Datum::slice(allocate(words_for(length, depth)), length, depth);
}

Datum DataBuilder::range(Id first, Id last) {
  const Id length = apply(Code::maximum, plus(subtract(last, first), 1), constant(0));
  guard(at_most(length, constant(lengths.greatest)));
  return {Kind::interval, first, length, 1};
}

Id DataBuilder::length_of(const Datum& list) {
  require_list(list);
  return list.kind == Kind::tuple ? constant(std::ssize(list.items)) : list.length;
}

Datum DataBuilder::element(const Datum& list, Id index) {
  require_list(list);
  if (list.kind == Kind::interval) return Datum::word(add(list.value, index));
  if (list.kind == Kind::slice) {
    if (list.depth == 1) return Datum::word(load(list.value, index));
    const Id pair = offset(list.value, words_for(index, 2));
    return Datum::slice(load(pair, constant(0)), load(pair, constant(1), lengths), list.depth - 1);
  }
  const std::optional<std::int64_t> place = known(index);
  if (place && *place >= 0 && *place < std::ssize(list.items)) return list.items[*place];
  if (list.items.empty() || list.items.size() > (in_lanes() ? longest_list_in_lanes : longest_selected_list) ||
      (list.depth > 1 && !in_lanes())) {
    return element(in_memory(list, list.depth), index);
  }
  if (list.depth > 1) {
    Datum inner = list.items[0];
    for (std::int64_t i = 1; i < std::ssize(list.items); ++i) {
      inner = choose(
          is(index, i), [&] { return list.items[i]; }, [&] { return inner; });
    }
    return inner;
  }
  Id chosen = list.items[0].value;
  for (std::int64_t i = 1; i < std::ssize(list.items); ++i) chosen = select(is(index, i), list.items[i].value, chosen);
  return Datum::word(chosen);
}

void DataBuilder::put(const Datum& slice, Id index, const Datum& item) {
  if (slice.depth == 1) {
    if (item.kind != Kind::word) throw Refusal{"a list holds positions or states"};
    return store(slice.value, index, item.value);
  }
  const Datum inner = in_memory(item, slice.depth - 1);
  const Id pair = offset(slice.value, words_for(index, 2));
  store(pair, constant(0), inner.value);
  store(pair, constant(1), inner.length);
}

Datum DataBuilder::in_memory(const Datum& list, int depth) {
  if (list.kind != Kind::slice) return copy(list, depth);
  if (list.depth != depth) throw Refusal{"the depth of an empty list is not known"};
  return list;
}

Datum DataBuilder::copy(const Datum& list, int depth) {
  Datum made = new_list(length_of(list), depth);
  copy_into(made, constant(0), list);
  return made;
}

void DataBuilder::copy_into(const Datum& slice, Id index, const Datum& list) {
  if (list.kind == Kind::slice) {
    return move(offset(slice.value, words_for(index, slice.depth)), in_memory(list, slice.depth).value,
                words_for(list.length, slice.depth));
  }
  if (list.kind == Kind::interval) {
    return for_range(constant(0), plus(list.length, -1), [&](Id i) { put(slice, add(index, i), element(list, i)); });
  }
  for (std::int64_t i = 0; i < std::ssize(list.items); ++i) put(slice, plus(index, i), list.items[i]);
}

std::optional<Datum> DataBuilder::in_registers(const Datum& list) {
  const std::optional<std::int64_t> length = known(length_of(list));
  if (!length || *length < 0 || *length > static_cast<std::int64_t>(longest_tuple())) return std::nullopt;
  Datum tuple = Datum::tuple({}, list.depth);
  for (std::int64_t i = 0; i < *length; ++i) tuple.items.push_back(element(list, constant(i)));
  return tuple;
}

Datum DataBuilder::tuple_in_lanes(const Datum& list) {
  fixed(length_of(list));
  const std::optional<Datum> tuple = in_registers(list);
  if (!tuple) throw Refusal{"a list is too long to unroll"};
  return *tuple;
}

Id DataBuilder::same(const Data& left, const Data& right) {
  if (left.size() != right.size()) return constant(0);
  Id all = constant(1);
  for (std::size_t i = 0; i < left.size(); ++i) all = both(all, same(left[i], right[i]));
  return all;
}

Id DataBuilder::same(const Datum& left, const Datum& right) {
  if (left.kind == Kind::word && right.kind == Kind::word) return equal(left.value, right.value);
  if (left.kind == Kind::instance && right.kind == Kind::instance) {
    return left.rules == right.rules && left.misere == right.misere ? same(left.items, right.items) : constant(0);
  }
  if (left.kind == Kind::tuple && right.kind == Kind::tuple) return same(left.items, right.items);
  if (right.kind == Kind::tuple) return same(right, left);
  const Variable result = variable(constant(0));
  block([&](Id differ) {
    const Id length = length_of(left);
    leave_if(negation(equal(length, length_of(right))), differ);
    const auto compare = [&](Id i) { leave_if(negation(same(element(left, i), element(right, i))), differ); };
    if (left.kind == Kind::tuple) {
      for (std::int64_t i = 0; i < std::ssize(left.items); ++i) compare(constant(i));
    } else {
      for_range(constant(0), plus(length, -1), compare, true);
    }
    set(result, constant(1));
  });
  return get(result);
}

bool DataBuilder::unrolls(Id first, Id last) const {
  const std::optional<std::int64_t> from = known(first);
  const std::optional<std::int64_t> to = known(last);
  if (!from || !to) return false;
  if (*to < *from) return true;
  const std::uint64_t further = static_cast<std::uint64_t>(*to) - static_cast<std::uint64_t>(*from);
  if (further == 0) return true;
  if (in_lanes()) return further < longest_list_in_lanes && copies_ * (further + 1) <= most_instructions;
  return layout == Layout::unrolled && further < longest_unrolled_loop &&
         copies_ * (further + 1) <= most_unrolled_copies;
}

void DataBuilder::for_range(Id first, Id last, const std::function<void(Id)>& body, bool may_leave) {
  if (!unrolls(first, last)) return count(first, last, body, may_leave);
  const std::int64_t from = procedure()[first].number;
  const std::int64_t to = procedure()[last].number;
  if (to < from) return;
  const std::int64_t before = std::exchange(copies_, copies_ * (to - from + 1));
  for (std::int64_t i = 0; i <= to - from; ++i) body(constant(from + i));
  copies_ = before;
}

void DataBuilder::for_each(const Datum& list, const Visit& visit, bool may_leave) {
  const Id last = plus(length_of(list), -1);
  const Datum source = list.kind == Kind::tuple && !unrolls(constant(0), last) ? in_memory(list, list.depth) : list;
  for_range(
      constant(0), last, [&](Id i) { visit(element(source, i)); }, may_leave);
}

Datum DataBuilder::common_shape(const Datum& left, const Datum& right) {
  if (left.kind == Kind::word && right.kind == Kind::word) return left;
  if (left.kind == Kind::instance || right.kind == Kind::instance) {
    if (left.rules != right.rules || left.misere != right.misere)
      throw Refusal{"a value may have one of several rules"};
  } else if (left.kind != Kind::tuple || right.kind != Kind::tuple || left.items.size() != right.items.size()) {
    require_list(left);
    require_list(right);
    return Datum::slice(0, 0, std::max(left.depth, right.depth));
  }
  Datum shape = left;
  shape.depth = std::max(left.depth, right.depth);
  for (std::size_t i = 0; i < shape.items.size(); ++i) shape.items[i] = common_shape(left.items[i], right.items[i]);
  return shape;
}

Datum DataBuilder::choose(Id truth, const std::function<Datum()>& if_so, const std::function<Datum()>& if_not) {
  if (const std::optional<std::int64_t> decided = known(truth)) return *decided != 0 ? if_so() : if_not();
  Datum first;
  Datum second;
  Region first_code = detached([&] { first = if_so(); });
  Region second_code = detached([&] { second = if_not(); });
  const Datum result = variables_like(common_shape(first, second));
  first_code = detached([&] { assign(result, first); }, first_code);
  second_code = detached([&] { assign(result, second); }, second_code);
  attach_branch(truth, first_code, second_code);
  Datum chosen = read(result);
  keep_shared(chosen, first, second);
  return chosen;
}

Datum DataBuilder::variables_like(const Datum& shape) {
  const auto fresh = [&] { return static_cast<Id>(variable().index); };
  if (shape.kind == Kind::word) return Datum::word(fresh());
  if (shape.kind == Kind::slice || shape.kind == Kind::interval) {
    const Id address = fresh();
    return Datum::slice(address, fresh(), shape.depth);
  }
  Datum made = shape;
  for (Datum& item : made.items) item = variables_like(item);
  return made;
}

bool DataBuilder::fits(const Datum& variables, const Datum& value) {
  if (variables.kind == Kind::slice) return value.kind != Kind::word && value.kind != Kind::instance;
  return variables.kind == value.kind && variables.rules == value.rules && variables.misere == value.misere &&
         std::ranges::equal(variables.items, value.items, fits);
}

void DataBuilder::assign(const Datum& variables, const Datum& value) {
  ASSAY_ASSERT(fits(variables, value));
  if (variables.kind == Kind::word) return set({variables.value}, value.value);
  if (variables.kind == Kind::slice) {
    const Datum list = in_memory(value, variables.depth);
    set({variables.value}, list.value);
    return set({variables.length}, list.length);
  }
  for (std::size_t i = 0; i < variables.items.size(); ++i) assign(variables.items[i], value.items[i]);
}

Datum DataBuilder::read(const Datum& variables) {
  Datum value = variables;
  if (value.kind == Kind::word || value.kind == Kind::slice) value.value = get({variables.value});
  if (value.kind == Kind::slice) value.length = get({variables.length});
  for (Datum& item : value.items) item = read(item);
  return value;
}

void DataBuilder::append_to_key(const Datum& value) {
  const Id head = value.kind == Kind::word ? value.value : length_of(value);
  store(allocate(constant(1)), constant(0), head);
  if (value.kind == Kind::tuple) {
    for (const Datum& item : value.items) append_to_key(item);
  } else if (value.depth == 1) {
    copy(value, 1);
  } else if (value.depth > 1) {
    count(constant(0), plus(head, -1), [&](Id i) { append_to_key(element(value, i)); });
  }
}

Datum DataBuilder::write_key(const Data& values) {
  if (std::ranges::all_of(values, [](const Datum& value) { return value.kind == Kind::word; })) {
    return copy(Datum::tuple(values, 1), 1);
  }
  const Id start = top();
  for (const Datum& value : values) append_to_key(value);
  return Datum::slice(start, apply(Code::divide, apply(Code::wrapping_subtract, top(), start), constant(8)), 1);
}

Datum DataBuilder::read_key(Variable cursor, int depth) {
  const Id at = get(cursor);
  const Id head = load(at, constant(0), depth == 0 ? Range() : lengths);
  const Id rest = offset(at, constant(1));
  set(cursor, depth == 1 ? offset(rest, head) : rest);
  if (depth == 0) return Datum::word(head);
  if (depth == 1) return Datum::slice(rest, head, 1);
  Datum list = new_list(head, depth);
  count(constant(0), plus(head, -1), [&](Id i) { put(list, i, read_key(cursor, depth - 1)); });
  return list;
}

std::vector<Id> DataBuilder::words_of(const Data& values, std::span<const Type> types) {
  std::vector<Id> words;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i].kind == Kind::instance) throw Refusal{"a position or state is passed on as a value"};
    const Datum stored = types[i].is_list() ? in_memory(values[i], types[i].depth) : values[i];
    words.push_back(stored.value);
    if (types[i].is_list()) words.push_back(stored.length);
  }
  return words;
}

Datum DataBuilder::from_words(int depth, const std::function<Id(Range)>& next_word) {
  const Id first = next_word({});
  return depth == 0 ? Datum::word(first) : Datum::slice(first, next_word(lengths), depth);
}

}  // namespace assay::model::ir
