// Slow NIM for the batch evaluator. An instance holds the sorted piles, and k as a constant.
#include <assay/model/ir/tuning.hpp>
#include <assay/model/systems/nim_formulas.hpp>
#include <assay/model/systems/nim_lookup.hpp>
#include <assay/model/systems/registry.hpp>
#include <assay/model/systems/tuning.hpp>

#include <algorithm>

namespace assay::model {
namespace batch {
namespace {

std::int64_t nim_question_code(const NimQuestion& question) {
  return static_cast<std::int64_t>(4 * question.k) + (question.value == NimValue::grundy ? 2 : 0) +
         (question.misere ? 1 : 0);
}

NimQuestion nim_question_of(std::int64_t code) {
  return {static_cast<std::size_t>(code) / 4, (code & 2) != 0 ? NimValue::grundy : NimValue::remoteness,
          (code & 1) != 0};
}

std::int64_t nim_formula_in_lane(std::span<const std::int64_t> piles, std::int64_t question) {
  return nim_by_formula(piles, nim_question_of(question));
}

/// No game lasts longer, and no value is greater.
std::int64_t most_nim_moves(std::span<const Range> piles, std::int64_t question) {
  std::int64_t stones = 0;
  for (const Range& pile : piles) stones += pile.greatest;
  return stones / static_cast<std::int64_t>(nim_question_of(question).k) + 1;
}

/// Whether a plan needs only the latest few slabs, so that older ones can go.
bool streams(const Range& tops) { return tops.width() <= most_streamed_slabs || tops.least > tops.greatest / 2; }

bool allows_table(const TablePolicy& policy, const NimShape& shape, const Range& tops) {
  // A stream also needs the slab that its first one is filled from.
  const Cost cost = shape.cost(streams(tops) ? std::max<std::int64_t>(tops.least - 1, 0) : 0, tops.greatest);
  // Where the cases fill a good part of their slabs, those of the smaller sizes have paid for the slabs before.
  const double work_allowed = std::max(table_work_allowed(policy.limits), policy.cases * (tops.greatest + 1.0));
  return cost.memory <= policy.limits.memory / 2.0 && cost.work <= work_allowed;
}

/// Reads a table where the route asks for one, or where filling it costs less than the formula would for all cases.
class NimKernel final : public Kernel {
 public:
  NimKernel(Route route, std::shared_ptr<NimTables> tables) : route_(route), tables_(std::move(tables)) {}

  Range range(std::span<const Range> piles, std::int64_t question) const override {
    return formula_.range(piles, question);
  }

  KernelPlan plan(const Terms& terms, const Term& call, std::size_t lane_bytes,
                  const TablePolicy& policy) const override {
    const std::size_t piles = call.operands.size();
    const NimQuestion question = nim_question_of(call.number);
    const Range tops = terms.range(call.operands.back());
    const std::optional<NimShape> shape = NimShape::reaching(std::max(piles, min_table_piles), question, tops.greatest);
    const bool has_table = shape && allows_table(policy, *shape, tops);
    const Cost whole = has_table ? shape->cost(0, tops.greatest) : out_of_reach;
    const bool table_pays = whole.work < policy.cases * piles;
    const bool wants_formula = route_ == Route::formula || (route_ == Route::automatic && !table_pays);
    if (wants_formula && nim_has_formula(piles, question)) return formula_.plan(terms, call, lane_bytes, policy);
    if (!has_table) throw Unsupported("the table of slow NIM would not fit the work limit or half of --memory");
    const bool reads_rows = shape->key_bytes == lane_bytes && terms[call.operands[0]].operation == Operation::parameter;
    const std::array<std::int64_t, 3> identity = {static_cast<std::int64_t>(shape->piles), call.number,
                                                  static_cast<std::int64_t>(shape->key_bytes)};
    return {choose_nim_lookup(lane_bytes), reads_rows ? nim_row_read_work : 1,
            streams(tops) ? nim_stream_path : nim_table_path, shape->piles - piles,
            TableUse{{this, identity}, tops, whole, [this, table = *shape, tops](const Budget& budget) {
                       return window(table, tops, budget);
                     }}};
  }

 private:
  std::shared_ptr<const Window> window(const NimShape& shape, const Range& tops, const Budget& budget) const {
    const std::shared_ptr<NimWindow> opened = std::make_shared<NimWindow>();
    opened->first = tops.least;
    opened->slabs = tables_->slabs(shape, tops.least, tops.greatest,
                                   streams(tops) ? NimTables::Use::stream : NimTables::Use::keep, budget);
    return opened;
  }

  Route route_;
  std::shared_ptr<NimTables> tables_;
  FormulaKernel<nim_formula_in_lane> formula_{nim_formula_path, most_nim_moves};
};

std::vector<ir::Id> piles_of(const ir::Datum& position) { return ir::words_in(position.items[0].items); }
std::int64_t k_of(const ir::Lowering& code, const ir::Datum& position) { return code.fixed(position.items[1].value); }

ir::Id nim_is_over(ir::Lowering& code, const ir::Datum& position) {
  return code.is(*(piles_of(position).end() - k_of(code, position)), 0);
}

ir::Id is_odd_word(ir::Lowering& code, ir::Id number) {
  return code.apply(ir::Code::bit_and, number, code.constant(1));
}

/// An empty pile stays so.
ir::Id lowered_pile(ir::Lowering& code, ir::Id pile, ir::Id stones) {
  return code.apply(ir::Code::maximum, code.subtract(pile, stones), code.constant(0));
}

/// The rule keeps the smallest even piles; if they are too few, it lowers only the smallest odd ones.
ir::Datum lower_gm_move(ir::Lowering& code, const ir::Datum& position) {
  code.guard(code.negation(nim_is_over(code, position)));
  std::vector<ir::Id> piles = piles_of(position);
  const ir::Id to_lower = position.items[1].value;
  const ir::Id last_kept_even = code.constant(std::ssize(piles) - k_of(code, position) - 1);
  ir::Id odds_before = code.constant(0);
  for (std::int64_t i = 0; i < std::ssize(piles); ++i) {
    const ir::Id odd = is_odd_word(code, piles[i]);
    const ir::Id evens_before = code.subtract(code.constant(i), odds_before);
    const ir::Id if_odd = code.less(odds_before, to_lower);
    piles[i] = lowered_pile(code, piles[i], code.select(odd, if_odd, code.less(last_kept_even, evens_before)));
    odds_before = code.add(odds_before, odd);
  }
  ir::Datum moved = position;
  moved.items[0] = code.sorted(ir::tuple_of(piles));
  return moved;
}

class SlowNimAdapter final : public SystemAdapter {
 public:
  SlowNimAdapter(Route route, std::shared_ptr<NimTables> tables) : kernel_(route, std::move(tables)) {}

  ir::Data construct(ir::Lowering& code, const ir::Data& parameters) const override {
    ir::Datum piles = operands_from(code, parameters[0]);
    const std::int64_t k = code.fixed(parameters[1].value);
    if (k < 1 || k > std::ssize(piles.items)) throw ir::Refusal{"k is not from 1 to the number of piles"};
    for (ir::Datum& pile : piles.items) pile.value = required(code, pile.value, {0, max_word_pile});
    return {code.sorted(piles), parameters[1]};
  }

  ir::Datum attribute(ir::Lowering& code, const ir::Datum& position, Attribute attribute) const override {
    if (const std::optional<GameAttribute> common = attribute_as<GameAttribute>(attribute)) {
      return ir::Datum::word(game_attribute(code, position, *common));
    }
    if (const std::optional<SlowNimAttribute> own = attribute_as<SlowNimAttribute>(attribute)) {
      switch (*own) {
        case SlowNimAttribute::gm_move: return lower_gm_move(code, position);
      }
    }
    refuse_attribute();
  }

  ir::Data options(ir::Lowering& code, const ir::Datum& position) const override {
    const std::vector<ir::Id> piles = piles_of(position);
    std::vector<bool> is_chosen(piles.size());
    std::fill_n(is_chosen.begin(), k_of(code, position), true);
    ir::Data moves;
    do {
      if (moves.size() == ir::longest_list_in_lanes) throw ir::Refusal{"there are too many moves to unroll"};
      std::vector<ir::Id> option = piles;
      for (std::size_t i = 0; i < piles.size(); ++i) {
        if (is_chosen[i]) option[i] = lowered_pile(code, piles[i], code.constant(1));
      }
      const ir::Id smallest = piles[std::ranges::find(is_chosen, true) - is_chosen.begin()];
      const ir::Datum exists = ir::Datum::word(code.less(code.constant(0), smallest));
      moves.push_back(ir::Datum::tuple({exists, code.sorted(ir::tuple_of(option))}, 1));
    } while (std::prev_permutation(is_chosen.begin(), is_chosen.end()));
    return moves;
  }

 private:
  ir::Id value(ir::Lowering& code, const ir::Datum& position, NimValue wanted) const {
    const NimQuestion question = {static_cast<std::size_t>(k_of(code, position)), wanted, position.misere};
    return code.look_up(kernel_, piles_of(position), nim_question_code(question));
  }

  ir::Id game_attribute(ir::Lowering& code, const ir::Datum& position, GameAttribute attribute) const {
    switch (attribute) {
      case GameAttribute::terminal: return nim_is_over(code, position);
      case GameAttribute::grundy: return value(code, position, NimValue::grundy);
      case GameAttribute::remoteness: return value(code, position, NimValue::remoteness);
      case GameAttribute::winning: return is_odd_word(code, value(code, position, NimValue::remoteness));
      case GameAttribute::losing: return code.negation(game_attribute(code, position, GameAttribute::winning));
      case GameAttribute::options: break;
    }
    refuse_attribute();
  }

  NimKernel kernel_;
};

}  // namespace
}  // namespace batch

std::shared_ptr<const batch::SystemAdapter> make_slow_nim_adapter(Route route, const SystemCaches& caches) {
  return std::make_shared<batch::SlowNimAdapter>(route, caches.nim_tables);
}

}  // namespace assay::model
