// Common mistakes: what people type as they would in other languages or in print, and what to write instead.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

struct Mistake {
  std::string message;
  std::string advice;
  /// The bytes that it takes up.
  std::size_t length = 0;
};

/// Of text that starts like a number and is none: `2n`, `1e9`, `1,000`, `1.5`, `0x1F`.
Mistake mistake_in_number(std::string_view written);

/// Of foreign symbols at the start of `text`: `&&`, `!`, `²`.
std::optional<Mistake> mistake_in_symbols(std::string_view text);

/// Advice for a word from elsewhere, such as `mod` or `True`; empty for any other.
std::string advice_for_word(std::string_view word);

/// Advice for a name that is not known: the word's, or the closest of `known`; empty if none is close.
std::string advice_for_name(std::string_view name, const std::vector<std::string>& known);

}  // namespace assay
