// A shared library with assay inside, as a module for another language would be.
#include <assay/assay.hpp>

extern "C" bool heap_solver_passes(std::int64_t (*solver)(std::int64_t)) {
  const assay::CheckOptions options{.proof = false, .solvers = assay::solver("heap_value", solver)};
  return exit_code(assay::check_file("heap.assay", options)) == assay::ExitCode::passed;
}
