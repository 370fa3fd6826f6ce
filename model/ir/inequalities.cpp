// To show that a linear form is not negative, its latest value is replaced by what defines or bounds it, until the
// intervals of the rest suffice. That proves `min(b, t) <= b`, and `t < a` for `t in 0..a - 1`. It is incomplete, and
// gives up after a fixed number of steps.
#include <assay/core/integer.hpp>
#include <assay/model/ir/inequalities.hpp>
#include <assay/model/ir/tuning.hpp>

#include <map>

namespace assay::model::ir {
namespace {

struct LinearForm {
  Integer constant;
  std::map<Id, Integer> factors;

  LinearForm with(Id value, const Integer& factor) const {
    LinearForm sum = *this;
    sum.factors[value] += factor;
    if (sum.factors[value] == 0) sum.factors.erase(value);
    return sum;
  }
};

class InequalityProver {
 public:
  explicit InequalityProver(const Procedure& procedure) : procedure_(procedure) {}

  bool is_natural(LinearForm form) {
    if (least_of(form) >= 0) return true;
    if (form.factors.empty() || ++steps_ > most_substitutions) return false;
    const Id value = form.factors.rbegin()->first;
    const Integer factor = form.factors.rbegin()->second;
    form.factors.erase(value);
    if (follows_from_definition(form, procedure_[value], factor)) return true;
    form.constant += least_of(value, factor);
    return is_natural(form);
  }

 private:
  Integer least_of(Id value, const Integer& factor) const {
    return factor * (factor > 0 ? procedure_[value].range.least : procedure_[value].range.greatest);
  }

  Integer least_of(const LinearForm& form) const {
    Integer least = form.constant;
    for (const auto& [value, factor] : form.factors) least += least_of(value, factor);
    return least;
  }

  bool follows_from_definition(const LinearForm& rest, const Instruction& definition, const Integer& factor) {
    if (definition.operands.size() != 2) return false;
    const Code code = definition.code;
    const Id left = definition.operands[0];
    const Id right = definition.operands[1];
    const auto holds_with = [&](Id value) { return is_natural(rest.with(value, factor)); };
    if (code == Code::add || code == Code::subtract) {
      return is_natural(rest.with(left, factor).with(right, code == Code::add ? factor : -factor));
    }
    if (code == Code::multiply) {
      if (procedure_[left].code == Code::constant)
        return is_natural(rest.with(right, factor * procedure_[left].number));
      return procedure_[right].code == Code::constant && is_natural(rest.with(left, factor * procedure_[right].number));
    }
    if (code == Code::count) return holds_with(factor > 0 ? left : right);
    if (code == Code::minimum || code == Code::maximum) {
      const bool either_suffices = (code == Code::maximum) == (factor > 0);
      return either_suffices ? holds_with(left) || holds_with(right) : holds_with(left) && holds_with(right);
    }
    // A quotient or remainder of natural numbers is at most the dividend.
    const bool divides = code == Code::divide || code == Code::modulo;
    const bool are_natural = definition.known == Operands::natural || definition.known == Operands::narrow;
    return divides && are_natural && factor < 0 && holds_with(left);
  }

  const Procedure& procedure_;
  int steps_ = 0;
};

}  // namespace

bool proves_at_most(const Procedure& procedure, std::span<const Id> lesser, std::int64_t gap,
                    std::span<const Id> greater) {
  LinearForm difference{-gap, {}};
  for (const Id value : greater) difference = difference.with(value, 1);
  for (const Id value : lesser) difference = difference.with(value, -1);
  return InequalityProver(procedure).is_natural(difference);
}

}  // namespace assay::model::ir
