#include <assay/model/batch/pieces.hpp>
#include <assay/model/batch/tuning.hpp>

#include <algorithm>

namespace assay::model::batch {
namespace {

struct BoxOfCases {
  std::shared_ptr<const Space> space;
  Box box;
  double cases = 0;
};

class Partitioner {
 public:
  Partitioner(const Task& task, const SystemAdapters& systems, const Limits& limits, const Span*& place)
      : task_(task), systems_(systems), limits_(limits), place_(place) {}

  std::optional<std::vector<Piece>> cut(double least_cases) {
    add_domains({});
    for (const BoxOfCases& domain : domains_) cases_ += domain.cases;
    if (cases_ < least_cases) return std::nullopt;
    for (const BoxOfCases& domain : domains_) add_pieces(domain.space, domain.box);
    return std::move(pieces_);
  }

 private:
  Slots known_slots(IfConverter& converter) const {
    Slots slots;
    for (const auto& [slot, value] : task_.known) slots[slot] = converter.constant(value);
    return slots;
  }

  Region region_of(const Box& box) const { return {box, task_.sizes.greatest, task_.goal != Goal::terms}; }

  std::vector<Box> boxes_for(const NeedsConstant& needed, Box box) {
    cuts_ += static_cast<std::size_t>(needed.range.width());
    if (needed.range.width() > most_constant_values || cuts_ > most_constant_cuts)
      throw Unsupported("a length or a count depends on a variable with too many values");
    if (box.size() <= needed.input) box.resize(needed.input + 1, Range());
    std::vector<Box> boxes;
    for (std::int64_t value = needed.range.least; value <= needed.range.greatest; ++value) {
      box[needed.input] = {value, value};
      boxes.push_back(box);
    }
    return boxes;
  }

  void add_domains(const Box& fixed) {
    Terms terms;
    place_ = &task_.body->span;
    IfConverter converter(terms, systems_, place_);
    Slots slots = known_slots(converter);
    std::optional<std::vector<Input>> inputs;
    try {
      inputs = bind_inputs(*task_.binders, region_of(fixed), slots, converter);
    } catch (const NeedsConstant& needed) {
      for (const Box& box : boxes_for(needed, fixed)) add_domains(box);
      return;
    }
    if (!inputs) return;
    if (inputs->empty()) throw Unsupported("there are no variables");
    if (task_.goal == Goal::recurrence && !is_closed_under_moves(*inputs, terms))
      throw Unsupported("the cases are not closed under moves");
    std::vector<Form> variables;
    variables.reserve(task_.binders->variables.size());
    for (const Binder& binder : task_.binders->variables) variables.push_back(slots.at(binder.slot));
    const std::shared_ptr<const Space> space = std::make_shared<Space>(std::move(terms), *inputs, std::move(variables));
    for (const Box& box : space->boxes(task_.sizes)) domains_.push_back({space, box, space->estimate_cases(box)});
  }

  void add_pieces(const std::shared_ptr<const Space>& space, Box box) {
    if (!space->tighten(box)) return;
    try {
      if (add_stream(space, box)) return;
      if (std::optional<Plan> plan = plan_for(box)) pieces_.push_back({space, box, *plan, space->estimate_cases(box)});
    } catch (const NeedsConstant& needed) {
      if (cases_ < least_cases_of_a_plan * needed.range.width())
        throw Unsupported("a length or a count differs between too few cases to pay for a plan each");
      for (const Box& narrower : boxes_for(needed, box)) add_pieces(space, narrower);
    }
  }

  /// If each value of the outermost input needs only a few slabs of a large table, makes a piece of each.
  bool add_stream(const std::shared_ptr<const Space>& space, const Box& whole) {
    const std::vector<std::size_t> order = space->order(whole);
    const auto outermost =
        std::find_if(order.begin(), order.end(), [&](std::size_t i) { return !whole[i].is_single(); });
    if (task_.sizes.greatest > 0 || cases_ < least_streamed_cases) return false;
    if (outermost == order.end() || whole[*outermost].width() > most_streamed_pieces) return false;
    const auto piece_at = [&](std::int64_t value) -> std::optional<Piece> {
      Box box = whole;
      box[*outermost] = {value, value};
      std::optional<Plan> plan = space->tighten(box) ? plan_for(box) : std::nullopt;
      if (!plan) return std::nullopt;
      return Piece{space, box, std::move(*plan), space->estimate_cases(box)};
    };
    const std::optional<Piece> last = piece_at(whole[*outermost].greatest);
    const std::optional<Piece> middle = piece_at((whole[*outermost].least + whole[*outermost].greatest) / 2);
    if (!last || !middle || !streams_past(last->plan, middle->plan)) return false;
    for (std::int64_t value = whole[*outermost].least; value <= whole[*outermost].greatest; ++value) {
      if (std::optional<Piece> piece = piece_at(value)) pieces_.push_back(std::move(*piece));
    }
    return true;
  }

  static bool streams_past(const Plan& later, const Plan& earlier) {
    if (later.tables.empty() || earlier.tables.empty()) return false;
    const TableUse& use = later.tables[0];
    return use.slabs.least > earlier.tables[0].slabs.greatest && use.whole.memory >= least_streamed_bytes;
  }

  /// Nothing if the box turns out to be empty.
  std::optional<Plan> plan_for(const Box& box) const {
    Terms terms;
    place_ = &task_.body->span;
    IfConverter converter(terms, systems_, place_);
    Slots slots = known_slots(converter);
    const std::optional<std::vector<Input>> inputs = bind_inputs(*task_.binders, region_of(box), slots, converter);
    if (!inputs) return std::nullopt;
    converter.move_to(task_.body->span);
    assume_bounds(*inputs, terms);
    const Outputs<TermId> outputs = lower_outputs(*inputs, slots, converter);
    if (terms.is(converter.failure(), 1)) throw Unsupported("every case overflows or has no value");
    return Plan(terms, *inputs, outputs, {limits_, cases_});
  }

  Outputs<TermId> lower_outputs(const std::vector<Input>& inputs, const Slots& slots, IfConverter& converter) const {
    Terms& terms = converter.terms;
    const std::optional<Expr>& where = task_.binders->where;
    const TermId wanted = where ? converter.convert(*where, slots).value : terms.constant(1);
    TermId value = 0;
    TermId passes = terms.constant(1);
    if (task_.goal == Goal::recurrence) {
      const RecurrenceTerms recurrence = lower_recurrence(*task_.formula, *task_.binders, inputs, slots, converter);
      value = recurrence.formula;
      passes = recurrence.fits;
    } else {
      value = converter.convert_where(wanted, *task_.body, slots).value;
    }
    if (task_.goal == Goal::claim) std::swap(passes, value);
    const TermId dropped = terms.either(converter.failure(), terms.both(wanted, terms.opposite(passes)));
    const TermId met = terms.both(wanted, terms.opposite(dropped));
    return {dropped, met, task_.goal == Goal::claim ? met : terms.select(met, value, terms.constant(0))};
  }

  const Task& task_;
  const SystemAdapters& systems_;
  const Limits& limits_;
  const Span*& place_;
  std::vector<BoxOfCases> domains_;
  double cases_ = 0;
  std::size_t cuts_ = 0;
  std::vector<Piece> pieces_;
};

}  // namespace

std::optional<std::vector<Piece>> cut_into_pieces(const Task& task, const SystemAdapters& systems, const Limits& limits,
                                                  double least_cases, const Span*& place) {
  if (!task.body->type.is_integer() && !task.body->type.is_boolean())
    throw Unsupported("the value is neither an integer nor a boolean");
  return Partitioner(task, systems, limits, place).cut(least_cases);
}

}  // namespace assay::model::batch
