#include <assay/core/errors.hpp>
#include <assay/core/text.hpp>
#include <assay/properties/cases/batches.hpp>
#include <assay/properties/cases/domain.hpp>
#include <assay/properties/queries/tabulate.hpp>

namespace assay {
namespace {

constexpr int most_layers_at_a_time = 1 << 16;

using RowSink = std::function<bool(std::span<const Value>, const Value&)>;

class RowVisitor final : public CaseVisitor {
 public:
  RowVisitor(const Claim& query, Engine& engine, const Limits& limits, const RowSink& row)
      : query_(query), engine_(engine), limits_(limits), row_(row), since_row_(limits) {}

  bool visit(std::span<const Value> frame) override {
    const std::span<const Value> variables = frame.first(query_.binders.variables.size());
    Budget budget(limits_);
    Value value;
    try {
      if (query_.binders.where && !engine_.evaluate(*query_.binders.where, frame, budget).boolean())
        return spend(budget.spent() + 30);
      value = engine_.evaluate(query_.body, frame, budget);
    } catch (const NoValue& error) {
      throw NoValue(place(variables) + error.what(), error.span);
    } catch (const LimitReached& limit) {
      throw LimitReached(place(variables) + limit.what());
    }
    return give(variables, value);
  }

  bool give(std::span<const Value> variables, const Value& value) {
    since_row_ = Budget(limits_);
    if (++rows_ % 256 == 0) since_row_.poll();
    return row_(variables, value);
  }

  bool fault(std::span<const Value> variables, Outcome outcome) override {
    if (outcome.status == Status::skipped) throw LimitReached(place(variables) + outcome.message);
    throw NoValue(place(variables) + outcome.message);
  }

  // The search for the next row is one piece of work, so that a condition that nothing meets comes to an end.
  bool spend(std::uint64_t work) override {
    since_row_.charge(work);
    return true;
  }

 private:
  std::string place(std::span<const Value> variables) const {
    return variables.empty()
               ? ""
               : "at " + abridged(text_of(assignment_of(query_, {variables.begin(), variables.end()}))) + ": ";
  }

  const Claim& query_;
  Engine& engine_;
  const Limits& limits_;
  const RowSink& row_;
  Budget since_row_;
  std::uint64_t rows_ = 0;
};

}  // namespace

void tabulate(const Claim& query, Engine& engine, const std::optional<Integer>& bound, const Limits& limits,
              const RowSink& row) {
  Domain domain(query, engine, limits);
  RowVisitor visitor(query, engine, limits, row);
  ClaimBatches batches(query, engine, limits, model::batch::Goal::rows);
  const auto take = [&](const List& variables, const std::optional<Value>& value) {
    return value ? visitor.give(variables, *value) : visitor.visit(frame_of(query, variables));
  };
  const auto spend = [&](std::uint64_t work) { visitor.spend(work); };
  for (std::optional<Integer> size = domain.least_size(); size && (!bound || *size <= *bound);) {
    // A few layers at a time, so that the first rows come soon.
    Integer last = *size + std::min<Integer>(*size / 32, most_layers_at_a_time);
    if (bound) last = std::min(last, *bound);
    if (const std::optional<bool> went_through = batches.take_rows(*size, last, take, spend)) {
      if (!*went_through || query.binders.is_finite()) return;
      size = last + 1;
    }
    for (; size && *size <= last; size = domain.next_size()) {
      if (!domain.walk(*size, {}, visitor)) return;
    }
  }
}

}  // namespace assay
