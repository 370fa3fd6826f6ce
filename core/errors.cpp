#include <assay/core/errors.hpp>
#include <assay/core/text.hpp>
#include <assay/core/tuning.hpp>

#include <algorithm>

namespace assay {
namespace {

std::size_t character_start(const std::string& text, std::size_t offset) {
  while (offset > 0 && offset < text.size() && (static_cast<unsigned char>(text[offset]) & 0xC0) == 0x80) --offset;
  return offset;
}

std::string excerpt(const Span& span) {
  const std::string& text = span.source->text();
  const std::size_t line_begin = span.source->line_start(span.line());
  const std::size_t line_end = std::min(text.find('\n', span.begin), text.size());
  if (line_begin == line_end) return "";
  const std::size_t from = character_start(text, span.begin - std::min(span.begin - line_begin, excerpt_margin));
  const std::size_t to = character_start(text, std::min(line_end, span.begin + excerpt_margin));
  std::string line = text.substr(from, to - from);
  std::ranges::replace(line, '\t', ' ');
  const std::size_t before = count_characters(Span{span.source, from, span.begin}.text());
  const std::size_t width = count_characters(Span{span.source, span.begin, std::min(span.end, to)}.text());
  return "\n  " + line + "\n  " + std::string(before, ' ') + "^" + std::string(width > 0 ? width - 1 : 0, '~');
}

std::string render_all(const std::vector<Diagnostic>& diagnostics) {
  std::vector<std::string> parts;
  parts.reserve(diagnostics.size());
  for (const Diagnostic& diagnostic : diagnostics) parts.push_back(diagnostic.render());
  return joined(parts, "\n");
}

}  // namespace

std::string Diagnostic::render() const {
  std::string text = span.source ? span.place() + ": error: " + message + excerpt(span) : "error: " + message;
  if (!advice.empty()) text += "\n  " + advice;
  return printable(text);
}

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(render_all(diagnostics)), diagnostics_(std::move(diagnostics)) {}

InputError::InputError(Span span, std::string message, std::string advice)
    : InputError(std::vector<Diagnostic>{{std::move(span), std::move(message), std::move(advice)}}) {}

InputError::InputError(std::string message) : InputError(Span{}, std::move(message)) {}

}  // namespace assay
