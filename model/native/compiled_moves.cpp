#include <assay/model/native/compiled_moves.hpp>
#include <assay/model/native/marshal.hpp>
#include <assay/model/native/tuning.hpp>
#include <assay/model/values/functions.hpp>

namespace assay::model::native {

Site* CompiledMoves::site_of(const Rules& rules, Mover player) {
  MoveSite& kept = sites_[rules.id][static_cast<std::size_t>(player)];
  if (!std::exchange(kept.is_known, true) && host_.may_lower(rules)) {
    kept.site.emplace(host_, rules.span, parameters_of(rules), Site::Trial::of_moves,
                      [this, &rules, player](std::span<const ir::Input> given) {
                        const Override search(host_.lowers_a_search, false);
                        return ir::lower_options(rules, player, given, host_);
                      });
  }
  return kept.site ? &*kept.site : nullptr;
}

Word CompiledMoves::read_options(std::int64_t count) const {
  Heap& heap = host_.machine.heap;
  const Words words = host_.runtime().last_noted();
  heap.charge(2 * count + words.size() / 4);
  const std::int64_t* place = words.data();
  const auto component = [&] {
    const Rules& rules = host_.machine.program.rules[*place++];
    Word instance = heap.instance(rules, rules.parameter_types.size());
    for (const Type& type : rules.parameter_types) heap.append(instance, read_from_key(place, type.depth, heap));
    return instance;
  };
  Word options = heap.list(count);
  for (; count > 0; --count, ++place) {
    Word option = *place != ir::end_of_option ? component() : heap.sum(0);
    if (*place != ir::end_of_option) {
      const Word summands = heap.list_of({&option, 1});
      while (*place != ir::end_of_option) heap.append(summands, component());
      option = add_games(summands.items(), heap);
    }
    heap.append(options, std::move(option));
  }
  return options;
}

void CompiledMoves::for_each_option(const Word& instance, Mover player, OptionVisitor visit,
                                    Callback<void, OptionVisitor> exact) {
  Site* const site = host_.machine.depth <= deepest_site ? site_of(*instance.cell().rules, player) : nullptr;
  if (site == nullptr) return exact(visit);
  Heap& heap = host_.machine.heap;
  bool is_listed = false;
  const auto run = [&](const Variant& variant, std::size_t words) -> std::optional<Word> {
    const std::optional<std::int64_t> count = host_.run(variant.entry, words);
    is_listed = count.has_value();
    return count ? std::optional(read_options(*count)) : std::nullopt;
  };
  // The exact path builds a list only to replay one: a position may have more options than fit the memory.
  const auto exactly = [&] {
    Word options = is_listed ? heap.list() : Word();
    const auto append = [&](const Word& option) { heap.append(options, option); };
    exact(is_listed ? OptionVisitor(append) : visit);
    return options;
  };
  const Word options = site->evaluate(instance.items().data(), exactly, run);
  if (!is_listed) return;
  for (const Word& option : options.items()) visit(option);
}

}  // namespace assay::model::native
