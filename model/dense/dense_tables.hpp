// When to fill a table. A cell costs a small fraction of what the search pays for a position, but most cells may be of
// no use. So tables live on credit: the search's work on a shape, and each answer that its table gives, earn some, and
// a table is filled only as far as that pays for. A sparse game never gets one, and a dense one soon does.
#pragma once

#include <assay/model/dense/table.hpp>
#include <assay/model/dense/tuning.hpp>
#include <assay/model/exact/machine.hpp>

namespace assay::model {

class DenseTables {
 public:
  explicit DenseTables(Machine& machine);

  /// The quick way, for an expression that is asked again and again: only the table last used is looked at. Nothing
  /// says nothing about the position, not even that it is one.
  std::optional<std::uint32_t> peek(const Rules& rules, const Word* parameters, ValueKind value_kind) {
    Account* const account = latest(rules, value_kind);
    if (account == nullptr || !account->table) return std::nullopt;
    const Table& table = *account->table;
    const std::int64_t cell = account->shape->cell_of(parameters, table.layout());
    if (cell == absent_cell || cell >= table.filled() || is_fault(table[cell])) return std::nullopt;
    account->credit += credit_per_answer;
    return value_of(table[cell], value_kind);
  }

  /// Filled cells, which may hold faults.
  struct Row {
    const CellCode* first = nullptr;
    std::int64_t step = 0;
    std::int64_t length = 0;
  };

  /// The same for at most `most` positions after this one, as the last number of one parameter goes up by ones.
  Row peek_row(const Rules& rules, const Word* parameters, ValueKind value_kind, std::size_t running,
               std::int64_t most);

  // Each takes an instance of a user's game.

  /// If a table has the value already, or `may_fill` and filling one is worth it. The tables may hold `most_bytes`.
  std::optional<std::uint32_t> find(const Word& instance, ValueKind value_kind, bool may_fill,
                                    std::uint64_t most_bytes);
  /// Whether a table may yet come to hold it.
  bool is_candidate(const Word& instance, ValueKind value_kind);
  /// The search has spent this much on its moves.
  void reward(const Word& instance, ValueKind value_kind, std::uint64_t work);

  std::uint64_t bytes() const { return bytes_; }

 private:
  struct Account {
    const Rules* rules = nullptr;
    const Shape* shape = nullptr;
    ValueKind value_kind = ValueKind::grundy;
    std::unique_ptr<Table> table;
    std::uint64_t table_bytes = 0;
    /// The `move` lines that had applied when the table was begun.
    std::vector<bool> applied;

    double credit = 0;
    /// The credit for a unit of the search's work.
    double leverage = credit_per_search_work;
    // What beginning a table and filling a cell took last.
    double start_work = usual_start_work;
    double cell_work = usual_cell_work;
    /// After many refusals in a row, only some requests are looked at.
    std::uint64_t refusals = 0;

    // What failed tables have taught: the last parameter counts most; each bound must be a multiple of the greatest
    // coordinate; no larger table can be made.
    bool reversed = false;
    std::int64_t widening = 0;
    bool closed = false;
    /// Whether `--stats` has been told that a table answers.
    bool is_noted = false;
  };
  struct GameAccounts {
    std::optional<MoveAnalysis> analysis;
    std::array<std::map<Shape, Account>, value_kind_count> by_shape;
  };

  Account*& latest(const Rules& rules, ValueKind value_kind) {
    return latest_[rules.id][static_cast<std::size_t>(value_kind)];
  }
  Account* account_of(const Word& instance, ValueKind value_kind, Coordinates& coordinates);
  Account* open_account(const Word& instance, ValueKind value_kind, Coordinates& coordinates);
  std::optional<std::int64_t> reach(Account& account, const Coordinates& coordinates, std::uint64_t most_bytes);
  bool can_afford(const Account& account, double work) const;
  void begin_table(Account& account, const Coordinates& coordinates);
  bool fill(Account& account, std::int64_t cell, std::uint64_t most_bytes);
  void learn_from(Account& account, ReservedCell fault, const Coordinates& coordinates);
  void refuse(const Account& account, const char* reason) const;
  void put_off(const Account& account, const char* reason) const;
  void count_bytes(Account& account);
  std::vector<bool> applied_moves(const Rules& rules) const;

  Machine& machine_;
  /// By the rules' id.
  std::map<std::size_t, GameAccounts> games_;
  std::vector<std::array<Account*, value_kind_count>> latest_;
  OptionRows scratch_;
  std::uint64_t bytes_ = 0;
};

}  // namespace assay::model
