// How the variables of a case, which may be lists or booleans, become the integer coordinates of a point.
#pragma once

#include <assay/core/value.hpp>
#include <assay/discovery/formula.hpp>

namespace assay::discovery {

/// One coordinate.
struct Projection {
  /// The index of its variable.
  std::size_t variable = 0;
  /// Of a list that always has the same length.
  std::optional<std::size_t> element;
  /// Of any other list: `len`, `sum`, `min_of`, `max_of` or `nim_sum`.
  std::optional<Builtin> summary;

  /// Nothing if the case has no such number, or it is too large for a table.
  std::optional<Number> of(const List& variables) const;
  /// Source text, given the variable's name and type.
  std::string text(const std::string& name, const Type& type) const;
};

struct Projections {
  std::vector<Projection> each;
  /// Whether a point's coordinates are put in increasing order, as suits a value that does not depend on their order.
  bool are_sorted = false;

  std::optional<std::vector<Number>> point_of(const List& variables) const;
};

/// Those that suit these cases of the query, of which there must be one.
std::vector<Projection> projections_for(const Claim& query, const std::vector<const List*>& cases);

}  // namespace assay::discovery
