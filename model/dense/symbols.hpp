// The language's operators and functions on lanes, for lists whose length is known. Wherever an operation has no
// value it reports a failure. To report one too many is safe: that position is then left to the search.
#pragma once

#include <assay/language/tree.hpp>
#include <assay/model/dense/lanes.hpp>
#include <assay/model/exact/code.hpp>
#include <assay/model/values/functions.hpp>

#include <memory>

namespace assay::model {

/// An integer or boolean in a register, or a list of symbols.
class SymbolicValue {
 public:
  SymbolicValue(Lane lane = 0) : lane_(lane) {}
  /// Throws NotTabulable for a long list.
  explicit SymbolicValue(std::vector<SymbolicValue> items, bool is_sorted = false);

  bool is_list() const { return items_ != nullptr; }
  /// Whether the list is known to be non-decreasing.
  bool is_sorted() const { return is_sorted_; }
  // Each throws NotTabulable for the other kind.
  Lane lane() const;
  const std::vector<SymbolicValue>& items() const;

  static constexpr std::int64_t most_items = 512;

 private:
  Lane lane_ = 0;
  bool is_sorted_ = false;
  std::shared_ptr<const std::vector<SymbolicValue>> items_;
};

class SymbolAlgebra {
 public:
  /// `fail` takes the lanes without a value, and must outlive this.
  SymbolAlgebra(LaneProgram& lanes, Heap& heap, Callback<void, Lane> fail) : lanes_(lanes), heap_(heap), fail_(fail) {}

  /// An operator that takes all its operands.
  SymbolicValue apply(Op op, std::span<const SymbolicValue> operands);
  SymbolicValue call(Builtin builtin, std::span<const SymbolicValue> arguments);
  Lane link(Link link, const SymbolicValue& left, const SymbolicValue& right);
  SymbolicValue select(Lane condition, const SymbolicValue& then, const SymbolicValue& otherwise);
  /// Throws NotTabulable unless it is the same in all lanes.
  std::int64_t constant_of(const SymbolicValue& symbol) const;

 private:
  Lane equal(const SymbolicValue& left, const SymbolicValue& right);
  Lane remainder(Lane dividend, Lane divisor);
  Lane divide(Op op, Lane dividend, Lane divisor);
  Lane raise(const SymbolicValue& base, const SymbolicValue& exponent);
  Lane natural(Lane number);
  Lane fold(LaneOp op, std::span<const SymbolicValue> numbers, std::optional<std::int64_t> neutral);
  Lane fold_bits(LaneOp op, std::span<const SymbolicValue> numbers);
  SymbolicValue range(std::int64_t first, std::int64_t last);
  SymbolicValue slice(const std::vector<SymbolicValue>& list, std::int64_t first, std::int64_t last);
  void require_index(const std::vector<SymbolicValue>& list, Lane index);
  SymbolicValue element(const std::vector<SymbolicValue>& list, Lane index);
  SymbolicValue replace(const std::vector<SymbolicValue>& list, Lane index, const SymbolicValue& value);
  Lane index_of(const std::vector<SymbolicValue>& list, const SymbolicValue& value);
  SymbolicValue sorted(const std::vector<SymbolicValue>& list);
  Lane tabulated(BuiltinFunction function, std::span<const SymbolicValue> arguments);

  LaneProgram& lanes_;
  Heap& heap_;
  Callback<void, Lane> fail_;
};

}  // namespace assay::model
