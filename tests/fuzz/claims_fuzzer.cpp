// Any bytes as a claim file load or are refused, and what loads runs to an outcome in which the engines agree.
#include <assay/core/errors.hpp>
#include <assay/model/model.hpp>
#include <assay/oracles/reference.hpp>
#include <assay/properties/cases/referee.hpp>
#include <assay/properties/sweep/slice.hpp>

#include <cstdlib>
#include <iostream>

namespace {

void run_first_cases(const assay::Program& program, const assay::Claim& claim) {
  const assay::Limits limits{.work = 20'000, .memory = 1 << 24, .depth = 200};
  const std::unique_ptr<assay::Engine> reference = assay::make_reference(program);
  const std::unique_ptr<assay::Engine> model = assay::make_model(program);
  assay::Referee referee(*reference, *model, limits);
  const assay::Tally tally =
      assay::make_exact_runner(claim, referee, limits)->run({0, 3}, {.work = 20'000, .all = true});
  if (!tally.first_failure || tally.first_failure->outcome.status != assay::Status::inconsistent) return;
  std::cerr << tally.first_failure->outcome.message << '\n';
  std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t length) {
  const std::string text(bytes, length);
  try {
    const assay::FileReader reader = [](const std::string& path) {
      return path.ends_with(".assay") ? "def f(n) = n" : "0 1\n1 2";
    };
    const std::shared_ptr<const assay::Program> program = assay::load_text(text, "fuzz", reader);
    if (!program->externs.empty()) return 0;
    for (const assay::Claim* claim : program->claims) run_first_cases(*program, *claim);
  } catch (const assay::InputError&) {
    // A refusal is a right answer.
  }
  return 0;
}
