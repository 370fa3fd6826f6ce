#include <assay/core/errors.hpp>
#include <assay/language/types/claim_bound.hpp>

namespace assay {
namespace {

constexpr std::uint64_t most_bound_bits = 4096;

[[noreturn]] void refuse_bound(const Span& place) {
  throw InputError(place, "`by bound` takes one number from 0 up", "write it out, as in 500, 10^6 or 2 * 10^5");
}

Integer written_number(const Expr& expr) {
  if (expr.op == Op::integer) return expr.number;
  if (expr.op != Op::add && expr.op != Op::subtract && expr.op != Op::multiply && expr.op != Op::power)
    refuse_bound(expr.span);
  const Integer left = written_number(expr.operands[0]);
  const Integer right = written_number(expr.operands[1]);
  if (left.bits() > most_bound_bits || right.bits() > most_bound_bits ||
      (expr.op == Op::power && right * left.bits() > most_bound_bits) ||
      (expr.op == Op::power && right > most_bound_bits))
    throw InputError(expr.span, "this bound is too large");
  if (expr.op == Op::add) return left + right;
  if (expr.op == Op::multiply) return left * right;
  if (expr.op == Op::power) return left.pow(static_cast<std::uint64_t>(*right.to_int64()));
  if (left < right) refuse_bound(expr.span);
  return left - right;
}

}  // namespace

void take_bound_hint(Claim& claim) {
  const auto is_bound = [](const Hint& hint) { return hint.method == "bound"; };
  for (const Hint& hint : claim.hints) {
    if (!is_bound(hint)) continue;
    if (claim.bound) throw InputError(hint.span, "this claim has a bound already");
    if (hint.arguments.size() > 1) refuse_bound(hint.arguments[1].span);
    claim.bound = written_number(hint.arguments[0]);
  }
  std::erase_if(claim.hints, is_bound);
}

}  // namespace assay
