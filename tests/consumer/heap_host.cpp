// Has assay only through the shared library.
#include <cstdint>

extern "C" bool heap_solver_passes(std::int64_t (*solver)(std::int64_t));

int main() {
  const bool passes_right = heap_solver_passes([](std::int64_t n) { return n % 4; });
  const bool passes_wrong = heap_solver_passes([](std::int64_t n) { return n % 5; });
  return passes_right && !passes_wrong ? 0 : 1;
}
