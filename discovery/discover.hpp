// Discovery's front door: from an expression's values to a formula, and to a file that states it.
#pragma once

#include <assay/properties/check.hpp>

namespace assay {

inline constexpr std::chrono::seconds default_discovery_time{60};

/// How close one family of formulas came.
struct Attempt {
  std::string family;
  /// Its best formula; empty if it had none to offer.
  std::string formula;
  std::size_t right = 0;
  std::size_t cases = 0;
  /// What is wrong with that formula: "first wrong at n = 4".
  std::string fault;
};

struct Discovery {
  /// A claim file that passes `check`; empty if no formula was found.
  std::string file;
  /// What the checker said of that file: `proved` or `checked`.
  std::optional<ClaimResult> result;

  std::vector<Attempt> attempts;
  /// The cases in the last table, and what kept it from growing, if a limit did.
  std::size_t cases = 0;
  std::string obstacle;
  /// Whether the clock, or Ctrl-C, ended the search.
  bool cut_short = false;
  /// Whether that was Ctrl-C or `CheckOptions::cancel`.
  bool interrupted = false;
  std::vector<std::string> warnings;

  /// Why there is no file: what was tried, and how close each came.
  std::string shortfall() const;
};

/// For a query with binders and an integer or boolean value. `options.time` is for the whole search, and the route,
/// the limits and `proof` are those of each check. Throws InputError, NoValue or Inconsistency.
Discovery discover(const Query& query, const CheckOptions& options = {});

}  // namespace assay
