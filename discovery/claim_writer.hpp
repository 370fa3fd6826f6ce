// The claim file that states a formula for a query.
#pragma once

#include <assay/discovery/formula_text.hpp>
#include <assay/discovery/projection.hpp>
#include <assay/language/program.hpp>

#include <set>

namespace assay::discovery {

class ClaimWriter {
 public:
  /// `program` is the query's, and must outlive this. Throws InputError for a `--with` file that cannot be imported.
  ClaimWriter(const Query& query, const Program& program);

  /// `keyword` is "claim" or "theorem"; the remarks stand above it, as comments.
  std::string file(const Formula& formula, const Projections& projections, std::string_view keyword,
                   const std::vector<std::string>& remarks) const;
  /// On one line.
  std::string formula_text(const Formula& formula, const Projections& projections) const;

 private:
  Spelling spelling_for(const Projections& projections) const;

  const Claim& claim_;
  std::vector<std::string> imports_;
  std::string expression_;
  std::string binders_;
  /// The names that the query mentions.
  std::set<std::string> taken_;
  /// The built-in functions whose names the user has taken.
  std::set<Builtin> hidden_;
};

}  // namespace assay::discovery
