// One engine's side of the lowering and of LLVM: what its sites share.
#pragma once

#include <assay/language/dependencies.hpp>
#include <assay/model/exact/code.hpp>
#include <assay/model/exact/machine.hpp>
#include <assay/model/native/runtime.hpp>

#include <deque>

namespace assay::model::native {

enum class Compilation {
  when_worthwhile,
  /// For the cross-check: at once, and with a test of every inferred range.
  audited,
};

class CodeHost final : public ir::Host {
 public:
  CodeHost(Machine& owner, Compilation compilation, std::shared_ptr<SharedBoxes> boxes)
      : machine(owner), compilation_(compilation), boxes_(std::move(boxes)) {}

  bool is_audited() const { return compilation_ == Compilation::audited; }
  std::int64_t work_before_compiling() const;
  /// Under a low work limit, whether a case fits would depend on what has been compiled before.
  bool may_run() const;
  /// Whether the lowering has a chance with what reaches these. If not, the log says why.
  bool may_lower(const Dependencies& reached, const Span& place) const;
  bool may_lower(const Rules& rules) const;

  /// Null if it has no machine form, or there is no LLVM; the log says which.
  Entry compile(const Span& place, const std::function<ir::Module()>& lower, std::vector<ir::StoreKind>& stores);
  /// Only once something has been compiled.
  Runtime& runtime() const { return *runtime_; }
  /// Nothing if it fails.
  std::optional<std::int64_t> run(Entry entry, std::size_t input_words, TermHandler* terms = nullptr,
                                  std::uint64_t most_calls = UINT64_MAX);
  std::uint64_t calls_left() const;
  void note_failure(const Span& place) const;
  /// Runs `agrees` on the exact path alone, on a small budget of its own. If it has no value, `exactly` says so.
  bool is_refuted_by(Callback<bool> agrees, std::string& exactly);

  std::optional<Value> constant(const Expr& call) override;
  bool may_compile(const Rules& rules) override;
  const ir::SystemLowering& system(const Rules& rules) override;
  std::size_t store(const ir::StoreKind& kind) override;
  void expect_keys(std::size_t store, std::span<const ir::Range> key) override;
  std::size_t list_link(const void* owner, const Value& list) override;
  std::size_t run_link(const Transition& move) override;
  std::optional<std::size_t> applied_link(const Rules& rules, std::size_t move) override;

  Machine& machine;
  /// The budget at hand is a site's trial.
  bool is_in_trial = false;
  /// What is being lowered is one search of a puzzle.
  bool lowers_a_search = false;

 private:
  struct UnusedMove {
    const Rules* rules;
    std::size_t move;
  };

  Compilation compilation_;
  std::shared_ptr<SharedBoxes> boxes_;
  std::unique_ptr<Runtime> runtime_;
  bool is_replaying_ = false;
  std::vector<ir::StoreKind>* stores_ = nullptr;
  /// By their links.
  std::map<std::size_t, UnusedMove> unused_moves_;
};

}  // namespace assay::model::native
