#include <assay/core/stack.hpp>
#include <assay/language/dependencies.hpp>
#include <assay/language/recursion.hpp>

#include <algorithm>

namespace assay {
namespace {

void for_each_node(const Function& function, const std::function<void(const Expr&)>& visit) {
  assay::for_each_node(function.body, visit);
}

}  // namespace

template <class Declaration>
RecursionFinder::Vertex& RecursionFinder::visit(const Declaration& declaration) {
  const auto [entry, is_new] = vertices_.try_emplace(&declaration, Vertex{vertices_.size(), vertices_.size()});
  Vertex& vertex = entry->second;
  if (!is_new) return vertex;
  open_.push_back(&vertex);
  const auto follow = [&](const auto& target) {
    const Vertex& next = *with_stack_room([&] { return &visit(target); });
    if (!next.is_open) return;
    vertex.on_cycle = true;
    vertex.low_link = std::min(vertex.low_link, next.low_link);
  };
  for_each_node(declaration, [&](const Expr& node) {
    if (node.function != nullptr) follow(*node.function);
    if (node.rules != nullptr && follows_rules_) follow(*node.rules);
  });
  for (; vertex.low_link == vertex.number && vertex.is_open; open_.pop_back()) open_.back()->is_open = false;
  return vertex;
}

bool RecursionFinder::is_recursive(const Function& function) { return visit(function).on_cycle; }

}  // namespace assay
