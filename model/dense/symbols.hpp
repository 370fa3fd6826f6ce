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
class Symbol {
 public:
  Symbol(Lane lane = 0) : lane_(lane) {}
  /// Throws NotTabulable for a long list.
  explicit Symbol(std::vector<Symbol> items, bool is_sorted = false);

  bool is_list() const { return items_ != nullptr; }
  /// Whether the list is known to be non-decreasing.
  bool is_sorted() const { return is_sorted_; }
  // Each throws NotTabulable for the other kind.
  Lane lane() const;
  const std::vector<Symbol>& items() const;

  static constexpr std::int64_t most_items = 512;

 private:
  Lane lane_ = 0;
  bool is_sorted_ = false;
  std::shared_ptr<const std::vector<Symbol>> items_;
};

class SymbolAlgebra {
 public:
  /// `fail` takes the lanes without a value, and must outlive this.
  SymbolAlgebra(LaneProgram& lanes, Heap& heap, Callback<void, Lane> fail) : lanes_(lanes), heap_(heap), fail_(fail) {}

  /// An operator that takes all its operands.
  Symbol apply(Op op, std::span<const Symbol> operands);
  Symbol call(Builtin builtin, std::span<const Symbol> arguments);
  Lane link(Link link, const Symbol& left, const Symbol& right);
  Symbol select(Lane condition, const Symbol& then, const Symbol& otherwise);
  /// Throws NotTabulable unless it is the same in all lanes.
  std::int64_t constant_of(const Symbol& symbol) const;

 private:
  Lane equal(const Symbol& left, const Symbol& right);
  Lane remainder(Lane dividend, Lane divisor);
  Lane divide(Op op, Lane dividend, Lane divisor);
  Lane raise(const Symbol& base, const Symbol& exponent);
  Lane natural(Lane number);
  Lane fold(LaneOp op, std::span<const Symbol> numbers, std::optional<std::int64_t> neutral);
  Lane fold_bits(LaneOp op, std::span<const Symbol> numbers);
  Symbol range(std::int64_t first, std::int64_t last);
  Symbol slice(const std::vector<Symbol>& list, std::int64_t first, std::int64_t last);
  void require_index(const std::vector<Symbol>& list, Lane index);
  Symbol element(const std::vector<Symbol>& list, Lane index);
  Symbol replace(const std::vector<Symbol>& list, Lane index, const Symbol& value);
  Lane index_of(const std::vector<Symbol>& list, const Symbol& value);
  Symbol sorted(const std::vector<Symbol>& list);
  Lane tabulated(BuiltinFunction function, std::span<const Symbol> arguments);

  LaneProgram& lanes_;
  Heap& heap_;
  Callback<void, Lane> fail_;
};

}  // namespace assay::model
