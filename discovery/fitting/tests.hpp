// The tests that conditions are made of: comparisons and congruences of one quantity.
// One pass over the rows counts a quantity's values; every bound and residue is then judged from the counts alone.
#pragma once

#include <assay/discovery/family.hpp>

#include <functional>

namespace assay::discovery {

struct Quantity {
  Formula formula;
  /// Each at most 64.
  std::vector<Number> moduli;
  /// Whether it may be compared with numbers.
  bool is_ordered = true;
};

/// Linear forms with small weights, with the moduli that the effort allows.
std::vector<Quantity> linear_quantities(std::size_t width, const Effort& effort);

/// Quantities whose tests see only the coordinates' residues.
std::vector<Quantity> residue_quantities(std::size_t width, Number modulus, const Effort& effort);

struct Test {
  std::size_t column = 0;
  /// `in` for a congruence.
  Link link = Link::equal;
  /// The bound, or the modulus.
  Number number = 0;
  /// Of a congruence: a bit for each residue that passes.
  std::uint64_t residues = 0;
};

/// The rows that a rule should take, and those that it must not.
struct Split {
  Rows wanted;
  Rows unwanted;
};

/// A test, with how many rows of each kind pass it.
struct CountedTest {
  Test test;
  std::size_t wanted = 0;
  std::size_t unwanted = 0;
};

/// The quantities' values in each row of a table.
class Columns {
 public:
  /// Leaves out a quantity that lacks a value somewhere.
  Columns(const Table& table, const std::vector<Quantity>& quantities, Budget& budget);

  std::size_t size() const { return columns_.size(); }
  bool passes(const Test& test, std::uint32_t row) const;
  Split passing(const Test& test, const Split& split) const;
  Formula formula(const Test& test) const;
  /// About its length.
  double cost(const Test& test) const;
  /// The tests of one column that are worth a thought.
  void try_column(std::size_t column, const Split& split, std::vector<CountedTest>& trials, Budget& budget) const;

 private:
  struct Column {
    Quantity quantity;
    std::size_t length;
    /// Increasing, and for each row the index of its own.
    std::vector<Number> values;
    std::vector<std::uint32_t> ranks;
  };

  std::vector<Column> columns_;
};

}  // namespace assay::discovery
