// From the typed tree to Code. Each family of expressions is compiled in a file of its own.
#pragma once

#include <assay/model/exact/code.hpp>
#include <assay/model/exact/machine.hpp>

#include <functional>
#include <map>
#include <memory>

namespace assay::model {

/// As a move's `target`, a position with a negative parameter gives a small word, which spares most throws of
/// NegativePosition.
enum class Role { value, target };

struct CallMemory;
class RememberedCalls;

/// A `def` is compiled at its first call, so a long chain of them never makes the compiler recurse.
struct CompiledFunction {
  std::optional<Code> body;
  std::uint64_t work = 0;
  std::uint64_t stack_bytes = 0;
  /// Null unless its calls are remembered.
  CallMemory* memory = nullptr;

  // Of a constant: its value, and what that took.
  std::optional<Word> constant;
  std::uint64_t constant_work = 0;
  bool under_way = false;
};

class FormIds;
using OptionVisitor = Callback<void, const Word&>;

/// What the layers above the exact evaluator offer in place of its own code for an expression.
class FastPaths {
 public:
  /// Another way to a `sum` or `count`, for when it turns out to have so many terms. `run` may decline.
  struct LongTotal {
    double least_terms = 0;
    std::function<std::optional<Word>(Word* frame)> run;
  };

  /// Code that runs `exact`, or a faster way in its place.
  virtual Code around(const Expr& expr, Code exact) = 0;
  /// The same for an attribute of a position or a state.
  virtual Word answer(const Word& subject, Attribute attribute, const Word& argument, Callback<Word> exact) = 0;
  /// The same for the canonical form of an instance that is not negated.
  virtual std::uint32_t form_of(const Word& instance, FormIds& forms, Callback<std::uint32_t> exact) = 0;
  /// The same for the options that a player has in an instance of a user's rules, as if it were not negated.
  virtual void for_each_option(const Word& instance, Mover player, OptionVisitor visit,
                               Callback<void, OptionVisitor> exact) = 0;
  virtual LongTotal long_total(const Expr& comprehension) = 0;

 protected:
  ~FastPaths() = default;
};

class Compiler {
 public:
  explicit Compiler(Machine& machine);
  ~Compiler();

  Code compile(const Expr& expr, Role role = Role::value);
  std::vector<Code> compile_all(const std::vector<Expr>& exprs);

  Machine& machine() const { return machine_; }
  RememberedCalls& calls() const { return *calls_; }
  CompiledFunction& function(const Function& function, Role role) { return functions_[{&function, role}]; }

  /// `closure` takes the frame and returns a Word.
  template <class Closure>
  Code node(Closure closure) {
    struct ClosureNode final : Node {
      explicit ClosureNode(Closure given) : closure(std::move(given)) {}
      Word run(Word* frame) override { return closure(frame); }
      Closure closure;
    };
    return keep(new ClosureNode(std::move(closure)));
  }

 private:
  /// Takes ownership.
  Code keep(Node* node);
  Code compile_literal(const Expr& expr);
  Code compile_node(const Expr& expr, Role role);

  Machine& machine_;
  std::unique_ptr<RememberedCalls> calls_;
  std::vector<std::unique_ptr<Node>> nodes_;
  std::map<std::pair<const Function*, Role>, CompiledFunction> functions_;
  bool inside_literal_ = false;
};

Code compile_operator(const Expr& expr, Compiler& compiler);
Code compile_comparison(const Expr& expr, Compiler& compiler);
Code compile_comprehension(const Expr& expr, Compiler& compiler);
Code compile_builtin(const Expr& expr, Compiler& compiler);
Code compile_conversion(const Expr& expr, Role role, Compiler& compiler);
/// An operator or a function of game values.
Code compile_game_arithmetic(const Expr& expr, Compiler& compiler);
Code compile_call(const Expr& expr, Role role, Compiler& compiler);
Code compile_extern_call(const Expr& expr, Compiler& compiler);
Code compile_table_access(const Expr& expr, Compiler& compiler);
Code compile_construction(const Expr& expr, Role role, Compiler& compiler);
Code compile_sum_of_games(const Expr& expr, Role role, Compiler& compiler);
Code compile_negated_game(const Expr& expr, Role role, Compiler& compiler);
Code compile_attribute(const Expr& expr, Compiler& compiler);
Code compile_parameter(const Expr& expr, Compiler& compiler);

}  // namespace assay::model
