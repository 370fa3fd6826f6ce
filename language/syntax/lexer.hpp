#pragma once

#include <assay/core/source.hpp>

#include <string>
#include <vector>

namespace assay {

inline constexpr std::size_t max_literal_digits = 1'000'000;

struct Token {
  /// A `symbol` is an operator, a bracket or a reserved word, in its ASCII spelling.
  enum class Kind { name, number, string, symbol, invalid, end };

  Kind kind = Kind::end;
  /// A number's bare digits, a string's contents; of an invalid token, what is wrong.
  std::string text;
  Span span;
  /// Of an invalid token, the way out.
  std::string advice;

  bool is(std::string_view symbol) const { return kind == Kind::symbol && text == symbol; }
};

/// Reads tokens one at a time. It never fails: a fault is an invalid token, so that parsing can go on after it.
class Lexer {
 public:
  explicit Lexer(std::shared_ptr<const Source> source) : source_(std::move(source)) {}

  Token next();

 private:
  std::string_view rest() const { return std::string_view(source_->text()).substr(at_); }
  Token finish(Token::Kind kind, std::string text, std::string advice = "") const;
  void skip_blanks();
  void skip_name();
  Token word();
  Token number();
  Token quoted();
  Token symbol();

  std::shared_ptr<const Source> source_;
  std::size_t start_ = 0;
  std::size_t at_ = 0;
};

}  // namespace assay
