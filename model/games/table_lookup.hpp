// A value of a user's game that is written out, as in `misere(g(a, b)).losing`. If a dense table has it, the position
// is never built; and a total of such values takes whole rows of the table at once.
#pragma once

#include <assay/model/exact/compiler.hpp>
#include <assay/model/games/games.hpp>

namespace assay::model {

class TableLookup {
 public:
  static bool fits(const Expr& expr);
  /// Whether the element of a comprehension fits, with no condition, and with the last variable as just one parameter.
  static bool fits_rows(const Expr& comprehension);

  TableLookup(const Expr& expr, Compiler& compiler, Games& games);

  /// The sum of a comprehension that `fits_rows`.
  static Code compile_total(const Expr& list, Compiler& compiler, Games& games);

  Word operator()(Word* frame) const;

  /// Adds to `total` the values at the next few of `most` positions, in each of which the last number of the variable
  /// in `slot` is greater by one. Returns how many it took.
  std::int64_t add_row(Word* frame, std::size_t slot, std::int64_t most, Word& total) const;

 private:
  static constexpr std::size_t most_parameters = 4;
  using Parameters = std::array<Word, most_parameters>;

  Parameters evaluate_parameters(Word* frame) const;
  Word build_and_ask(const Parameters& parameters) const;

  const Expr& expr_;
  const Expr& construction_;
  Machine& machine_;
  Games& games_;
  std::vector<Code> operands_;
  GameAttribute attribute_;
  ValueKind value_kind_;
};

}  // namespace assay::model
