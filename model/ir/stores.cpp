#include <assay/model/ir/stores.hpp>

#include <algorithm>

namespace assay::model::ir {
namespace {

std::size_t coordinates_of(std::span<const Type> types) {
  return types.size() > most_coordinates || std::ranges::any_of(types, &Type::is_list) ? 0 : types.size();
}

}  // namespace

StoreAccess::StoreAccess(Lowering& code, const StoreKind& kind)
    : code_(code), kind_(kind), number_(code.unit.host.store(kind)) {}

StoreAccess::StoreAccess(Lowering& code, const void* owner, Stored stored, std::span<const Type> key_types)
    : StoreAccess(code, {owner, stored, stored == Stored::visit ? 0 : coordinates_of(key_types)}) {}

Range StoreAccess::values() const {
  if (kind_.holds_results() || kind_.stored == Stored::passing) return {};
  if (kind_.holds_winners()) return {0, left_mover + right_mover};
  return kind_.holds_outcomes() ? truths : kind_.stored == Stored::steps ? naturals : Range{0, std::int64_t{1} << 39};
}

Id StoreAccess::header(std::size_t offset) const {
  return code_.field(offsetof(Workspace, stores) + number_ * sizeof(StoreHeader) + offset);
}

void StoreAccess::set_header(std::size_t offset, Id value) const {
  code_.set_field(offsetof(Workspace, stores) + number_ * sizeof(StoreHeader) + offset, value);
}

Id StoreAccess::service(Service service, const std::vector<Id>& arguments, Range range) const {
  std::vector<Id> all = {code_.constant(static_cast<std::int64_t>(number_))};
  all.insert(all.end(), arguments.begin(), arguments.end());
  return code_.service(service, all, range);
}

StoreAccess::Box StoreAccess::box() const {
  Box box = {header(offsetof(StoreHeader, cells)), header(offsetof(StoreHeader, ranks))};
  for (std::size_t i = 0; i < kind_.coordinates; ++i) {
    box.origin.push_back(header(offsetof(StoreHeader, origin) + 8 * i));
    box.extent.push_back(header(offsetof(StoreHeader, extent) + 8 * i));
  }
  return box;
}

Id StoreAccess::rank(const Box& box, const Data& key, Id outside) const {
  const auto require = [&](Id truth) { code_.rarely(code_.negation(truth), [&] { code_.leave(outside); }); };
  const std::size_t first_sorted = key.size() - kind_.sorted;
  for (std::size_t i = 0; i < key.size(); ++i) {
    if (i > first_sorted && !code_.is_surely_at_most(key[i - 1].value, key[i].value))
      require(code_.at_most(key[i - 1].value, key[i].value));
    if (i <= first_sorted || i + 1 == key.size()) require(code_.apply(Code::below, key[i].value, box.extent[i]));
  }
  Id index = key.back().value;
  for (std::int64_t i = 0; i + 1 < std::ssize(key); ++i) {
    const Id entry = code_.apply(Code::wrapping_add, key[i].value, code_.constant(i * rank_row));
    index = code_.apply(Code::wrapping_add, index, code_.load(box.ranks, entry, {}, Memory::runs));
  }
  return index;
}

Id StoreAccess::index(const Box& box, const Data& key, Id outside) const {
  if (kind_.sorted > 0) return rank(box, key, outside);
  Id index = code_.constant(0);
  for (std::size_t i = 0; i < kind_.coordinates; ++i) {
    const Id place = code_.apply(Code::wrapping_subtract, key[i].value, box.origin[i]);
    code_.rarely(code_.negation(code_.apply(Code::below, place, box.extent[i])), [&] { code_.leave(outside); });
    index = i == 0 ? place
                   : code_.apply(Code::wrapping_add, code_.apply(Code::wrapping_multiply, index, box.extent[i]), place);
  }
  return index;
}

Id StoreAccess::cell_at(const Box& box, Id index) const {
  return code_.load(box.cells, index, {}, Memory::cells, kind_.cell_bytes());
}

Id StoreAccess::value_in(Id cell) const {
  if (kind_.cell_bytes() == 8) return code_.apply(Code::bit_xor, cell, code_.constant(least_word));
  return code_.plus(cell, -1);
}

Id StoreAccess::read(const Box& box, const Data& key, Id missing) const {
  const Id cell = cell_at(box, index(box, key, missing));
  code_.rarely(code_.is(cell, 0), [&] { code_.leave(missing); });
  return value_in(cell);
}

Id StoreAccess::recall(const Data& key, Id hashes, const std::function<Id()>& work_out) const {
  const Variable result = code_.variable();
  if (has_box()) code_.keys_asked.emplace_back(number_, words_in(key));
  code_.block([&](Id found) {
    if (has_box()) {
      code_.block([&](Id missing) {
        const Box now = box();
        const Id cell = cell_at(now, index(now, key, missing));
        code_.leave_if(code_.is(cell, 0), missing);
        code_.set(result, value_in(cell));
        code_.leave(found);
      });
    }
    code_.branch(code_.both(hashes, code_.negation(code_.is(header(offsetof(StoreHeader, hashed)), 0))), [&] {
      const Datum words = code_.write_key(key);
      const Id kept = service(Service::recall, {words.value, words.length}, {absent, values().greatest});
      code_.release(words.value);
      code_.branch(code_.at_least(kept, std::max(values().least, absent + 1)), [&] {
        code_.set(result, kept);
        code_.leave(found);
      });
    });
    code_.set(result, work_out());
  });
  return code_.get(result);
}

void StoreAccess::write(const Data& key, Id value, const Builder::Emit& elsewhere) const {
  constexpr std::size_t stored = offsetof(StoreHeader, stored);
  code_.block([&](Id done) {
    if (has_box()) {
      code_.block([&](Id outside) {
        const int bytes = kind_.cell_bytes();
        if (bytes < 8)
          code_.leave_if(
              code_.negation(code_.apply(Code::below, value, code_.constant((std::int64_t{1} << 8 * bytes) - 1))),
              outside);
        const Box now = box();
        const Id cell = bytes < 8 ? code_.plus(value, 1) : value_in(value);
        code_.store(now.cells, index(now, key, outside), cell, Memory::cells, bytes);
        set_header(stored, code_.apply(Code::wrapping_add, header(stored), code_.constant(1)));
        code_.leave(done);
      });
    }
    elsewhere();
  });
}

void StoreAccess::remember(const Data& key, Id value, Id hashes) const {
  write(key, value, [&] {
    // The box may yet grow to hold it.
    code_.branch(has_box() ? code_.constant(1) : hashes, [&] {
      const Datum words = code_.write_key(key);
      service(Service::remember, {words.value, words.length, value, hashes});
    });
  });
}

Data read_parameters(Lowering& code, std::span<const Type> types, Range numbers) {
  Data parameters;
  parameters.reserve(types.size());
  for (const Type& type : types) {
    const Range range = type.is_boolean() ? truths : numbers;
    parameters.push_back(type.is_list() ? code.from_words(type.depth, [&](Range word) { return code.parameter(word); })
                                        : Datum::word(code.parameter(range)));
  }
  return parameters;
}

Id call_with(Lowering& code, std::size_t procedure, const Data& arguments, std::span<const Type> types, Range range) {
  std::vector<Id> words = code.words_of(arguments, types);
  words.insert(words.begin(), {code.top(), code.depth});
  return code.call(procedure, words, range);
}

}  // namespace assay::model::ir
