// Resolves and types the expressions of one frame. Every fault is an InputError.
// Operators are in expression_typer.cpp; names, calls and attributes in call_typer.cpp; binders in binder_typer.cpp.
#pragma once

#include <assay/language/types/inference.hpp>
#include <assay/language/types/scope.hpp>

namespace assay {

class ExpressionTyper {
 public:
  ExpressionTyper(Inference& inference, const Module& module, Scope& scope)
      : inference_(inference), module_(module), scope_(scope) {}

  Expr type(const syntax::Node& node);
  Expr type_as(const syntax::Node& node, const Type& wanted);
  /// Leaves the variables in scope, in consecutive slots. Only a claim's may be unbounded.
  Binders type_binders(const syntax::Binders& written, bool of_claim);
  Hint type_hint(const syntax::Hint& written);

 private:
  using Node = syntax::Node;
  struct BinderList;

  Expr type_operator(const Node& node);
  Expr with_typed_operands(const Node& node);
  Expr uniform(const Node& node, const Type& operands, const Type& result);
  Expr let(const Node& node);
  Expr conditional(const Node& node);
  Expr comprehension(const Node& node);
  Expr addition(const Node& node);
  Expr comparison(const Node& node);
  Expr list(const Node& node);
  Expr element_access(const Node& node);
  /// The type that covers `expr` and `wanted`.
  Type fit(Expr& expr, const Type& wanted);
  Type fit_together(std::span<Expr> operands, Type common);
  Type element_type(Expr& list);

  Expr name(const Node& node);
  Expr call(const Node& node);
  Expr call_symbol(const Node& node, const Symbol& symbol);
  Expr construct(const Node& node, const Rules& rules);
  Expr call_builtin(const Node& node, const BuiltinSignature& named);
  Expr attribute(const Node& node);
  std::optional<Type> parameter_of(const Type& subject, const syntax::Name& name, bool hides_attribute);
  [[noreturn]] void refuse_attribute(const Type& subject, const syntax::Name& name) const;
  /// The user's definition that a name stands for, unless a local hides it.
  const Symbol* definition(const syntax::Name& name) const;
  const DataTable* table_named(const Node& node) const;
  [[noreturn]] void refuse_name(const syntax::Name& name) const;

  bool is_new_name(const Node& term) const;
  void refuse_misreading(const syntax::Chain& first, const syntax::Chain& second) const;
  void bind(BinderList& list, Binder binder);
  void bind_member(BinderList& list, const syntax::Chain& chain);
  void bind_chain(BinderList& list, const syntax::Chain& chain);
  /// For a call of `lists`, `multisets`, `partitions` or `subsets`.
  std::optional<Binder> generator(const Node& node);

  Inference& inference_;
  const Module& module_;
  Scope& scope_;
};

}  // namespace assay
