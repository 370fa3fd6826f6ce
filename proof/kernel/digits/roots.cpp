// Multiples of the numeration's square root, as `isqrt(5 * k^2)` spells them. In such a numeration each further track
// multiplies an automaton's states by five or more. So a function of k is first built on a track for k alone, and
// minima are taken case by case.
#include <assay/proof/kernel/digits/encoder.hpp>
#include <assay/proof/kernel/digits/tuning.hpp>
#include <assay/proof/kernel/terms/rewrite.hpp>

#include <algorithm>

namespace assay::proof::digits {

/// Where places grow by r, the square root is 2r - t for an odd t, and r - t/2 for an even one.
Valued Encoder::times_root(const Valued& natural) {
  const Linear one = Linear::number(1);
  const int t = greatest_digit(relations_.numeration());
  const int scale = t % 2 == 0 ? 1 : 2;
  const Valued times_r = shifted(clamped(Valued().plus(natural, scale).plus(one, -1)), 1).plus(one, t);
  return chosen(true, is_zero(natural), {}, times_r.plus(natural, -scale * t / 2));
}

Encoder::Isolated Encoder::isolated(const Combination& number) {
  const auto own_track = [&](const Valued& value) {
    return define(value.form.has_no_sign(), [&](const Linear& own) { return is_zero(value.plus(own, -1)); });
  };
  if (number.terms.size() == 1 && number.terms[0].first->kind == Kind::quotient) {
    const Terms& operands = number.terms[0].first->operands;
    if (operands[1].is_number() && operands[1]->number > 0) {
      const Valued own = own_track(valued(operands[0]));
      const Valued part = quotient({own.form}, operands[1]->number, false);
      return {own.definitions[0], Valued{Linear::number(number.constant)}.plus(part, number.terms[0].second), 1};
    }
  }
  Valued unit = valued(number);
  Integer common = unit.form.constant.abs();
  for (const auto& [track, factor] : unit.form.factors) common = common.gcd(factor);
  common = std::max<Integer>(common, 1);
  unit.form.constant /= common;
  for (auto& [track, factor] : unit.form.factors) factor /= common;
  const Valued own = own_track(unit);
  return {own.definitions[0], {own.form}, common};
}

std::optional<Valued> Encoder::root_quotient(Term dividend, const Integer& divisor) {
  Combination others = combination_of(dividend);
  const auto found =
      std::ranges::find_if(others.terms, [&](const auto& entry) { return function(entry.first) == Digital::isqrt; });
  if (found == others.terms.end() || divisor > tuning::most_spelled_values) return std::nullopt;
  const Integer roots = found->second;
  const int radicand = radicand_of(relations_.numeration());
  const Combination k = *root_of_part(found->first->operands[0], radicand);
  others.terms.erase(found);
  for (Integer times = 0; times.abs() <= divisor / 2; times = times < 0 ? -times : -times - 1) {
    Valued whole = valued(others).plus(valued(k), -times);
    if (std::ranges::any_of(whole.form.factors, [&](const auto& entry) { return entry.second % divisor != 0; }))
      continue;
    const Integer rest = (whole.form.constant % divisor + divisor) % divisor;
    whole.form.constant = (whole.form.constant - rest) / divisor;
    for (auto& [track, factor] : whole.form.factors) factor /= divisor;
    const auto [input, unit, common] = isolated(k);
    const Valued root = times_root(Valued().plus(magnitude(unit), common));
    const Valued part = Valued{Linear::number(rest)}.plus(unit, times * common).plus(root, roots);
    Valued result = quotient(part, divisor, times.abs() <= roots * Integer(radicand).sqrt());
    result.definitions.push_back(input);
    return result.plus(whole);
  }
  return std::nullopt;
}

Term Encoder::with_a_choice_lifted(Term comparison) {
  if (relations_.numeration() == Numeration::binary || comparison->kind == Kind::application) return {};
  const Terms parts = subterms_of(comparison);
  const auto is_root = [&](Term part) { return function(part) == Digital::isqrt; };
  const auto is_opaque = [&](Term part) {
    return part->kind == Kind::for_all || (part->kind == Kind::application && !is_root(part));
  };
  if (std::ranges::none_of(parts, is_root) || std::ranges::any_of(parts, is_opaque)) return {};
  const std::ptrdiff_t extremes = std::ranges::count_if(parts, is_extreme);
  if (extremes == 0 || extremes > tuning::most_lifted_extremes) return {};
  const Terms& pair = (*std::ranges::find_if(parts, is_extreme))->operands;
  const auto in_order = [&](Term least, Term greatest) {
    Rewriter rewriter(comparison.store());
    for (const Term part : parts) {
      if (is_extreme(part) && part->operands == pair)
        rewriter.replace(part, part->kind == Kind::minimum ? least : greatest);
    }
    return rewriter(comparison);
  };
  return choose(at_most(pair[0], pair[1]), in_order(pair[0], pair[1]), in_order(pair[1], pair[0]));
}

}  // namespace assay::proof::digits
