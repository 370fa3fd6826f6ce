// <assay/assay.hpp>: all that a program needs to load claims, bind externs, and get verdicts and values.
#pragma once

#include <assay/core/errors.hpp>
#include <assay/core/version.hpp>
#include <assay/model/model.hpp>
#include <assay/oracles/reference.hpp>
#include <assay/properties/check.hpp>
#include <assay/properties/solvers/solvers.hpp>
#include <assay/report/render.hpp>

namespace assay {

/// Throws InputError.
inline Report check_file(const std::string& path, const CheckOptions& options = {}) {
  const std::shared_ptr<const Program> program = load_file(path);
  return check({&program, 1}, options);
}

/// The model's value of an expression, which may use the definitions of the `with` files. Throws InputError, NoValue
/// or LimitReached; or Interrupted at `limits.deadline`, and once `limits.cancel` is set.
inline Value evaluate(const std::string& expression, const std::vector<std::string>& with = {},
                      const Limits& limits = {}) {
  const std::shared_ptr<const Program> program = load_query({expression, "", with});
  const Claim& query = *program->claims.front();
  Budget budget(limits);
  budget.poll();
  return make_model(*program)->evaluate(query.body, List(query.slots), budget);
}

/// For `CheckOptions::solvers`, where there is one extern: see `Solvers::bind`.
template <class Callable>
std::shared_ptr<Solvers> solver(const std::string& name, Callable callable) {
  std::shared_ptr<Solvers> solvers = std::make_shared<Solvers>();
  solvers->bind(name, std::move(callable));
  return solvers;
}

}  // namespace assay
