// Which `def`s can reach themselves, through calls and rules. Tarjan's strongly connected components answer for all
// that one walk meets, so asking about each of a long chain of `def`s costs its length and not the square of that.
#pragma once

#include <assay/language/tree.hpp>

#include <unordered_map>
#include <vector>

namespace assay {

class RecursionFinder {
 public:
  /// One that follows calls alone, and not the lines of the rules that a `def` names.
  static RecursionFinder of_calls() {
    RecursionFinder finder;
    finder.follows_rules_ = false;
    return finder;
  }

  bool is_recursive(const Function& function);

 private:
  /// A `def`, or rules.
  struct Vertex {
    std::size_t number = 0;
    /// The least number of an open vertex that it reaches.
    std::size_t low_link = 0;
    bool is_open = true;
    bool on_cycle = false;
  };

  template <class Declaration>
  Vertex& visit(const Declaration& declaration);

  std::unordered_map<const void*, Vertex> vertices_;
  std::vector<Vertex*> open_;
  bool follows_rules_ = true;
};

}  // namespace assay
