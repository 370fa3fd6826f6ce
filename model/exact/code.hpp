// The compiled form of an expression: a tree of closures over a frame of slots. Variables and small literals need no
// closure. Operators charge nothing themselves; whoever repeats an expression charges its `fixed_work` at once.
#pragma once

#include <assay/core/errors.hpp>
#include <assay/language/tree.hpp>
#include <assay/model/values/word.hpp>

#include <array>
#include <type_traits>

namespace assay::model {

class Node {
 public:
  virtual ~Node() = default;
  virtual Word run(Word* frame) = 0;
};

/// Cheap to copy; the compiler owns the nodes.
class Code {
 public:
  Code() = default;
  explicit Code(Node& node) : node_(&node) {}
  static Code variable(std::size_t slot) { return Code(static_cast<std::int64_t>(2 * slot + 1)); }
  static Code literal(const Word& small) { return Code(small.doubled()); }

  [[gnu::always_inline]] Word operator()(Word* frame) const {
    if (node_ != nullptr) return node_->run(frame);
    return (leaf_ & 1) != 0 ? frame[leaf_ >> 1] : Word::from_doubled(leaf_);
  }

 private:
  explicit Code(std::int64_t leaf) : leaf_(leaf) {}

  Node* node_ = nullptr;
  /// Twice a literal, or twice a slot and one more.
  std::int64_t leaf_ = 0;
};

/// The operators of one evaluation, apart from those that a loop or a call charges for itself.
std::uint64_t fixed_work(const Expr& expr);

/// The most call stack that an evaluation is using when it calls a `def` or asks rules; 0 if it does neither.
std::uint64_t stack_bytes(const Expr& expr);
std::uint64_t stack_bytes(const Binders& binders, const Expr& body);

/// The slots of one call, on the stack unless they are many.
class Frame {
 public:
  explicit Frame(std::size_t slots) : many_(slots > few ? slots : 0) {}
  Word* slots() { return many_.empty() ? few_.data() : many_.data(); }

 private:
  static constexpr std::size_t few = 8;
  std::array<Word, few> few_;
  std::vector<Word> many_;
};

/// A callable that the caller keeps alive. Unlike std::function it never allocates.
template <class Result, class... Parameters>
class Callback {
 public:
  template <class Callable>
    requires(!std::is_same_v<Callable, Callback>)
  Callback(const Callable& callable)
      : callable_(&callable), call_([](const void* target, Parameters... arguments) -> Result {
          return (*static_cast<const Callable*>(target))(arguments...);
        }) {}

  Result operator()(Parameters... arguments) const { return call_(callable_, arguments...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Parameters...);
};

/// Returns `work()`; a NoValue that has no place yet gets this one.
template <class Work>
[[gnu::always_inline]] inline std::invoke_result_t<Work> located(const Span& span, const Work& work) {
  try {
    return work();
  } catch (NoValue& error) {
    if (!error.span.source) error.span = span;
    throw;
  }
}

/// A position with a negative parameter was built. In a move's target that only means that there is no such move.
class NegativePosition : public NoValue {
  using NoValue::NoValue;
};

}  // namespace assay::model
