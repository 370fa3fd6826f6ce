// `sum` and `count` of a long comprehension, on the batch evaluator.
#pragma once

#include <assay/core/value.hpp>
#include <assay/model/exact/code.hpp>

#include <optional>

namespace assay::model {
class Compiler;
}

namespace assay::model::batch {

struct EngineAccess;

class Total {
 public:
  Total(const Expr& comprehension, Compiler& compiler, const EngineAccess& engine)
      : comprehension_(comprehension), compiler_(compiler), engine_(engine) {}

  /// Nothing if it is for the exact path; then the frame is as it was. Of several terms without a value, any may be the
  /// one that is reported.
  std::optional<Word> run(Word* frame) const;

  /// Fewer terms do not pay for a plan.
  static constexpr double least_terms = 4000;

 private:
  /// For dropped terms and samples. Most totals are short and never need it, so it is compiled on first use.
  struct ExactPath {
    bool may_batch = false;
    std::vector<std::size_t> free_slots;
    std::optional<Code> where;
    Code element;
  };

  const ExactPath& exact_path() const;
  std::optional<Value> exact_term(const List& variables, Word* frame, Budget& budget) const;

  const Expr& comprehension_;
  Compiler& compiler_;
  const EngineAccess& engine_;
  mutable std::optional<ExactPath> exact_path_;
};

}  // namespace assay::model::batch
