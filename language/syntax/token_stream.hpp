#pragma once

#include <assay/language/syntax/lexer.hpp>
#include <assay/language/syntax/syntax.hpp>

namespace assay {

/// The parser's view of the text: the next token, and errors that say what was expected in its place.
class TokenStream {
 public:
  explicit TokenStream(std::shared_ptr<const Source> source);

  const Token& peek() const { return next_; }
  const Token& previous() const { return previous_; }
  const Token& take();
  bool accept(std::string_view symbol);
  void expect(std::string_view symbol, std::string_view advice = "");
  syntax::Name expect_name(std::string_view what);
  syntax::Name expect_string(std::string_view what);
  /// From `first` to the last token taken.
  Span since(const Span& first) const { return first.through(previous_.span); }

  /// Throws InputError at the next token. Advice on a common mistake that shows there goes before `advice`.
  [[noreturn]] void refuse(std::string_view expected, std::string_view advice = "") const;

 private:
  std::string advice_on_mistake() const;

  Lexer lexer_;
  Token previous_;
  Token next_;
};

}  // namespace assay
