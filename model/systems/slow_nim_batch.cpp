// Slow NIM for the batch evaluator. A form holds the sorted piles, and its variant is k.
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
    const bool reads_rows = shape->key_bytes == lane_bytes && terms[call.operands[0]].operation == Operation::input;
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
  FormulaKernel<nim_formula_in_lane> formula_{nim_formula_path};
};

TermId nim_is_over(const Form& position, Terms& terms) {
  return terms.is_zero(position.items[position.items.size() - position.variant].term);
}

/// The rule keeps the smallest even piles; if they are too few, it lowers only the smallest odd ones.
Form lower_gm_move(const Form& position, Lowering& lowering) {
  Terms& terms = lowering.terms;
  lowering.fail_where(nim_is_over(position, terms));
  std::vector<TermId> piles = position.terms();
  const TermId to_lower = terms.constant(position.variant);
  const TermId last_kept_even = terms.constant(std::ssize(piles) - position.variant - 1);
  TermId odds_before = terms.constant(0);
  for (std::int64_t i = 0; i < std::ssize(piles); ++i) {
    const TermId odd = terms.is_odd(piles[i]);
    const TermId evens_before = terms.subtract(terms.constant(i), odds_before);
    const TermId lowered =
        terms.select(odd, terms.less(odds_before, to_lower), terms.less(last_kept_even, evens_before));
    piles[i] = terms.max(terms.subtract(piles[i], lowered), terms.constant(0));
    odds_before = terms.add(odds_before, odd);
  }
  Form moved = position;
  moved.items = Form::list(terms.sorted(piles)).items;
  return moved;
}

class SlowNimAdapter final : public SystemAdapter {
 public:
  SlowNimAdapter(Route route, std::shared_ptr<NimTables> tables) : kernel_(route, std::move(tables)) {}

  Form construct(const std::vector<Form>& parameters, Lowering& lowering) const override {
    std::vector<TermId> piles = operands_from(parameters[0]);
    const std::size_t k = lowering.small_count(parameters[1].term);
    if (k < 1 || k > piles.size()) throw Unsupported("k is not from 1 to the number of piles");
    for (TermId& pile : piles) pile = lowering.require(pile, 0, max_word_pile);
    return instance_of(lowering.terms.sorted(piles), k);
  }

  Form attribute(const Form& position, Attribute attribute, Lowering& lowering) const override {
    if (const std::optional<GameAttribute> common = attribute_as<GameAttribute>(attribute)) {
      return {.term = game_attribute(position, *common, lowering.terms)};
    }
    if (const std::optional<SlowNimAttribute> own = attribute_as<SlowNimAttribute>(attribute)) {
      switch (*own) {
        case SlowNimAttribute::gm_move: return lower_gm_move(position, lowering);
      }
    }
    refuse_attribute();
  }

  Form parameter(const Form& position, const std::string& name, Terms& terms) const override {
    if (name == "k") return {.term = terms.constant(position.variant)};
    return name == "piles" ? Form::list(position.terms()) : SystemAdapter::parameter(position, name, terms);
  }

  void for_each_option(const Form& position, Terms& terms, const OptionVisitor& visit) const override {
    const std::vector<TermId> piles = position.terms();
    for (const std::vector<std::size_t>& chosen : index_subsets(piles.size(), position.variant)) {
      const TermId exists = terms.less(terms.constant(0), piles[chosen[0]]);
      std::vector<TermId> option = piles;
      for (const std::size_t pile : chosen) {
        option[pile] = terms.max(terms.subtract(piles[pile], terms.constant(1)), terms.constant(0));
      }
      visit(exists, terms.sorted(option));
    }
  }

 private:
  TermId value(const Form& position, NimValue wanted, Terms& terms) const {
    std::int64_t stones = 0;
    for (const Form& pile : position.items) stones += terms.range(pile.term).greatest;
    const Range range = {0, stones / static_cast<std::int64_t>(position.variant) + 1};
    return terms.call(kernel_, position.terms(), range, nim_question_code({position.variant, wanted, position.misere}));
  }

  TermId game_attribute(const Form& position, GameAttribute attribute, Terms& terms) const {
    switch (attribute) {
      case GameAttribute::terminal: return nim_is_over(position, terms);
      case GameAttribute::grundy: return value(position, NimValue::grundy, terms);
      case GameAttribute::remoteness: return value(position, NimValue::remoteness, terms);
      case GameAttribute::winning: return terms.is_odd(value(position, NimValue::remoteness, terms));
      case GameAttribute::losing: return terms.opposite(game_attribute(position, GameAttribute::winning, terms));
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
