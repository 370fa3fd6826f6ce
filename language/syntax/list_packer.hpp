// Packs the constants of a list literal into one value as they are parsed. A node of the tree takes some 500 bytes on
// its way to an Expr, and a value 48, so a file that is one long list takes memory in step with its size. Small files
// are left as they are written: there the saving is nothing, and the checker draws cases from their numbers.
#pragma once

#include <assay/language/syntax/syntax.hpp>

#include <string_view>
#include <unordered_map>
#include <vector>

namespace assay {

class ListPacker {
 public:
  /// Inner lists by their text, so that equal ones are one value. The text must outlive it.
  using SharedLists = std::unordered_map<std::string_view, syntax::Literal>;

  ListPacker(const Source& source, SharedLists& shared);

  void add(syntax::Node element);

  /// Lists that, joined in order, are the whole list. There is at least one.
  std::vector<syntax::Node> finish();

 private:
  std::optional<syntax::Literal> constant_of(const syntax::Node& node);
  std::optional<syntax::Literal> constant_list(const syntax::Node& list);
  void end_run();
  void end_written();

  bool packs_;
  SharedLists& shared_;
  std::vector<syntax::Node> pieces_;
  /// The elements since the last piece that are still nodes. The last of them may be the start of the run too.
  std::vector<syntax::Node> written_;
  /// The latest constants of one type.
  List run_;
  Type run_type_;
  Span run_span_;
  std::size_t run_height_ = 0;
  /// Whether the run has grown long enough to be a piece, and has left `written_`.
  bool run_is_packed_ = false;
};

}  // namespace assay
