// What an expression reaches, through calls and rules.
#pragma once

#include <assay/language/tree.hpp>

#include <functional>
#include <set>

namespace assay {

/// Visits `expr` and all that is written inside it, binders included, parents first. Calls are not followed.
void for_each_node(const Expr& expr, const std::function<void(const Expr&)>& visit);
/// The same for each line of some rules.
void for_each_node(const Rules& rules, const std::function<void(const Expr&)>& visit);

/// The slots that `expr` reads and does not bind itself.
std::set<std::size_t> free_slots(const Expr& expr);

/// Each in the order first met.
struct Dependencies {
  std::vector<const Function*> functions;
  std::vector<const Rules*> rules;
  std::vector<const Extern*> externs;
  std::vector<const DataTable*> tables;
};

Dependencies dependencies_of(const Expr& expr);
/// Of its binders and its body; not of its hints or lemmas.
Dependencies dependencies_of(const Claim& claim);

/// The `def`s that the lines of some rules call, and those that these call. Other rules are not followed.
std::vector<const Function*> functions_called_by(const Rules& rules);

}  // namespace assay
