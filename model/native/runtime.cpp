#include <assay/core/errors.hpp>
#include <assay/core/stack.hpp>
#include <assay/model/exact/machine.hpp>
#include <assay/model/native/marshal.hpp>
#include <assay/model/native/runtime.hpp>

namespace assay::model::native {
namespace {

/// A nim-sum of two cells is below 2^16, and a mex may be that.
constexpr std::size_t stamp_count = (1 << 16) + 1;
constexpr int list_purpose = -1;

}  // namespace

Runtime::Tables::Tables(Runtime& runtime, std::size_t number)
    : store(runtime.stores[number], runtime.kinds_[number], runtime.expected_keys[number],
            runtime.kinds_[number].stored == ir::Stored::form ? runtime.boxes_of_forms_ : *runtime.boxes_,
            runtime.ledger, runtime.fuel),
      runs(runtime, runtime.ledger),
      splits(runtime, store, runtime.ledger),
      subtractions(runtime, runtime.stores[number], runtime.ledger) {}

Runtime::Runtime(Heap& engine_heap, std::shared_ptr<SharedBoxes> boxes)
    : heap(engine_heap),
      ledger(heap),
      arena_(nullptr, most_arena_bytes),
      stamps_(nullptr, stamp_count * sizeof(std::int64_t)),
      noted_(&ledger),
      arena_top_(address_of(arena_.as<void>())),
      boxes_(std::move(boxes)) {
  stamps = address_of(stamps_.as<void>());
}

Runtime::Runtime(Heap& own_heap, const Runtime& leader) : Runtime(own_heap, leader.boxes_) {
  kinds_ = leader.kinds_;
  links = leader.links;
  expected_keys = leader.expected_keys;
}

std::size_t Runtime::store_number(const ir::StoreKind& kind) {
  if (const auto found = std::ranges::find(kinds_, kind); found != kinds_.end()) return found - kinds_.begin();
  if (kinds_.size() == ir::most_stores) throw ir::Refusal{"too many rules and `def`s have values to remember"};
  kinds_.push_back(kind);
  return kinds_.size() - 1;
}

std::size_t Runtime::flag_link(const void* owner, int purpose) {
  if (const auto found = link_numbers_.find({owner, purpose}); found != link_numbers_.end()) return found->second;
  if (link_numbers_.size() == ir::most_links) throw ir::Refusal{"there are too many `move` lines and constant lists"};
  return link_numbers_.emplace(std::pair(owner, purpose), link_numbers_.size()).first->second;
}

std::size_t Runtime::list_link(const void* owner, const List& list) {
  const std::size_t link = flag_link(owner, list_purpose);
  if (!lists_.contains(owner)) links[link] = address_of(lists_.emplace(owner, laid_out(list)).first->second.data());
  return link;
}

Runtime::Tables& Runtime::make_tables(std::size_t number) {
  tables_[number] = std::make_unique<Tables>(*this, number);
  return *tables_[number];
}

std::span<std::int64_t> Runtime::free_arena() const {
  const std::uint64_t bytes = std::min(ledger.limit() / arena_divisor, most_arena_bytes);
  std::int64_t* const top = words_at(arena_top_);
  return {top, std::max(top, arena_.as<std::int64_t>() + bytes / sizeof(std::int64_t))};
}

void Runtime::settle() {
  const std::int64_t spent = ticks_of_a_grant - fuel;
  fuel = ticks_of_a_grant - spent % ir::ticks_per_work;
  heap.charge(spent / ir::ticks_per_work);
}

std::optional<std::int64_t> Runtime::run(Entry entry, const std::int64_t* inputs, std::size_t input_words,
                                         std::uint64_t calls_left, TermHandler* terms) {
  const std::span<std::int64_t> room = free_arena();
  const std::uint64_t most_depth = ledger.limit() / bytes_per_depth;
  const std::int64_t depth =
      static_cast<std::int64_t>(std::min(std::min(calls_left, most_depth) * ir::depth_of_call, most_depth));
  const Override handler(terms_, terms);
  const Override mark(noted_at_start_, noted);
  const Override<std::int64_t> wasted(wasted_calls_, 0);
  const Override<std::int64_t> failed(unwound, 0);
  const Override end(arena_end, address_of(room.data() + room.size()));
  const Override deep(shallow, depth - shallow_calls * ir::depth_of_call);
  const Override grant(fuel, ticks_of_a_grant);
  const std::int64_t result = with_stack_room([&] {
    const Override stack(stack_end,
                         address_of(__builtin_frame_address(0)) - static_cast<std::int64_t>(first_stack_bytes));
    return call_compiled(entry, this, address_of(room.data() + input_words), depth, address_of(inputs));
  });
  last_noted_ = take_noted(noted_at_start_).size();
  depth_of_failure = unwound;
  if (std::exchange(has_wrong_range, 0) != 0) {
    pending = std::make_exception_ptr(Inconsistency("compiled code has met a value that its range analysis rules out"));
  }
  if (pending) std::rethrow_exception(std::exchange(pending, nullptr));
  settle();
  return result != ir::failure ? std::optional(result) : std::nullopt;
}

std::int64_t Runtime::call_back(std::int64_t top, const std::function<std::int64_t(TermHandler&)>& work) {
  settle();
  // What the exact path remembers, code does not see: each later term would descend to the same failure.
  wasted_calls_ += std::max<std::int64_t>(std::exchange(unwound, 0) - shallow_calls, 0);
  if (wasted_calls_ > most_wasted_calls) throw NoRoom();
  // Only an entry calls back, so no procedure is under way.
  noted = noted_at_start_;
  const Override in_use(arena_top_, top);
  const Override<const Callback<void>*> unwatched(watch, nullptr);
  return with_stack_room([&] { return work(*terms_); });
}

void Runtime::use_forms(FormIds& store) {
  forms_ = &store;
  if (std::exchange(generation_of_forms_, store.generation()) == store.generation()) return;
  for (std::size_t number = 0; number < kinds_.size(); ++number) {
    if (kinds_[number].stored == ir::Stored::form) tables_[number].reset();
  }
}

void Runtime::make_room() {
  if (ledger.bytes() <= ledger.limit() / kept_stores_divisor) return;
  // An entry that has called back holds nothing of a store.
  for (std::unique_ptr<Tables>& kept : tables_) kept.reset();
}

void Runtime::catch_up() {
  for (std::size_t number = 0; number < kinds_.size(); ++number) {
    if (kinds_[number].coordinates > 0) tables(static_cast<std::int64_t>(number)).store.catch_up();
  }
}

void Runtime::take_flags_of(const Runtime& helper) {
  for (std::size_t link = 0; link < links.size(); ++link) links[link] |= helper.links[link];
}

std::span<std::int64_t> Runtime::take_noted(std::int64_t mark) {
  return {noted_.as<std::int64_t>() + mark, static_cast<std::size_t>(std::exchange(noted, mark) - mark)};
}

}  // namespace assay::model::native
