// Writing and removing certificates. Each is a folder with manifest.json, the claim's files in sources/, and
// obligations/*.smt2.
#pragma once

#include <assay/proof/kernel/methods/plan.hpp>

#include <filesystem>

namespace assay::proof {

/// `proofs` ends with that of the claim itself. An earlier certificate of the same claim is replaced. Throws
/// InputError.
void write_certificate(Reference& reference, const std::vector<Proof>& proofs, const std::filesystem::path& directory);

/// Removes the certificate of the program's claim of this name, if there is one. Throws InputError.
void remove_certificate(const Program& program, const std::string& claim, const std::filesystem::path& directory);

/// Removes the certificates that came from the program's file, if their claim is gone from it or has changed: in its
/// statement, its lemmas, or the rules, `def`s and tables that it uses. Throws InputError.
void remove_outdated_certificates(const Program& program, const std::filesystem::path& directory);

}  // namespace assay::proof
