// Holding a stored certificate to what follows from its own sources. Each function throws InputError at a difference.
#pragma once

#include <assay/proof/certificates/manifest.hpp>

#include <filesystem>
#include <set>

namespace assay::proof {

const Claim& claim_of(const Manifest& manifest, const Program& program);
/// The manifest's plans, each with its claim in the program.
std::vector<Proof> tied_proofs(const Manifest& manifest, const Program& program, const Claim& claim);
/// Also throws Inexpressible.
void compare_obligations(Reference& reference, const std::vector<Proof>& proofs, const Manifest& manifest,
                         const std::filesystem::path& folder);

/// The files that a reader would take for obligations.
std::set<std::filesystem::path> obligations_under(const std::filesystem::path& folder);

}  // namespace assay::proof
