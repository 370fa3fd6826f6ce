#include <assay/core/assert.hpp>
#include <assay/model/batch/inputs.hpp>
#include <assay/model/batch/tuning.hpp>

namespace assay::model::batch {
namespace {

class InputMaker {
 public:
  InputMaker(const Region& region, Slots& slots, IfConverter& converter)
      : region_(region), slots_(slots), converter_(converter), terms_(converter.terms) {}

  /// Returns false if it has no value in the region.
  bool bind(const Binder& binder) {
    converter_.move_to(binder.span);
    std::vector<Form> operands;
    operands.reserve(binder.operands.size());
    for (const Expr& operand : binder.operands) operands.push_back(converter_.convert(operand, slots_));
    if (!terms_.is(converter_.failure(), 0)) throw Unsupported("a binder's bound may have no value");
    switch (binder.kind) {
      case Binder::Kind::from: return bind_number(binder, operands[0].value, std::nullopt);
      case Binder::Kind::between: return bind_number(binder, operands[0].value, operands[1].value);
      case Binder::Kind::element: return bind_element(binder, operands[0]);
      case Binder::Kind::lists:
      case Binder::Kind::multisets: return bind_list(binder, operands);
      case Binder::Kind::partitions:
      case Binder::Kind::subsets: throw Unsupported("a variable ranges over `partitions` or `subsets`");
      case Binder::Kind::all_subsets:
      case Binder::Kind::permutations:
      case Binder::Kind::words: throw Unsupported("a variable ranges over `subsets`, `permutations` or `words`");
      case Binder::Kind::integers:
      case Binder::Kind::signed_lists:
      case Binder::Kind::signed_multisets: throw Unsupported("a variable ranges over `integers` of either sign");
    }
    ASSAY_UNREACHABLE();
  }

  std::vector<Input> inputs;

 private:
  bool add(TermId least, std::optional<TermId> greatest, bool unbounded) {
    Range range = {terms_.range(least).least, greatest ? terms_.range(*greatest).greatest : ir::greatest_word};
    if (unbounded) range = range.meet({-region_.greatest_size, region_.greatest_size});
    if (inputs.size() < region_.box.size()) range = range.meet(region_.box[inputs.size()]);
    if (range.is_empty()) return false;
    if (!range.is_within(input_values) || inputs.size() == most_inputs)
      throw Unsupported("a variable is too large for a lane, or the variables hold too many numbers");
    const TermId term = terms_.input(inputs.size(), range);
    inputs.push_back({least, greatest, range, term, unbounded});
    return true;
  }

  bool bind_number(const Binder& binder, TermId least, std::optional<TermId> greatest) {
    if (!add(least, greatest, binder.unbounded)) return false;
    slots_[binder.slot] = Form::word(inputs.back().term);
    return true;
  }

  bool bind_element(const Binder& binder, Form list) {
    if (binder.type.kind != Type::Kind::integer)
      throw Unsupported("a variable ranges over a list of other things than integers");
    if (region_.ordered) list = increasing(list);
    if (!add(terms_.constant(0), terms_.constant(std::ssize(list.items) - 1), false)) return false;
    slots_[binder.slot] = converter_.convert(
        {list, Form::word(inputs.back().term)},
        [](ir::Lowering& code, const ir::Data& given) { return code.element(given[0], given[1].value); });
    return true;
  }

  Form increasing(const Form& list) {
    std::set<std::int64_t> numbers;
    if (list.depth != 1) throw Unsupported("a variable ranges over a list of lists");
    for (const TermId element : ir::words_in(list.items)) numbers.insert(terms_.constant_of(element));
    std::vector<TermId> elements;
    elements.reserve(numbers.size());
    for (const std::int64_t number : numbers) elements.push_back(terms_.constant(number));
    return ir::tuple_of(elements);
  }

  bool bind_list(const Binder& binder, const std::vector<Form>& operands) {
    const bool finite = operands.size() > 1;
    TermId least = finite ? operands[1].value : terms_.constant(0);
    const std::uint64_t length = terms_.constant_of(operands[0].value);
    if (length > most_inputs) throw Unsupported("a list's length is negative, or the variables hold too many numbers");
    std::vector<TermId> elements(length);
    for (TermId& element : elements) {
      if (!add(least, finite ? std::optional(operands[2].value) : std::nullopt, binder.unbounded)) return false;
      element = inputs.back().term;
      if (binder.kind == Binder::Kind::multisets) least = element;
    }
    slots_[binder.slot] = ir::tuple_of(elements);
    return true;
  }

  const Region& region_;
  Slots& slots_;
  IfConverter& converter_;
  Terms& terms_;
};

}  // namespace

std::optional<std::vector<Input>> bind_inputs(const Binders& binders, const Region& region, Slots& slots,
                                              IfConverter& converter) {
  InputMaker maker(region, slots, converter);
  for (const Binder& binder : binders.variables) {
    if (!maker.bind(binder)) return std::nullopt;
  }
  return std::move(maker.inputs);
}

void assume_bounds(const std::vector<Input>& inputs, Terms& terms) {
  for (const Input& input : inputs) {
    terms.assume_order(input.least, input.term);
    if (input.greatest) terms.assume_order(input.term, *input.greatest);
  }
}

}  // namespace assay::model::batch
