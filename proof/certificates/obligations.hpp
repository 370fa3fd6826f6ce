// All the obligations that follow from the plans of a claim and its lemmas, as the files of a certificate.
#pragma once

#include <assay/proof/kernel/methods/obligations.hpp>

namespace assay::proof {

struct Obligation {
  /// "0001-staircase-induction.smt2".
  std::string name;
  /// Comments for the reader, then the script.
  std::string text;
  Term formula;
  /// Set if the simplifier has made the formula `true`; the script then asks about its steps.
  const SimplifierCheck* simplifier;
};

/// `translator` is the version to write. Each proof comes after those of its lemmas. Throws Inexpressible if the plans
/// do not add up to proofs of their claims.
void for_each_obligation(Reference& reference, const std::vector<Proof>& proofs, std::size_t translator,
                         const std::function<void(const Obligation&)>& visit);

/// Short, and of plain letters, digits, `_`, `-` and `.` only.
std::string file_name_for(std::string_view name);

}  // namespace assay::proof
