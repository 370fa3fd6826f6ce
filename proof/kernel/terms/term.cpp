#include <assay/core/assert.hpp>
#include <assay/proof/kernel/terms/term.hpp>
#include <assay/proof/kernel/tuning.hpp>

#include <algorithm>

namespace assay::proof {
namespace {

std::uint64_t mixed(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
  return hash ^ (hash >> 29);
}

std::uint64_t word_of(const Integer& number) {
  if (number.bits() > tuning::max_constant_bits) throw Inexpressible("a constant of more than 32,768 bits");
  const std::optional<std::int64_t> word = number.to_int64();
  return static_cast<std::uint64_t>(word ? *word : *(number % Integer(1'000'000'007)).to_int64());
}

std::uint64_t rank_of(const Node& node) {
  std::uint64_t rank = mixed(static_cast<std::uint64_t>(node.kind) + 1, word_of(node.number));
  for (const char letter : node.symbol ? node.symbol->name : node.name) {
    rank = mixed(rank, static_cast<unsigned char>(letter));
  }
  for (const Term operand : node.operands) rank = mixed(rank, operand->rank);
  for (const Integer& coefficient : node.coefficients) rank = mixed(rank, word_of(coefficient));
  return rank;
}

bool is_older(Term left, Term right) { return left->serial < right->serial; }

Terms free_variables(const Node& node) {
  Terms variables;
  for (const Term operand : node.operands) {
    variables.insert(variables.end(), operand->variables.begin(), operand->variables.end());
  }
  std::sort(variables.begin(), variables.end(), is_older);
  Terms distinct(variables.begin(), std::unique(variables.begin(), variables.end()));
  if (node.kind == Kind::for_all) std::erase(distinct, node.operands[0]);
  return distinct;
}

}  // namespace

Store& Term::store() const { return *node_->store; }
bool Term::is_number() const { return node_->kind == Kind::number; }
bool Term::is_true() const { return node_->kind == Kind::truth && node_->number.sign() != 0; }
bool Term::is_false() const { return node_->kind == Kind::truth && node_->number.sign() == 0; }

bool Node::is_boolean() const {
  if (kind == Kind::application) return symbol->boolean;
  return kind == Kind::truth || kind >= Kind::is_zero;
}

bool Node::mentions(Term variable) const {
  return std::binary_search(variables.begin(), variables.end(), variable, is_older);
}

std::size_t Store::ByStructure::operator()(const Node* node) const {
  std::uint64_t hash = node->rank;
  for (const Term operand : node->operands) hash = mixed(hash, operand->serial);
  return hash;
}

bool Store::ByStructure::operator()(const Node* left, const Node* right) const {
  return left->kind == right->kind && left->symbol == right->symbol && left->operands == right->operands &&
         left->number == right->number && left->coefficients == right->coefficients;
}

Term Store::number(Integer value) {
  return intern({.kind = Kind::number, .number = value, .least = value, .greatest = value});
}

Term Store::truth(bool value) { return intern({.kind = Kind::truth, .number = value ? 1 : 0}); }

Term Store::natural(std::string name) {
  return intern({.kind = Kind::variable, .name = std::move(name), .least = Integer(0)});
}

Term Store::integer(std::string name) { return intern({.kind = Kind::variable, .name = std::move(name)}); }

Term Store::apply(const Symbol& symbol, Terms arguments) {
  return intern({.kind = Kind::application, .operands = std::move(arguments), .symbol = &symbol});
}

void Store::log(Simplification step) {
  const Term result = step.result;
  const bool is_verbatim = result->kind == step.kind && result->operands == step.operands &&
                           result->coefficients == step.coefficients && result->number == step.number;
  if (!is_verbatim) log_->push_back(std::move(step));
}

Term logged(Kind kind, std::initializer_list<Term> operands, Term result) {
  if (result.store().has_log()) result.store().log({kind, operands, result});
  return result;
}

Term Store::intern(Node node) {
  if (poll_ && ++steps_ % tuning::steps_between_polls == 0) poll_();
  const bool is_variable = node.kind == Kind::variable;
  node.rank = rank_of(node);
  if (const auto known = index_.find(&node); known != index_.end()) return Term(*known);

  for (const Term operand : node.operands) node.depth = std::max(node.depth, operand->depth + 1);
  if (nodes_.size() >= tuning::max_nodes || node.depth > tuning::max_term_depth)
    throw Inexpressible("a formula this large");
  ASSAY_ASSERT(std::ranges::all_of(node.operands, [&](Term operand) { return operand->store == this; }));
  node.store = this;
  node.serial = nodes_.size();
  node.variables = free_variables(node);
  Node& kept = nodes_.emplace_back(std::move(node));
  if (is_variable) {
    kept.variables = {Term(&kept)};
  } else {
    index_.insert(&kept);
  }
  return Term(&kept);
}

}  // namespace assay::proof
