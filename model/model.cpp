#include <assay/core/assert.hpp>
#include <assay/core/stack.hpp>
#include <assay/language/dependencies.hpp>
#include <assay/model/batch/batch.hpp>
#include <assay/model/batch/totals.hpp>
#include <assay/model/exact/compiler.hpp>
#include <assay/model/exact/remembered_calls.hpp>
#include <assay/model/exact/rule_runner.hpp>
#include <assay/model/games/processes.hpp>
#include <assay/model/graphs/lattice.hpp>
#include <assay/model/graphs/loopy_games.hpp>
#include <assay/model/graphs/puzzles.hpp>
#include <assay/model/model.hpp>
#include <assay/model/native/compiled_moves.hpp>
#include <assay/model/native/compiled_paths.hpp>
#include <assay/model/native/sweep.hpp>
#include <assay/model/partisan/partisan.hpp>
#include <assay/model/systems/registry.hpp>
#include <assay/model/values/conversion.hpp>
#include <assay/model/values/turns.hpp>

#include <algorithm>
#include <unordered_map>

namespace assay {
namespace model {
namespace {

/// An expression that the engine was asked for, with a frame that all its cases share.
struct EntryPoint {
  Code code;
  std::uint64_t work = 0;
  std::vector<std::size_t> free_slots;
  std::vector<Word> frame;
};

std::size_t slots_needed(const Expr& expr) {
  std::size_t slots = 0;
  for_each_node(expr, [&](const Expr& node) {
    if (node.op == Op::variable || node.op == Op::let) slots = std::max(slots, node.slot + 1);
    if (!node.binders) return;
    for (const Binder& binder : node.binders->variables) slots = std::max(slots, binder.slot + 1);
  });
  return slots;
}

Type::Kind kind_of_answer(const AttributeSignature& signature) {
  switch (signature.result) {
    case AttributeSignature::Result::boolean: return Type::Kind::boolean;
    case AttributeSignature::Result::integer:
    case AttributeSignature::Result::integers: return Type::Kind::integer;
    case AttributeSignature::Result::character: return Type::Kind::character;
    case AttributeSignature::Result::rational: return Type::Kind::rational;
    case AttributeSignature::Result::game_value:
    case AttributeSignature::Result::game_values: return Type::Kind::game_value;
    case AttributeSignature::Result::descendants:
    case AttributeSignature::Result::successor:
    case AttributeSignature::Result::successors: return signature.of;
  }
  ASSAY_UNREACHABLE();
}

/// What the engines of one team share.
struct TeamState {
  SystemCaches caches;
  std::shared_ptr<Turns> turns = std::make_shared<Turns>();
  std::shared_ptr<native::SharedBoxes> boxes = std::make_shared<native::SharedBoxes>();
};

/// Joins the layers: the exact evaluator knows those above it only as FastPaths and as RulesEvaluators.
class Model final : public Engine, private FastPaths {
 public:
  Model(const Program& program, Route route, ExternSolvers* solvers, const TeamState& team,
        native::Compilation compilation)
      : machine_(program, solvers, *this, team.turns),
        batch_access_{{}, machine_.paths},
        compiled_(machine_, compilation, team.boxes) {
    compiled_.has_better_search = [this](const Rules& rules) {
      return lattice_axes(rules, *machine_.paths).has_value();
    };
    for (const SystemSignature& signature : system_signatures()) {
      SystemModel system = make_system_model(signature.system, machine_, route, team.caches);
      machine_.systems.push_back(std::move(system.exact));
      batch_access_.systems.push_back(std::move(system.in_batches));
    }
    std::unique_ptr<Games> games = std::make_unique<Games>(machine_);
    Games& impartial = *games;
    machine_.games = std::move(games);
    std::unique_ptr<GameValues> values = std::make_unique<GameValues>(machine_);
    machine_.partisan = std::make_unique<Partisan>(machine_, impartial, *values);
    machine_.game_values = std::move(values);
    machine_.processes = std::make_unique<Processes>(machine_);
    machine_.loopy = std::make_unique<LoopyGames>(machine_);
    machine_.puzzles = std::make_unique<Puzzles>(machine_);
  }

  Value evaluate(const Expr& expr, std::span<const Value> frame, Budget& budget) override {
    return with_stack_room([&] {
      const BudgetScope scope(machine_.heap, budget);
      machine_.compiler->calls().begin_evaluation();
      const Heap::Evaluation evaluation(machine_.heap);
      EntryPoint& entry = entry_point(expr);
      const FrameCleaner cleaner{entry.frame};
      budget.charge(entry.work);
      for (const std::size_t slot : entry.free_slots) {
        entry.frame[slot] = to_word(frame[slot], machine_.program, machine_.heap);
      }
      Value value = to_value(entry.code(entry.frame.data()), expr.type.kind, machine_.heap);
      if (expr.type.kind == Type::Kind::character) value = with_empty_texts(value, expr.type);
      return value;
    });
  }

  Value answer(const Question& question, Budget& budget) override {
    Heap& heap = machine_.heap;
    const BudgetScope scope(heap, budget);
    machine_.compiler->calls().begin_evaluation();
    const Heap::Evaluation evaluation(heap);
    budget.charge();
    const Word subject = to_word(question.subject, machine_.program, heap);
    const Word argument = question.target ? to_word(*question.target, machine_.program, heap)
                                          : heap.integer(question.argument.value_or(0));
    const Word answer = machine_.answer(subject, question.attribute, argument);
    return to_value(answer, kind_of_answer(signature_of(question.attribute)), heap);
  }

  void observe(Observer observer) override { machine_.observer = std::move(observer); }

  std::vector<const Transition*> applied_moves() const override { return machine_.runner->applied_moves(); }

  std::vector<std::string> paths() const override { return machine_.paths->lines(); }

  const batch::EngineAccess& batch_access() const { return batch_access_; }
  native::CodeHost& code_host() { return compiled_.host; }

 private:
  Code around(const Expr& expr, Code exact) override { return compiled_.around_part(expr, exact); }

  Word answer(const Word& subject, Attribute attribute, const Word& argument, Callback<Word> exact) override {
    return compiled_.answer(subject, attribute, argument, exact);
  }

  std::uint32_t form_of(const Word& instance, FormIds& forms, Callback<std::uint32_t> exact) override {
    return compiled_.form_of(instance, forms, exact);
  }

  void for_each_option(const Word& instance, Mover player, OptionVisitor visit,
                       Callback<void, OptionVisitor> exact) override {
    compiled_moves_.for_each_option(instance, player, visit, exact);
  }

  LongTotal long_total(const Expr& comprehension) override {
    return {batch::Total::least_terms, [whole = batch::Total(comprehension, *machine_.compiler, batch_access_)](
                                           Word* frame) { return whole.run(frame); }};
  }

  /// One case's lists must not count against the memory of the next.
  struct FrameCleaner {
    ~FrameCleaner() { std::ranges::fill(frame, Word()); }
    std::vector<Word>& frame;
  };

  EntryPoint& entry_point(const Expr& expr) {
    if (const auto found = entry_points_.find(&expr); found != entry_points_.end()) return found->second;
    machine_.paths->used("exact evaluator");
    const std::set<std::size_t> free = free_slots(expr);
    EntryPoint entry{compiled_.around_case(expr, machine_.compiler->compile(expr)),
                     1 + fixed_work(expr),
                     {free.begin(), free.end()},
                     std::vector<Word>(slots_needed(expr))};
    return entry_points_.emplace(&expr, std::move(entry)).first->second;
  }

  Machine machine_;
  batch::EngineAccess batch_access_;
  native::CompiledPaths compiled_;
  native::CompiledMoves compiled_moves_{compiled_.host};
  std::unordered_map<const Expr*, EntryPoint> entry_points_;
};

}  // namespace

std::optional<batch::EngineAccess> batch::access_to(const Engine& engine) {
  const Model* const model = dynamic_cast<const Model*>(&engine);
  return model != nullptr ? std::optional(model->batch_access()) : std::nullopt;
}

std::unique_ptr<native::CompiledSweep> native::CompiledSweep::of(const Claim& claim, Engine& engine,
                                                                 const Limits& limits) {
  Model* const model = dynamic_cast<Model*>(&engine);
  return model != nullptr ? make_sweep(claim, model->code_host(), limits) : nullptr;
}

}  // namespace model

std::unique_ptr<Engine> make_model(const Program& program, Route route, ExternSolvers* solvers) {
  return make_model_team(program, route, solvers)();
}

std::function<std::unique_ptr<Engine>()> make_model_team(const Program& program, Route route, ExternSolvers* solvers) {
  return [&program, route, solvers, team = model::TeamState()] {
    return std::make_unique<model::Model>(program, route, solvers, team, model::native::Compilation::when_worthwhile);
  };
}

std::unique_ptr<Engine> make_audited_model(const Program& program, Route route, ExternSolvers* solvers) {
  return std::make_unique<model::Model>(program, route, solvers, model::TeamState(),
                                        model::native::Compilation::audited);
}

std::optional<std::string> llvm_version() { return model::native::llvm_version(); }

}  // namespace assay
