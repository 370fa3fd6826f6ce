// From the intermediate form to terms. Each expression is lowered for lanes by ir/, with the constants among its
// variables filled in, and its branches then become selections. What has no such form throws Unsupported.
#pragma once

#include <assay/model/batch/terms.hpp>
#include <assay/model/ir/lowering.hpp>

namespace assay::model::batch {

class SystemAdapter;

/// In the order of System.
using SystemAdapters = std::vector<std::shared_ptr<const SystemAdapter>>;

/// A word, a tuple or an instance, with terms in place of instructions.
using Form = ir::Datum;
using Slots = std::map<std::size_t, Form>;

class IfConverter final : private ir::Host {
 public:
  /// Writes code for some values, and gives its result.
  using Writer = std::function<ir::Datum(ir::Lowering& code, const ir::Data& given)>;

  /// `place` is set to the cause of a refusal.
  IfConverter(Terms& target, const SystemAdapters& systems, const Span*& place)
      : terms(target), systems_(systems), place_(place), failure_(target.constant(0)) {}

  Form convert(const Expr& expr, const Slots& slots) { return convert_where(terms.constant(1), expr, slots); }
  /// For an expression that the exact path evaluates only where `condition` holds.
  Form convert_where(TermId condition, const Expr& expr, const Slots& slots);
  Form convert(const std::vector<Form>& given, const Writer& write) { return run(terms.constant(1), given, write); }
  Form constant(const Value& value);
  /// For a refusal that is about no expression.
  void move_to(const Span& place) { place_ = &place; }

  /// True in the lanes whose results mean nothing.
  TermId failure() const { return failure_; }
  const SystemAdapter& adapter(const Rules& rules) const { return *systems_[rules.id]; }

  Terms& terms;

 private:
  Form run(TermId condition, const std::vector<Form>& given, const Writer& write);

  // Lanes have no stores, no memory and no users' rules.
  std::optional<Value> constant(const Expr& /*call*/) override { return std::nullopt; }
  bool may_compile(const Rules& /*rules*/) override { return false; }
  const ir::SystemLowering& system(const Rules& rules) override;
  std::size_t store(const ir::StoreKind& /*kind*/) override { refuse(); }
  void expect_keys(std::size_t /*store*/, std::span<const Range> /*key*/) override { refuse(); }
  std::size_t list_link(const void* /*owner*/, const Value& /*list*/) override { refuse(); }
  std::size_t run_link(const Transition& /*move*/) override { refuse(); }
  std::optional<std::size_t> applied_link(const Rules& /*rules*/, std::size_t /*move*/) override { refuse(); }
  [[noreturn]] static void refuse() { throw ir::Refusal{"this needs a table or a long list"}; }

  const SystemAdapters& systems_;
  const Span*& place_;
  TermId failure_;
};

}  // namespace assay::model::batch
