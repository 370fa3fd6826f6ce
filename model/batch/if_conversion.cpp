// Both sides of a branch run in every lane, and the variables are selected where they join. A guard counts only in the
// lanes whose case would have come to it. A case thus costs all its branches, and no lane ever jumps.
#include <assay/core/assert.hpp>
#include <assay/model/batch/if_conversion.hpp>
#include <assay/model/batch/system_adapter.hpp>
#include <assay/model/ir/ranges.hpp>
#include <assay/model/ir/tuning.hpp>

#include <array>
#include <utility>

namespace assay::model::batch {
namespace {

/// One pass over a procedure.
class LaneWalk {
 public:
  LaneWalk(const ir::Procedure& procedure, std::span<const TermId> parameters, Terms& terms, TermId& failure)
      : procedure_(procedure),
        parameters_(parameters),
        terms_(terms),
        failure_(failure),
        values_(procedure.instructions.size()),
        variables_(procedure.variables) {}

  /// Runs a region in the lanes where `condition` holds. Gives those of them that reach its end.
  TermId run(const ir::Region& region, TermId condition) {
    path_.push_back(condition);
    const std::size_t start = path_.size();
    for (const ir::Id id : region) {
      step(id);
      if (path_.size() > start && terms_.is(path_.back(), 0)) break;
    }
    const TermId reach_the_end = met_since(start);
    path_.resize(start - 1);
    return reach_the_end;
  }

  TermId term(ir::Id id) {
    return procedure_[id].code == Operation::constant ? terms_.constant(procedure_[id].number) : values_[id];
  }

 private:
  using Variables = std::vector<std::optional<TermId>>;

  /// The lanes of a block that leave it at one place, and what they hold.
  struct Exit {
    TermId lanes = 0;
    Variables variables;
  };
  struct OpenBlock {
    ir::Id label = 0;
    std::size_t start = 0;
    std::vector<Exit> exits;
    /// Some lanes leave a block around it.
    bool is_passed = false;
  };

  TermId met_since(std::size_t start) {
    TermId all = terms_.constant(1);
    for (std::size_t i = start; i < path_.size(); ++i) all = terms_.both(all, path_[i]);
    return all;
  }

  void go_on_where(TermId lanes) {
    if (!terms_.is(lanes, 1)) path_.push_back(lanes);
  }

  void fail_where(TermId condition) {
    if (!terms_.is(condition, 0)) failure_ = terms_.either(failure_, terms_.both(met_since(0), condition));
  }

  /// `others` hold in some lanes, and the present variables in the rest, if any come this far.
  void join(TermId lanes, Variables others, TermId rest) {
    if (terms_.is(rest, 0)) return variables_.swap(others);
    for (std::size_t i = 0; i < others.size(); ++i) {
      const std::optional<TermId> other = others[i];
      if (other) variables_[i] = terms_.select(lanes, *other, variables_[i].value_or(*other));
    }
  }

  void branch(const ir::Instruction& instruction) {
    const TermId condition = term(instruction.operands[0]);
    if (terms_.range(condition).is_single()) {
      return go_on_where(run(terms_.is(condition, 1) ? instruction.body : instruction.otherwise, terms_.constant(1)));
    }
    Variables others = variables_;
    const TermId after_body = run(instruction.body, condition);
    variables_.swap(others);
    const TermId after_otherwise = run(instruction.otherwise, terms_.opposite(condition));
    if (!terms_.is(after_body, 0)) join(condition, std::move(others), after_otherwise);
    go_on_where(terms_.select(condition, after_body, after_otherwise));
  }

  void block(ir::Id label) {
    blocks_.push_back({label, path_.size()});
    TermId arrived = run(procedure_[label].body, terms_.constant(1));
    OpenBlock closed = std::move(blocks_.back());
    blocks_.pop_back();
    for (Exit& exit : closed.exits) {
      join(exit.lanes, std::move(exit.variables), arrived);
      arrived = terms_.either(arrived, exit.lanes);
    }
    if (closed.is_passed) go_on_where(arrived);
  }

  void leave(ir::Id label) {
    auto open = blocks_.rbegin();
    for (; open->label != label; ++open) open->is_passed = true;
    open->exits.push_back({met_since(open->start), variables_});
    path_.push_back(terms_.constant(0));
  }

  TermId operation(const ir::Instruction& instruction, std::vector<TermId> operands) {
    constexpr std::array on_bits = {Operation::bit_and,    Operation::bit_or,   Operation::bit_xor,
                                    Operation::shift_left, Operation::popcount, Operation::bit_length};
    const Operation code = instruction.code;
    const TermId zero = terms_.constant(0);
    // What holds only in the lanes that count is made to hold in all, or a sign would call for the widest lanes.
    const bool are_natural = instruction.known == ir::Operands::natural || instruction.known == ir::Operands::narrow;
    if (are_natural && std::ranges::count(on_bits, code) > 0) {
      for (TermId& operand : operands) operand = terms_.max(operand, zero);
    }
    if (code == Operation::below && terms_.range(operands[1]).least >= 0) {
      return terms_.both(terms_.opposite(terms_.less(operands[0], zero)), terms_.less(operands[0], operands[1]));
    }
    const TermId result = terms_.make(code, operands);
    if (instruction.may_fail && terms_.may_overflow(code, operands)) {
      fail_where(terms_.either(terms_.equal(result, terms_.constant(ir::least_word)),
                               terms_.equal(result, terms_.constant(ir::greatest_word))));
    }
    return code == Operation::maximum && instruction.range.least >= 0 ? terms_.max(result, zero) : result;
  }

  void step(ir::Id id) {
    const ir::Instruction& instruction = procedure_[id];
    std::vector<TermId> operands(instruction.operands.size());
    std::ranges::transform(instruction.operands, operands.begin(), [&](ir::Id operand) { return term(operand); });
    TermId& value = values_[id];
    switch (instruction.code) {
      case Operation::parameter: value = parameters_[instruction.number]; return;
      case Operation::get: value = variables_[instruction.number].value_or(terms_.constant(0)); return;
      case Operation::set: variables_[instruction.number] = operands[0]; return;
      case Operation::select: value = terms_.select(operands[0], operands[1], operands[2]); return;
      case Operation::look_up: value = terms_.look_up(*instruction.kernel, operands, instruction.number); return;
      case Operation::guard: return instruction.may_fail ? fail_where(terms_.opposite(operands[0])) : void();
      case Operation::branch: return branch(instruction);
      case Operation::block: return block(id);
      case Operation::leave: return leave(static_cast<ir::Id>(instruction.number));
      // clang-format off
      case Operation::add: case Operation::subtract: case Operation::multiply: case Operation::divide:
      case Operation::modulo: case Operation::gcd: case Operation::power: case Operation::wrapping_add:
      case Operation::wrapping_subtract: case Operation::wrapping_multiply: case Operation::bit_and:
      case Operation::bit_or: case Operation::bit_xor: case Operation::shift_left: case Operation::minimum:
      case Operation::maximum: case Operation::equal: case Operation::less: case Operation::below:
      case Operation::popcount: case Operation::bit_length: case Operation::trailing_zeros: case Operation::square_root:
        value = operation(instruction, operands);
        return;
      // Code for lanes has none of these.
      case Operation::constant: case Operation::field: case Operation::set_field: case Operation::load:
      case Operation::store: case Operation::move: case Operation::call: case Operation::service: case Operation::loop:
      case Operation::count: case Operation::attempt: case Operation::give:
        break;
        // clang-format on
    }
    ASSAY_UNREACHABLE();
  }

  const ir::Procedure& procedure_;
  std::span<const TermId> parameters_;
  Terms& terms_;
  TermId& failure_;
  std::vector<TermId> values_;
  Variables variables_;
  /// A lane has come this far if all of these hold in it.
  std::vector<TermId> path_;
  std::vector<OpenBlock> blocks_;
};

/// The same shape, with other numbers for its words.
ir::Datum renamed(ir::Datum datum, const std::function<std::uint32_t(std::uint32_t)>& name) {
  if (datum.kind == ir::Datum::Kind::word) datum.value = name(datum.value);
  for (ir::Datum& item : datum.items) item = renamed(std::move(item), name);
  return datum;
}

ir::Datum written_out(ir::Lowering& code, ir::Datum datum) {
  if (datum.kind == ir::Datum::Kind::interval) datum = code.tuple_in_lanes(datum);
  for (ir::Datum& item : datum.items) item = written_out(code, std::move(item));
  return datum;
}

}  // namespace

const ir::SystemLowering& IfConverter::system(const Rules& rules) { return adapter(rules); }

Form IfConverter::run(TermId condition, const std::vector<Form>& given, const Writer& write) {
  ir::Unit unit(*this, ir::Layout::in_lanes);
  ir::Lowering code(unit);
  code.depth = code.constant(ir::most_calls_in_lanes * ir::depth_of_call);
  std::vector<TermId> parameters(code.procedure().parameters, terms.constant(0));
  const auto parameter_for = [&](TermId term) {
    const Range range = terms.range(term);
    if (range.is_single()) return code.constant(range.least);
    parameters.push_back(term);
    return code.parameter(range);
  };
  ir::Datum result;
  try {
    result = written_out(code, write(code, renamed(Form::tuple(given, 1), parameter_for).items));
  } catch (const ir::VaryingParameter& varying) {
    terms.constant_of(parameters[varying.index]);
    ASSAY_UNREACHABLE();
  } catch (const ir::Refusal& refusal) {
    if (refusal.place != nullptr) place_ = refusal.place;
    throw Unsupported(refusal.reason);
  } catch (const ir::TooLong&) {
    throw Unsupported("the unrolled expression is too long");
  }
  ir::Procedure procedure = code.finish();
  ir::infer_ranges(procedure);
  LaneWalk walk(procedure, parameters, terms, failure_);
  walk.run(procedure.body, condition);
  return renamed(std::move(result), [&](ir::Id id) { return walk.term(id); });
}

Form IfConverter::convert_where(TermId condition, const Expr& expr, const Slots& slots) {
  const Span* const outer = std::exchange(place_, &expr.span);
  std::vector<Form> given;
  given.reserve(slots.size());
  for (const auto& [slot, form] : slots) given.push_back(form);
  Form form = run(condition, given, [&](ir::Lowering& code, const ir::Data& variables) {
    auto variable = variables.begin();
    for (const auto& [slot, known] : slots) code.slot(slot) = *variable++;
    return code.lower(expr);
  });
  place_ = outer;
  return form;
}

Form IfConverter::constant(const Value& value) {
  if (value.is_boolean()) return Form::word(terms.constant(value.boolean() ? 1 : 0));
  const std::optional<std::int64_t> number = value.is_integer() ? value.integer().to_int64() : std::nullopt;
  if (number) return Form::word(terms.constant(*number));
  if (!value.is_list() || value.list().size() > ir::longest_list_in_lanes)
    throw Unsupported("a constant is too large for a lane, or has too many elements");
  Form list = Form::tuple({}, 1);
  for (const Value& element : value.list()) list.depth = 1 + list.items.emplace_back(constant(element)).depth;
  return list;
}

}  // namespace assay::model::batch
