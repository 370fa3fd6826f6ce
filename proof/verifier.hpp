// The front door for checking stored certificates again.
#pragma once

#include <assay/proof/prover.hpp>

namespace assay {

struct Verification {
  enum class Outcome {
    verified,
    failed,
    /// Nothing is wrong with it, but the SMT solver is missing or gave no answer.
    undecided,
  };
  Outcome outcome = Outcome::failed;
  /// Why it is not verified; or a remark.
  std::string message;
  std::filesystem::path folder;
  /// Null if the certificate could not be read; else `program` keeps it alive.
  const Claim* claim = nullptr;
  std::shared_ptr<const Program> program;
  /// The obligations include those of its lemmas.
  ProofResult proof;
};

/// Checks each certificate in or under `directory` with cvc5. A folder without one, and an obligation outside of one,
/// count as a certificate that failed. Throws InputError if there is no such folder, and Interrupted.
std::vector<Verification> verify_certificates(const std::filesystem::path& directory, const ProverOptions& options);

}  // namespace assay
