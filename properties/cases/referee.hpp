// Both engines as one: each expression and each attribute on the way is worked out twice, and compared.
#pragma once

#include <assay/core/errors.hpp>
#include <assay/language/engine.hpp>

namespace assay {

/// An inconsistency that an expression shows.
class Difference : public Inconsistency {
 public:
  Difference(const std::string& message, std::string shown_by)
      : Inconsistency(message), expression(std::move(shown_by)) {}

  /// Source text for `assay eval`; may be empty.
  std::string expression;
};

/// Gives what the reference gives, and throws Difference if the model says otherwise. The budget is the reference's;
/// the model gets `model_limits` for each call, and where it runs out there is nothing to compare.
class Referee final : public Engine {
 public:
  Referee(Engine& reference, Engine& model, const Limits& model_limits)
      : reference_(reference), model_(model), model_limits_(model_limits) {}

  Value evaluate(const Expr& expr, std::span<const Value> frame, Budget& budget) override;
  Value answer(const Question& question, Budget& budget) override;
  void observe(Observer observer) override { observer_ = std::move(observer); }
  std::vector<const Transition*> applied_moves() const override { return reference_.applied_moves(); }
  /// How often the model has run out, so that nothing was compared.
  std::uint64_t unanswered() const { return unanswered_; }

 private:
  std::optional<Difference> second_opinion(const Question& question, const std::optional<Value>& truth);

  Engine& reference_;
  Engine& model_;
  Limits model_limits_;
  Observer observer_;
  std::uint64_t unanswered_ = 0;
};

/// Has an engine report to `observer` for as long as it lives.
class Observation {
 public:
  Observation(Engine& engine, Engine::Observer observer) : engine_(engine) { engine_.observe(std::move(observer)); }
  Observation(const Observation&) = delete;
  Observation& operator=(const Observation&) = delete;
  ~Observation() { engine_.observe({}); }

 private:
  Engine& engine_;
};

}  // namespace assay
