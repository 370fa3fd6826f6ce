#include <assay/language/dependencies.hpp>
#include <assay/model/dense/shape.hpp>
#include <assay/model/dense/symbols.hpp>

namespace assay::model {
namespace {

std::span<const Word> numbers_of(const Word& parameter, bool is_list) {
  return is_list ? parameter.items() : std::span(&parameter, 1);
}

}  // namespace

MoveAnalysis::MoveAnalysis(const Rules& rules) : is_fixed(rules.parameter_names.size(), true) {
  const auto study = [&](const Expr& expr, bool in_own_frame) {
    for_each_node(expr, [&](const Expr& node) {
      sorts = sorts || (node.op == Op::builtin && node.builtin == Builtin::sorted);
      if (node.op != Op::construct || node.rules != &rules) return;
      for (std::size_t i = 0; i < is_fixed.size(); ++i) {
        if (!in_own_frame || node.operands[i].op != Op::variable || node.operands[i].slot != i) is_fixed[i] = false;
      }
    });
  };
  for (const Transition& move : rules.transitions) study(move.target, true);
  for (const Function* function : functions_called_by(rules)) study(function->body, false);
}

std::optional<Shape> Shape::of(const Word& instance, const MoveAnalysis& analysis) {
  Shape shape{.sorts = analysis.sorts};
  std::size_t axes = 0;
  for (std::size_t i = 0; i < instance.items().size(); ++i) {
    const bool is_list = instance.cell().rules->parameter_types[i].is_list();
    const std::span<const Word> numbers = numbers_of(instance.items()[i], is_list);
    axes += analysis.is_fixed[i] ? 0 : numbers.size();
    if (axes > most_axes || std::ssize(numbers) > SymbolicValue::most_items) return std::nullopt;
    Parameter& parameter = shape.parameters.emplace_back(Parameter{is_list, analysis.is_fixed[i], numbers.size()});
    for (const Word& number : numbers) {
      if (to_count(number) > INT32_MAX) return std::nullopt;
      if (parameter.is_fixed) parameter.values.push_back(number.number());
    }
  }
  if (axes == 0) return std::nullopt;
  return shape;
}

bool Shape::read(const Word& instance, Coordinates& coordinates) const {
  std::int64_t* next = coordinates.data();
  const Word* given = instance.items().data();
  for (const Parameter& parameter : parameters) {
    const std::span<const Word> numbers = numbers_of(*given++, parameter.is_list);
    if (numbers.size() != parameter.length) return false;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const std::int64_t number = numbers[i].number();
      if (!numbers[i].is_small()) return false;
      if (parameter.is_fixed ? number != parameter.values[i] : sorts && i > 0 && number < next[-1]) return false;
      if (!parameter.is_fixed) *next++ = number;
    }
  }
  return true;
}

std::vector<Layout::Group> Shape::groups() const {
  std::vector<Layout::Group> found;
  std::size_t axis = 0;
  for (const Parameter& parameter : parameters) {
    if (parameter.is_fixed) continue;
    const std::size_t end = axis + parameter.length;
    const std::size_t axes = sorts ? parameter.length : 1;
    for (; axis < end; axis += axes) found.push_back({axis, axes});
  }
  return found;
}

}  // namespace assay::model
