// Invariants. They are tested in every build, since a wrong verdict costs more than a test: a broken one is exit 4.
#pragma once

/// Keep it out of loops that run once for each case or cell.
#define ASSAY_ASSERT(...) ((__VA_ARGS__) ? void() : ::assay::fail_assertion(#__VA_ARGS__, __FILE__, __LINE__))

/// For the end of a function after a `switch` that returns for every enumerator.
#define ASSAY_UNREACHABLE() ::assay::fail_assertion("this place is never reached", __FILE__, __LINE__)

namespace assay {

/// Throws Inconsistency.
[[noreturn]] void fail_assertion(const char* condition, const char* file, int line);

}  // namespace assay
