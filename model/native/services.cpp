#include <assay/core/assert.hpp>
#include <assay/core/errors.hpp>
#include <assay/core/stack.hpp>
#include <assay/core/tuning.hpp>
#include <assay/model/exact/machine.hpp>
#include <assay/model/native/boards.hpp>
#include <assay/model/native/functions.hpp>
#include <assay/model/native/services.hpp>
#include <assay/model/native/tuning.hpp>

#include <fmt/format.h>

#include <bit>

namespace assay::model::native {
namespace {

using Number = std::int64_t;

/// The ticks of going on in a new stack.
constexpr Number ticks_of_a_stack = 400'000;

template <class... Parameters>
constexpr std::size_t arity(Number (* /*function*/)(Runtime&, Parameters...)) {
  return sizeof...(Parameters);
}

template <auto function>
Number guarded(ir::Workspace* workspace, Number a, Number b, Number c, Number d, Number e) noexcept {
  Runtime& runtime = static_cast<Runtime&>(*workspace);
  if (runtime.pending) return ir::failure;
  try {
    const std::array arguments = {a, b, c, d, e};
    return [&]<std::size_t... index>(std::index_sequence<index...>) {
      return function(runtime, arguments[index]...);
    }(std::make_index_sequence<arity(function)>());
  } catch (const NoRoom&) {
    return ir::failure;
  } catch (...) {
    runtime.pending = std::current_exception();
    return ir::failure;
  }
}

Words key_at(Number address, Number length) { return {words_at(address), static_cast<std::size_t>(length)}; }

Number mex_of_list(Runtime& runtime, Number address, Number length) {
  return least_missing(runtime, key_at(address, length), 0);
}

Number recall(Runtime& runtime, Number store, Number key, Number length) {
  return runtime.tables(store).store.recall(key_at(key, length));
}

Number remember(Runtime& runtime, Number store, Number key, Number length, Number value, Number may_hash) {
  runtime.tables(store).store.remember(key_at(key, length), value, may_hash != 0);
  return 0;
}

Number keep_steps(Runtime& runtime, Number store, Number key, Number length, Number steps, Number walked) {
  runtime.tables(store).store.keep_steps(key_at(key, length), steps, walked);
  return 0;
}

Number note_value(Runtime& runtime, Number value) {
  runtime.fuel -= 16;
  runtime.note_value(value);
  return 0;
}

Number mex_of_noted(Runtime& runtime, Number mark, Number small_values) {
  const Words large_values = runtime.take_noted(mark);
  return small_values != -1 ? std::countr_one<std::uint64_t>(small_values) : least_missing(runtime, large_values, 64);
}

Number open_run(Runtime& runtime, Number store, Number key, Number length, Number options) {
  const std::uint64_t greatest_cell = std::min<Number>(runtime.stores[store].value_bits, UINT16_MAX);
  const std::size_t words = std::bit_ceil(greatest_cell / 64 + 1);
  return address_of(&runtime.tables(store).runs.open(key_at(key, length), options, words));
}

Number close_run(Runtime& runtime, Number store) {
  runtime.tables(store).runs.close();
  return 0;
}

Number add_split(Runtime& runtime, Number store, Number least, Number greatest, Number total) {
  return runtime.tables(store).splits.add({least, greatest, total});
}

Number described_cases(Runtime& runtime, Number store, Number link) {
  return runtime.tables(store).subtractions.described(link);
}

Number describe_case(Runtime& runtime, Number store, Number link, Number amount) {
  runtime.tables(store).subtractions.describe(link, amount);
  return 0;
}

Number add_subtractions(Runtime& runtime, Number store, Number link, Number heap, Number cases) {
  return runtime.tables(store).subtractions.add(link, heap, cases) ? 1 : 0;
}

Number mex_of_round(Runtime& runtime, Number store) {
  Runtime::Tables& tables = runtime.tables(store);
  const std::span<const std::uint64_t> of_runs = tables.runs.values();
  Number* const stamps = words_at(runtime.stamps);
  if (tables.splits.is_in_round()) {
    for (std::size_t value = 0; value < 64 * of_runs.size(); ++value) {
      if ((of_runs[value / 64] >> value % 64 & 1) != 0) stamps[value] = runtime.round;
    }
    const Number greatest =
        tables.subtractions.is_in_round() ? std::min<Number>(runtime.stores[store].value_bits, UINT16_MAX) : -1;
    for (Number value = 0; value <= greatest; ++value) {
      if (tables.subtractions.has(value)) stamps[value] = runtime.round;
    }
    runtime.fuel -= 128 * std::ssize(of_runs) + 8 * (greatest + 1);
    // Another engine may have stored a greater one.
    Number mex = tables.splits.mex();
    for (; tables.subtractions.has(mex); mex = tables.splits.mex()) stamps[mex] = runtime.round;
    return mex;
  }
  const std::size_t least = tables.subtractions.least_in_doubt();
  for (std::size_t word = least / 64;; ++word) {
    std::uint64_t open = ~std::uint64_t{0} << (word == least / 64 ? least % 64 : 0);
    for (open &= word < of_runs.size() ? ~of_runs[word] : open; open != 0; open &= open - 1) {
      runtime.fuel -= 8;
      const Number value = static_cast<Number>(64 * word) + std::countr_zero(open);
      if (stamps[value] != runtime.round && !tables.subtractions.has(value)) return value;
    }
  }
}

Number form_of_nimber(Runtime& runtime, Number size) { return runtime.forms().nimber(size); }

Number add_forms(Runtime& runtime, Number first, Number second) {
  runtime.fuel -= 40;
  return runtime.forms().sum(static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(second));
}

Number form_of_noted(Runtime& runtime, Number mark) {
  std::vector<std::uint32_t> of_left;
  std::vector<std::uint32_t> of_right;
  const Words options = runtime.take_noted(mark);
  of_left.reserve(options.size());
  of_right.reserve(options.size());
  for (const Number option : options) {
    if ((option & ir::left_mover) != 0) of_left.push_back(static_cast<std::uint32_t>(option / 4));
    if ((option & ir::right_mover) != 0) of_right.push_back(static_cast<std::uint32_t>(option / 4));
  }
  return runtime.forms().canonical(std::move(of_left), std::move(of_right));
}

Number note_words(Runtime& runtime, Number address, Number length) {
  runtime.fuel -= 16 + 2 * length;
  if (runtime.noted + length > most_listed_words) return ir::failure;
  for (const Number word : key_at(address, length)) runtime.note_value(word);
  return 0;
}

Number begin_search(Runtime& runtime, Number store) {
  runtime.tables(store).layers.emplace(runtime.ledger, runtime.fuel);
  runtime.fuel -= 100'000;
  return 0;
}

Layers& layers_of(Runtime& runtime, Number store) {
  std::optional<Layers>& layers = runtime.tables(store).layers;
  if (!layers) ASSAY_UNREACHABLE();
  return *layers;
}

Number reach(Runtime& runtime, Number store, Number key, Number length) {
  layers_of(runtime, store).reach(key_at(key, length));
  return 0;
}

Number next_layer(Runtime& runtime, Number store) {
  return static_cast<Number>(layers_of(runtime, store).next_layer());
}

Number read_state(Runtime& runtime, Number store, Number index, Number address) {
  const std::size_t room = std::min<std::uint64_t>((runtime.arena_end - address) / 8, max_list_length);
  return static_cast<Number>(layers_of(runtime, store).read(index, {words_at(address), room}));
}

Number exact_term(Runtime& runtime, Number top, Number variables, Number total) {
  return runtime.call_back(top, [&](TermHandler& terms) { return terms.take(words_at(variables), total); });
}

Number replay_term(Runtime& runtime, Number top, Number variables, Number is_met, Number term) {
  return runtime.call_back(top, [&](TermHandler& terms) {
    return terms.replay(words_at(variables), is_met != 0 ? std::optional(term) : std::nullopt);
  });
}

Number claim_tickets(Runtime& runtime, Number next) { return runtime.claim(next); }

Number refuel(Runtime& runtime) {
  runtime.refuel();
  return 0;
}

Number go_deeper(Runtime& runtime, Number procedure, Number arguments) {
  runtime.spend(ticks_of_a_stack);
  Number result = ir::failure;
  run_on_new_stack([&] {
    const Number room = new_stack_size - 2 * stack_reserve;
    const Override stack(runtime.stack_end, address_of(__builtin_frame_address(0)) - room);
    result = call_compiled(reinterpret_cast<Number (*)(ir::Workspace*, Number)>(procedure), &runtime, arguments);
  });
  return result;
}

}  // namespace

ServiceFunction service_function(ir::Service service) {
  using ir::Service;
  switch (service) {
    case Service::gcd: return guarded<gcd_of>;
    case Service::power: return guarded<power_of>;
    case Service::binomial: return guarded<binomial_of>;
    case Service::factorial: return guarded<factorial_of>;
    case Service::fibonacci: return guarded<fibonacci_of>;
    case Service::is_prime: return guarded<primality_of>;
    case Service::sort: return guarded<sort_list>;
    case Service::distinct: return guarded<keep_distinct>;
    case Service::compare: return guarded<compare_lists>;
    case Service::mex: return guarded<mex_of_list>;
    case Service::regions: return guarded<write_regions>;
    case Service::components: return guarded<write_components>;
    case Service::next_list: return guarded<next_list>;
    case Service::next_partition: return guarded<next_partition>;
    case Service::next_choice: return guarded<next_choice>;
    case Service::next_permutation: return guarded<next_order>;
    case Service::recall: return guarded<recall>;
    case Service::remember: return guarded<remember>;
    case Service::keep_steps: return guarded<keep_steps>;
    case Service::note_value: return guarded<note_value>;
    case Service::mex_of_noted: return guarded<mex_of_noted>;
    case Service::open_run: return guarded<open_run>;
    case Service::close_run: return guarded<close_run>;
    case Service::split: return guarded<add_split>;
    case Service::described_cases: return guarded<described_cases>;
    case Service::describe_case: return guarded<describe_case>;
    case Service::subtract: return guarded<add_subtractions>;
    case Service::mex_of_round: return guarded<mex_of_round>;
    case Service::form_of_nimber: return guarded<form_of_nimber>;
    case Service::add_forms: return guarded<add_forms>;
    case Service::form_of_noted: return guarded<form_of_noted>;
    case Service::note_words: return guarded<note_words>;
    case Service::begin_search: return guarded<begin_search>;
    case Service::reach: return guarded<reach>;
    case Service::next_layer: return guarded<next_layer>;
    case Service::read_state: return guarded<read_state>;
    case Service::expect_cases: return guarded<expect_cases>;
    case Service::exact_term: return guarded<exact_term>;
    case Service::replay_term: return guarded<replay_term>;
    case Service::claim: return guarded<claim_tickets>;
    case Service::refuel: return guarded<refuel>;
    case Service::deeper: return guarded<go_deeper>;
  }
  ASSAY_UNREACHABLE();
}

}  // namespace assay::model::native
