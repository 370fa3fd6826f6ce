#include <assay/language/dependencies.hpp>
#include <assay/proof/lean/proofs/nim_terms.hpp>

#include <algorithm>

namespace assay::lean {

std::vector<Expr> nim_terms_of(const Expr& expr) {
  const bool is_of_list = expr.op == Op::builtin && expr.builtin == Builtin::nim_sum && expr.operands[0].op == Op::list;
  if (!is_of_list && expr.op != Op::nim_add) return {expr};
  std::vector<Expr> terms;
  for (const Expr& part : is_of_list ? expr.operands[0].operands : expr.operands)
    std::ranges::move(nim_terms_of(part), std::back_inserter(terms));
  return terms;
}

std::vector<Expr> nim_sides_in(const Expr& condition) {
  std::vector<Expr> sides;
  for_each_node(condition, [&](const Expr& node) {
    const bool equates = node.op == Op::compare && node.links.size() == 1 &&
                         (node.links[0] == Link::equal || node.links[0] == Link::not_equal);
    const auto is_nim_sum = [](const Expr& side) { return nim_terms_of(side).size() > 1; };
    if (sides.empty() && equates && std::ranges::any_of(node.operands, is_nim_sum)) sides = node.operands;
  });
  std::erase_if(sides, [](const Expr& side) { return side.op == Op::integer && side.number == 0; });
  return sides;
}

}  // namespace assay::lean
