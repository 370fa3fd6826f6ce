// What an operation gives for single words.
#pragma once

#include <assay/model/ir/code.hpp>

namespace assay::model::ir {

__extension__ using Wide = __int128;

/// Of an operation on one or two words. It has a result for any operands, so that lanes can run code which their case
/// does not reach: a divisor of 0 acts as 1, and a negative exponent or radicand as 0. A power far beyond a word is cut
/// short.
Wide exact_result(Code code, std::int64_t left, std::int64_t right);

/// The nearest word.
inline std::int64_t saturated_word(Wide number) {
  return static_cast<std::int64_t>(std::clamp<Wide>(number, least_word, greatest_word));
}

}  // namespace assay::model::ir
