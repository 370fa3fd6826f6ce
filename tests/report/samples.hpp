// Reports to render.
#pragma once

#include <assay/properties/verdict.hpp>

namespace assay::testing {

inline ClaimResult checked_sample() {
  return {.name = "spare_pile",
          .source = "Gurvich et al., 2024",
          .file = "claims/nim.assay",
          .line = 5,
          .kind = "claim",
          .text = "claim spare_pile for n holds n >= 0",
          .verdict = Verdict::checked,
          .passed = true,
          .exhaustive = Coverage{120, 46376},
          .reference = Coverage{18, 199},
          .random = RandomCoverage{1000, 0, 256, {{"n", Integer(1) << 255}}},
          .seconds = 0.25};
}

inline ClaimResult proved_sample() {
  ClaimResult result = checked_sample();
  result.name = "closed_form";
  result.kind = "theorem";
  result.verdict = Verdict::proved;
  result.proof = ProofSummary{"induction on moves", 54, {"z3 4.8.12"}};
  return result;
}

inline ClaimResult refuted_sample() {
  ClaimResult result = checked_sample();
  result.name = "optimal";
  result.title = "The rule is always optimal";
  result.line = 9;
  result.verdict = Verdict::refuted;
  result.passed = false;
  result.counterexample = Counterexample{.values = {{"b", 1}, {"a", List{2, 4}}},
                                         .sides = {{"g.gm_move.remoteness", 3}, {"g.remoteness - 1", 2}},
                                         .smallest = true,
                                         .replayed = true,
                                         .command = "assay eval '1 + 2'"};
  return result;
}

inline Report sample_report() { return {.claims = {proved_sample(), checked_sample(), refuted_sample()}}; }

/// Markup of every format, a terminal's escape, a direction override, a workflow command and a broken byte.
inline const std::string hostile_text =
    "</title><script>alert(1)</script>\"'&]]>|`*[x](y)\x1b[2J\xe2\x80\xae%0A\n::error ::forged\n```\n\xff";

inline Report hostile_report() {
  ClaimResult result = refuted_sample();
  result.name = result.file = result.text = result.message = hostile_text;
  result.title = result.source = hostile_text;
  result.notes = {hostile_text};
  result.proof = ProofSummary{hostile_text, 1, {hostile_text}};
  result.counterexample = {{{hostile_text, 1}}, {{hostile_text, 1}}, true, true, {hostile_text}, hostile_text};
  result.map = CaseMap{{hostile_text}, {{{0}, 0, true}, {{1}, 1, false}}};
  return {.route = hostile_text, .claims = {result}, .warnings = {hostile_text}, .regressions = {hostile_text}};
}

}  // namespace assay::testing
