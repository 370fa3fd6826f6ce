// A certificate's manifest.json: which claim it proves, from which sources, and by which plans.
#pragma once

#include <assay/proof/kernel/methods/plan.hpp>

namespace assay::proof {

inline constexpr std::string_view manifest_name = "manifest.json";

/// Raise it with every change that alters the text of an obligation or the meaning of a plan. Version 1 has
/// `(assert false)` for an obligation that the simplifier closed, where 2 has the simplifier's steps.
inline constexpr std::size_t translator_version = 2;

/// Whether this translator can follow the plans of that one, and write its obligations again.
constexpr bool is_known_translator(std::size_t version) { return version == 1 || version == translator_version; }

struct Manifest {
  struct Source {
    /// As the claim file, which comes first, and its imports reach it.
    std::string path;
    /// Its name in the folder `sources`.
    std::string file;
  };

  std::size_t translator = translator_version;
  std::string claim;
  /// The declaration as written.
  std::string statement;
  std::vector<Source> sources;
  /// The lemmas come first. When read, they are not tied to their claims yet; and an unknown translator's are left out.
  std::vector<Proof> proofs;
  /// The claim of each proof: its name, and its index in `Program::all_claims`.
  std::vector<std::pair<std::string, std::size_t>> proved;
  std::vector<std::string> obligations;
};

std::string text_of(const Manifest& manifest);
/// Throws InputError.
Manifest parse_manifest(const std::string& text);

}  // namespace assay::proof
