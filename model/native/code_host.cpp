#include <assay/model/exact/compiler.hpp>
#include <assay/model/exact/rule_runner.hpp>
#include <assay/model/ir/data.hpp>
#include <assay/model/native/code_host.hpp>
#include <assay/model/native/llvm_text.hpp>
#include <assay/model/native/tuning.hpp>
#include <assay/model/values/conversion.hpp>

#include <algorithm>

namespace assay::model::native {
namespace {

constexpr std::string_view compiled_path = "machine code";
constexpr int purpose_of_runs = 0;
constexpr int purpose_of_applied = 1;

}  // namespace

std::int64_t CodeHost::work_before_compiling() const { return is_audited() ? 0 : work_of_compiling; }

bool CodeHost::may_run() const {
  if (is_replaying_) return false;
  const Limits& limits = machine.heap.budget().limits();
  return is_audited() || (limits.memory >= least_memory_limit && (is_in_trial || limits.work >= work_of_compiling));
}

bool CodeHost::may_lower(const Dependencies& reached, const Span& place) const {
  // A built-in system has faster ways of its own, and chooses its tables by the work limit.
  if (std::ranges::any_of(reached.rules, [](const Rules* rules) { return rules->system.has_value(); })) return false;
  // A trial that is broken off would ask a solver twice.
  if (!reached.externs.empty()) machine.paths->refused(compiled_path, &place, "an outside solver is asked");
  return reached.externs.empty();
}

bool CodeHost::may_lower(const Rules& rules) const {
  Expr construction;
  construction.op = Op::construct;
  construction.rules = &rules;
  return may_lower(dependencies_of(construction), rules.span);
}

Entry CodeHost::compile(const Span& place, const std::function<ir::Module()>& lower,
                        std::vector<ir::StoreKind>& stores) {
  Entry entry = nullptr;
  try {
    if (!runtime_) runtime_ = std::make_unique<Runtime>(machine.heap, boxes_);
    const Override noted(stores_, &stores);
    entry = native::compile(llvm_text(with_stack_room(lower), is_audited()));
  } catch (const ir::Refusal& refusal) {
    machine.paths->refused(compiled_path, refusal.place != nullptr ? refusal.place : &place, refusal.reason);
    return nullptr;
  } catch (const NoRoom&) {
    machine.paths->refused(compiled_path, &place, "the system has no room for its lists");
    return nullptr;
  }
  if (entry == nullptr) machine.paths->refused(compiled_path, &place, "there is no LLVM");
  if (entry != nullptr) machine.paths->used(compiled_path, &place);
  return entry;
}

std::uint64_t CodeHost::calls_left() const {
  const std::uint64_t depth = machine.heap.budget().limits().depth;
  return depth - std::min(depth, machine.depth);
}

std::optional<std::int64_t> CodeHost::run(Entry entry, std::size_t input_words, TermHandler* terms,
                                          std::uint64_t most_calls) {
  struct MoveCollector {
    ~MoveCollector() {
      std::erase_if(host.unused_moves_, [&](const std::pair<const std::size_t, UnusedMove>& line) {
        const bool has_applied = host.runtime_->links[line.first] != 0;
        if (has_applied) host.machine.runner->note_applied(*line.second.rules, line.second.move);
        return has_applied;
      });
    }
    CodeHost& host;
  };
  const MoveCollector collector{*this};
  machine.heap.charge(work_of_a_run + input_words / 2);
  const std::optional<std::int64_t> result =
      runtime_->run(entry, runtime_->free_arena().data(), input_words, std::min(calls_left(), most_calls), terms);
  if (!result) runtime_->make_room();
  return result;
}

void CodeHost::note_failure(const Span& place) const {
  machine.paths->refused(compiled_path, &place,
                         "some cases overflow a word, have no value or lack room, and run exactly");
}

bool CodeHost::is_refuted_by(Callback<bool> agrees, std::string& exactly) {
  Budget budget(with_work(machine.heap.budget().limits(), work_of_a_sample));
  const BudgetScope scope(machine.heap, budget);
  const Override replaying(is_replaying_, true);
  const Override unobserved(machine.inside_rules, true);
  try {
    return !agrees();
  } catch (const NoValue& error) {
    exactly = std::string("no value (") + error.what() + ")";
    return true;
  } catch (const LimitReached&) {
    return false;
  }
}

std::optional<Value> CodeHost::constant(const Expr& call) {
  Budget budget(with_work(machine.heap.budget().limits(), work_of_a_constant));
  const BudgetScope scope(machine.heap, budget);
  const Override unobserved(machine.inside_rules, true);
  try {
    return to_value(machine.compiler->compile(call)(nullptr), call.type.kind, machine.heap);
  } catch (const NoValue&) {
    return std::nullopt;
  } catch (const LimitReached&) {
    return std::nullopt;
  }
}

bool CodeHost::may_compile(const Rules& rules) { return rules.kind != RulesKind::puzzle || lowers_a_search; }

const ir::SystemLowering& CodeHost::system(const Rules& /*rules*/) {
  throw ir::Refusal{"a built-in system has faster ways of its own"};
}

std::size_t CodeHost::store(const ir::StoreKind& kind) {
  stores_->push_back(kind);
  return runtime_->store_number(kind);
}

void CodeHost::expect_keys(std::size_t store, std::span<const ir::Range> key) {
  ExpectedKeys& expected = runtime_->expected_keys[store];
  expected.greatest.resize(key.size(), ir::least_word);
  double count = 1;
  for (std::size_t i = 0; i < key.size(); ++i) {
    expected.greatest[i] = std::max(expected.greatest[i], key[i].greatest);
    count *= key[i].width();
  }
  expected.count = std::max(expected.count, count);
}

std::size_t CodeHost::list_link(const void* owner, const Value& list) {
  return runtime_->list_link(owner, list.list());
}

std::size_t CodeHost::run_link(const Transition& move) { return runtime_->flag_link(&move, purpose_of_runs); }

std::optional<std::size_t> CodeHost::applied_link(const Rules& rules, std::size_t move) {
  if (machine.runner->has_applied(rules, move)) return std::nullopt;
  const std::size_t link = runtime_->flag_link(&rules.transitions[move], purpose_of_applied);
  unused_moves_[link] = {&rules, move};
  return link;
}

}  // namespace assay::model::native
