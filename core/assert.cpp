#include <assay/core/assert.hpp>
#include <assay/core/errors.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace assay {

void fail_assertion(const char* condition, const char* file, int line) {
  throw Inconsistency(fmt::format("the invariant `{}` is broken at {}:{}", condition,
                                  std::filesystem::path(file).filename().string(), line));
}

}  // namespace assay
