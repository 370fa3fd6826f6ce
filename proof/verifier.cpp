// Nothing in a certificate is believed: its obligations are derived from its sources again, and closed again.
#include <assay/core/errors.hpp>
#include <assay/core/text.hpp>
#include <assay/language/decode.hpp>
#include <assay/language/dependencies.hpp>
#include <assay/proof/certificates/folder.hpp>
#include <assay/proof/certificates/obligations.hpp>
#include <assay/proof/kernel/methods/exhaustion.hpp>
#include <assay/proof/search/search.hpp>
#include <assay/proof/verifier.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace assay::proof {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t work_of_exhaustion = 20'000'000'000;
constexpr Allowance generous_allowance{.per_question = 40'000'000, .in_all = UINT64_MAX, .cases = 3000};

/// The certificate is not shown to be wrong, only not shown to be right.
class Undecided : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

const Claim& claim_of(const Manifest& manifest, const Program& program) {
  const auto claim = std::ranges::find(program.claims, manifest.claim, &Claim::name);
  if (claim == program.claims.end()) throw InputError(fmt::format("its sources have no claim `{}`", manifest.claim));
  if ((*claim)->span.text() != manifest.statement)
    throw InputError("the claim in its sources is not the one in its manifest");
  if ((*claim)->kind == ClaimKind::erratum) throw InputError("its claim is an erratum, which must be false");
  return **claim;
}

std::vector<Proof> tied_proofs(const Manifest& manifest, const Program& program, const Claim& claim) {
  std::vector<Proof> proofs = manifest.proofs;
  for (std::size_t i = 0; i < proofs.size(); ++i) {
    const auto& [name, index] = manifest.proved[i];
    if (index >= program.all_claims.size() || program.all_claims[index].name != name) {
      throw InputError(fmt::format("its sources do not have `{}` where its manifest says", name));
    }
    proofs[i].claim = &program.all_claims[index];
  }
  if (proofs.empty() || proofs.back().claim != &claim) throw InputError("it has no proof of its claim");
  return proofs;
}

std::set<fs::path> obligations_under(const fs::path& folder) {
  std::set<fs::path> files;
  for (const fs::path& path : contents_of(folder)) {
    if (path.extension() == ".smt2" || path.parent_path().filename() == "obligations") files.insert(path);
  }
  return files;
}

class Verifier {
 public:
  explicit Verifier(const ProverOptions& options)
      : options_(options),
        solver_({Brand::cvc5, options.solver_program, options.deadline, options.patience, options.cancel}),
        discharge_(solver_, generous_allowance) {}

  Verification verify(const fs::path& folder) {
    Verification result{.folder = folder};
    try {
      check(folder, result);
      result.outcome = Verification::Outcome::verified;
    } catch (const InputError& error) {
      result.message = error.diagnostics().front().message;
    } catch (const Inexpressible& obstacle) {
      result.message = std::string("its plan cannot be followed: ") + obstacle.what();
    } catch (const SolverFault& fault) {
      result = undecided(result, fault.what());
    } catch (const Undecided& reason) {
      result = undecided(result, reason.what());
    }
    return result;
  }

 private:
  static Verification undecided(Verification result, std::string message) {
    result.outcome = Verification::Outcome::undecided;
    result.message = std::move(message);
    return result;
  }

  void check(const fs::path& folder, Verification& result) {
    const Manifest manifest = stored_manifest(folder);
    result.program = stored_program(manifest, folder);
    result.claim = &claim_of(manifest, *result.program);
    Reference reference(*result.program, options_);
    try {
      check_proof(reference, manifest, result);
    } catch (const InputError&) {
      require_no_assumption(reference);
      throw;
    } catch (const Inexpressible&) {
      require_no_assumption(reference);
      throw;
    }
  }

  /// A proof that fails without the word of a probable-prime test is not thereby wrong.
  static void require_no_assumption(const Reference& reference) {
    if (!reference.assumption().empty())
      throw Undecided("only a probable-prime test says that " + reference.assumption());
  }

  void check_proof(Reference& reference, const Manifest& manifest, Verification& result) {
    std::vector<Proof> proofs;
    if (manifest.translator == translator_version) {
      proofs = tied_proofs(manifest, *result.program, *result.claim);
      compare(reference, proofs, manifest, result.folder);
    } else {
      prove_afresh(reference, *result.claim, proofs);
      result.message = "it comes from another translator, so the claim was derived and proved afresh";
    }
    for (const Proof& proof : proofs) redo_finite_checks(reference, proof);
    for_each_obligation(reference, proofs, [&](const Obligation& obligation) {
      close(obligation);
      ++result.proof.obligations;
    });
    result.proof.proved = true;
    result.proof.method = method_of(proofs.back());
    if (result.proof.obligations > 0) result.proof.solvers = {solver_.version()};
  }

  static void compare(Reference& reference, const std::vector<Proof>& proofs, const Manifest& manifest,
                      const fs::path& folder) {
    std::set<fs::path> unexpected = obligations_under(folder);
    std::vector<std::string> names;
    for_each_obligation(reference, proofs, [&](const Obligation& obligation) {
      if (decode_text(stored_file(folder / "obligations", obligation.name)) != decode_text(obligation.text)) {
        throw InputError(fmt::format("obligations/{} is not what follows from the sources", obligation.name));
      }
      unexpected.erase(folder / "obligations" / obligation.name);
      names.push_back(obligation.name);
    });
    if (!unexpected.empty())
      throw InputError(
          fmt::format("{} is no obligation of this proof", unexpected.begin()->lexically_relative(folder).string()));
    if (names != manifest.obligations) throw InputError("its manifest does not list the obligations of this proof");
  }

  void prove_afresh(Reference& reference, const Claim& claim, std::vector<Proof>& proofs) {
    if (std::ranges::count(proofs, &claim, &Proof::claim) > 0) return;
    if (exhaust(reference, claim, Limits().work) == Exhaustion::holds) return proofs.push_back({&claim});
    for (const Claim* lemma : claim.lemmas) prove_afresh(reference, *lemma, proofs);
    Lemmas lemmas;
    for (const Claim* lemma : claim.lemmas) lemmas.push_back(&*std::ranges::find(proofs, lemma, &Proof::claim));
    solver_.version();  // a missing solver is no fault of the certificate
    const SearchResult found = search_for_proof(reference, solver_, claim, lemmas, true);
    if (!found.proof)
      throw InputError(fmt::format("`{}` cannot be proved afresh; {}", claim.name, found.result.notes.front()));
    proofs.push_back(*found.proof);
  }

  void redo_finite_checks(Reference& reference, const Proof& proof) {
    const Claim& claim = *proof.claim;
    if (!dependencies_of(claim).externs.empty())
      throw Undecided(fmt::format("`{}` rests on an outside solver", claim.name));
    if (!proof.by_exhaustion()) {
      if (is_case_of(reference, claim, proof.witness)) return;
      throw InputError(fmt::format("the witness is no case of `{}`", claim.name));
    }
    const Exhaustion outcome = exhaust(reference, claim, work_of_exhaustion);
    if (outcome == Exhaustion::holds) return;
    require_no_assumption(reference);
    if (outcome == Exhaustion::fails) throw InputError(fmt::format("the reference does not confirm `{}`", claim.name));
    throw Undecided(fmt::format("`{}` has too many cases to run", claim.name));
  }

  /// Where cvc5 finds an obligation harder than Z3 did, it is split further.
  void close(const Obligation& obligation) {
    const Answer::Outcome outcome = discharge_(obligation.question.formula()).outcome;
    if (outcome == Answer::Outcome::falsified)
      throw InputError(fmt::format("cvc5 refutes obligations/{}", obligation.name));
    if (outcome == Answer::Outcome::unknown)
      throw Undecided(fmt::format("cvc5 cannot decide obligations/{}", obligation.name));
  }

  const ProverOptions& options_;
  Solver solver_;
  Discharger discharge_;
};

std::vector<Verification> verify_all(const fs::path& directory, const ProverOptions& options) {
  std::set<fs::path> folders;
  std::set<fs::path> orphans;
  for (const fs::path& path : contents_of(directory)) {
    const fs::path name = path.filename();
    if (name == manifest_name || name == "obligations" || name == "sources") folders.insert(path.parent_path());
    if (name.extension() == ".smt2") orphans.insert(path);
  }
  Verifier verifier(options);
  std::vector<Verification> results;
  for (const fs::path& folder : folders) {
    results.push_back(verifier.verify(folder));
    for (const fs::path& file : obligations_under(folder)) orphans.erase(file);
  }
  for (const fs::path& file : orphans)
    results.push_back({.message = "this obligation belongs to no certificate", .folder = file});
  if (results.empty()) results.push_back({.message = "there is no certificate here", .folder = directory});
  return results;
}

}  // namespace
}  // namespace assay::proof

namespace assay {

std::vector<Verification> verify_certificates(const std::filesystem::path& directory, const ProverOptions& options) {
  try {
    return proof::verify_all(directory, options);
  } catch (const std::filesystem::filesystem_error& error) {
    throw InputError(fmt::format("cannot read {}: {}", (error.path1().empty() ? directory : error.path1()).string(),
                                 error.code().message()));
  }
}

}  // namespace assay
