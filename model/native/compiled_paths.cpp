#include <assay/model/exact/compiler.hpp>
#include <assay/model/native/compiled_paths.hpp>
#include <assay/model/native/marshal.hpp>
#include <assay/model/native/total_run.hpp>
#include <assay/model/native/tuning.hpp>

#include <algorithm>

namespace assay::model::native {
namespace {

bool holds_words(const Type& type) {
  return type.kind == Type::Kind::integer || type.kind == Type::Kind::boolean || type.kind == Type::Kind::character;
}

/// Nothing if one of them is not made of words.
std::optional<std::vector<ir::Input>> inputs_of(const Expr& expr) {
  const std::set<std::size_t> free = free_slots(expr);
  std::map<std::size_t, Type> types;
  for_each_node(expr, [&](const Expr& node) {
    if (node.op == Op::variable && free.contains(node.slot)) types.emplace(node.slot, node.type);
  });
  std::vector<ir::Input> inputs;
  for (const auto& [slot, type] : types) {
    if (!holds_words(type)) return std::nullopt;
    inputs.push_back({slot, {type.depth}});
  }
  return inputs;
}

bool counts_states(const Expr& expr) {
  return expr.op == Op::builtin && expr.builtin == Builtin::len && expr.operands[0].op == Op::attribute &&
         expr.operands[0].attribute == Attribute::reachable;
}

}  // namespace

Site* CompiledPaths::site_of(const Expr& expr, Site::Trial trial) {
  if (expr.type.is_list() || !holds_words(expr.type)) return nullptr;
  const std::optional<std::vector<ir::Input>> inputs = inputs_of(expr);
  if (!inputs || !host.may_lower(dependencies_of(expr), expr.span)) return nullptr;
  return &sites_.emplace_back(host, expr.span, *inputs, trial, [this, &expr, trial](std::span<const ir::Input> given) {
    const Override search(host.lowers_a_search, trial == Site::Trial::alone);
    const bool hands_back_terms = ir::is_total(expr) && trial == Site::Trial::breaks_off;
    return hands_back_terms ? ir::lower_total(expr, given, host) : ir::lower_expression(expr, given, host);
  });
}

Code CompiledPaths::around(const Expr& expr, Site& site, Code exact) {
  return host.machine.compiler->node([this, &site, exact, asks = !dependencies_of(expr).rules.empty()](Word* frame) {
    Machine& machine = host.machine;
    // An observer hears only of what the exact path asks; and the calls inside a recursion would each try again.
    if ((asks && machine.observer) || machine.depth > deepest_site) return exact(frame);
    const auto run = [&](const Variant& variant, std::size_t words) -> std::optional<Word> {
      const std::optional<std::int64_t> value = host.run(variant.entry, words);
      return value ? std::optional(machine.heap.integer(*value)) : std::nullopt;
    };
    return site.evaluate(
        frame, [&] { return exact(frame); }, run);
  });
}

Code CompiledPaths::around_case(const Expr& expr, Code exact) {
  Site* const site = expr.operands.empty() || ir::is_total(expr) ? nullptr : site_of(expr, Site::Trial::runs_on);
  return site != nullptr ? around(expr, *site, exact) : exact;
}

Code CompiledPaths::around_part(const Expr& expr, Code exact) {
  const bool recurses = expr.op == Op::call && !expr.operands.empty() && recursion_.is_recursive(*expr.function);
  if (!recurses && !counts_states(expr) && !ir::is_total(expr)) return exact;
  Site* const site = site_of(expr, counts_states(expr) ? Site::Trial::alone : Site::Trial::breaks_off);
  if (site == nullptr) return exact;
  if (!ir::is_total(expr)) return around(expr, *site, exact);
  return host.machine.compiler->node([this, site, exact, &expr, asks = !dependencies_of(expr).rules.empty(),
                                      term = std::optional<ExactTerm>()](Word* frame) mutable {
    Machine& machine = host.machine;
    if ((asks && machine.observer) || machine.depth > deepest_site) return exact(frame);
    const auto run = [&](const Variant& variant, std::size_t words) {
      const Expr& list = expr.operands[0];
      if (!term) {
        term = {std::nullopt, machine.compiler->compile(list.operands[0])};
        if (list.binders->where) term->where = machine.compiler->compile(*list.binders->where);
      }
      return run_total(host, variant, words, expr, *term, frame);
    };
    return site->evaluate(
        frame, [&] { return exact(frame); }, run, false);
  });
}

Site* CompiledPaths::site_of(const Rules& rules, Attribute attribute, bool misere) {
  const auto [entry, is_new] = questions_.try_emplace({&rules, attribute, misere});
  if (!is_new) return entry->second;
  const bool is_puzzle = rules.kind == RulesKind::puzzle;
  const bool lists_options =
      attribute == Attribute::options || attribute == Attribute::left_options || attribute == Attribute::right_options;
  if (rules.system || rules.kind == RulesKind::loopy_game || lists_options || (is_puzzle && has_better_search(rules)) ||
      !host.may_lower(rules)) {
    return nullptr;
  }
  std::vector<ir::Input> inputs = parameters_of(rules);
  if (attribute == Attribute::after) inputs.push_back({inputs.size()});
  const auto lower = [this, &rules, attribute, misere, is_puzzle](std::span<const ir::Input> given) {
    const Override search(host.lowers_a_search, is_puzzle);
    return ir::lower_question(rules, attribute, misere, given, host);
  };
  const Site::Trial trial = is_puzzle ? Site::Trial::alone : Site::Trial::breaks_off;
  return entry->second = &sites_.emplace_back(host, rules.span, inputs, trial, lower);
}

void CompiledPaths::climb(const Variant& variant, std::size_t words) {
  const Budget& budget = host.machine.heap.budget();
  const std::uint64_t start = budget.spent();
  const double left = static_cast<double>(budget.limits().work - start);
  std::int64_t& largest = *std::ranges::max_element(host.runtime().free_arena().first(words));
  const std::int64_t top = largest;
  const Override<const Callback<void>*> unwatched(host.runtime().watch, nullptr);
  const Override restored(largest, top % stride_of_a_climb);
  for (; largest < top && host.run(variant.entry, words, nullptr, calls_of_a_probe); largest += stride_of_a_climb) {
    const double spent = static_cast<double>(budget.spent() - start);
    if (spent > left / first_forecast_divisor && spent * static_cast<double>(top) > left * static_cast<double>(largest))
      return;
  }
}

std::optional<Word> CompiledPaths::ask(const Variant& variant, std::size_t words, const Word& instance,
                                       Attribute attribute) {
  Heap& heap = host.machine.heap;
  const Rules& rules = *instance.cell().rules;
  const bool is_game = rules.kind == RulesKind::game || rules.kind == RulesKind::partisan_game;
  Runtime& runtime = host.runtime();
  // A position that is far beyond a dense box is left to the search, whose estimate refuses it quickly.
  const auto watch = [&, start = heap.budget().spent()] {
    const double limit = static_cast<double>(heap.budget().limits().work);
    const double spent = static_cast<double>(heap.budget().spent() - start);
    if (!is_game || spent < limit / first_forecast_divisor || variant.stores.empty()) return;
    std::vector<std::int64_t> key;
    for (const Word& parameter : instance.items()) key.push_back(parameter.is_small() ? parameter.number() : 0);
    const Store& store = runtime.tables(runtime.store_number(variant.stores[0])).store;
    if (spent * store.growth_to(key) > forecast_margin * limit) throw NoRoom();
  };
  const Callback<void> watcher = watch;
  const Override watching(runtime.watch, &watcher);
  const bool may_climb = is_game && words > 0 && std::ranges::all_of(rules.parameter_types, &Type::is_integer);
  std::optional<std::int64_t> value =
      host.run(variant.entry, words, nullptr, may_climb ? calls_of_a_probe : UINT64_MAX);
  // A recursion as deep as a long game needs far more memory than its values do.
  if (!value && may_climb && runtime.depth_of_failure >= static_cast<std::int64_t>(calls_of_a_probe)) {
    climb(variant, words);
    value = host.run(variant.entry, words);
  }
  if (!value) return std::nullopt;
  if (attribute != Attribute::after && attribute != Attribute::final) return heap.integer(*value);
  const std::int64_t* place = words_at(*value);
  Word state = heap.instance(rules, rules.parameter_types.size());
  for (const Type& type : rules.parameter_types) heap.append(state, read_word(place, type.depth, heap));
  return state;
}

Word CompiledPaths::answer(const Word& subject, Attribute attribute, const Word& argument, Callback<Word> exact) {
  const std::span<const Word> components = components_of(subject);
  if (components.size() != 1 || host.machine.depth > deepest_site) return exact();
  const Word& instance = components[0];
  // Code gives a value only as an id, and that is for `form_of`.
  if (attribute == Attribute::value || instance.cell().negated || !value_summands_of(subject).empty()) return exact();
  Site* const site = site_of(*instance.cell().rules, attribute, subject.cell().misere);
  if (site == nullptr) return exact();
  const auto run = [&](const Variant& variant, std::size_t words) { return ask(variant, words, instance, attribute); };
  if (attribute != Attribute::after) return site->evaluate(instance.items().data(), exact, run);
  std::vector<Word> inputs(instance.items().begin(), instance.items().end());
  inputs.push_back(argument);
  return site->evaluate(inputs.data(), exact, run);
}

std::uint32_t CompiledPaths::form_of(const Word& instance, FormIds& forms, Callback<std::uint32_t> exact) {
  const Rules& rules = *instance.cell().rules;
  const bool may_compile = rules.kind == RulesKind::partisan_game && host.machine.depth <= deepest_site;
  Site* const site = may_compile ? site_of(rules, Attribute::value, false) : nullptr;
  if (site == nullptr) return exact();
  const auto run = [&](const Variant& variant, std::size_t words) {
    host.runtime().use_forms(forms);
    return ask(variant, words, instance, Attribute::value);
  };
  const auto exact_id = [&] { return Word::small(exact()); };
  return static_cast<std::uint32_t>(site->evaluate(instance.items().data(), exact_id, run).number());
}

}  // namespace assay::model::native
