#include <assay/core/text.hpp>
#include <assay/proof/kernel/methods/exhaustion.hpp>
#include <assay/proof/kernel/methods/plan.hpp>
#include <assay/proof/lean/export.hpp>
#include <assay/proof/lean/proofs/script.hpp>
#include <assay/proof/lean/statement/library.hpp>
#include <assay/proof/lean/tuning.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace assay::lean {
namespace {

constexpr std::string_view opening =
    "set_option autoImplicit false\nset_option Elab.async false\nset_option linter.all false\n"
    "set_option linter.unusedVariables false\nset_option linter.unusedSimpArgs false\n"
    "set_option match.ignoreUnusedAlts true\nset_option maxRecDepth 100000\nset_option synthInstance.maxSize 100000\n\n"
    "noncomputable section\nnamespace Assay\n\n";

constexpr std::string_view guide =
    "Written by `assay lean`, for Lean 4 without any package. Read down to `def Claim`, and compare it with the "
    "source.\n"
    "Lean's functions are total, so a `.defined` says where assay gives an expression a value.\n";

/// One way to write the proofs of a claim and its lemmas.
enum class Style { evaluation, plain, other_method, split };

std::string heading(const Claim& claim) {
  std::string text = claim.name + (claim.title ? ": " + one_line(*claim.title) : "") + "\n";
  if (claim.source) text += "Source: " + one_line(*claim.source) + "\n";
  return comment(text) + "--\n" + comment(guide) + "\n";
}

std::string statement_of(const Claim& claim, const ClaimText& text) {
  return fmt::format(
      "{}def Statement : Prop :=\n  {}\n\ndef HasCase : Prop :=\n  {}\n\ndef Claim : Prop := Statement ∧ HasCase\n\n",
      comment(claim.span.text()), text.statement.text, text.has_case.text);
}

/// `later` is text that will follow, and whose definitions belong on the page too.
std::string page(Translator& translator, Library& library, const std::string& text, const std::string& later = "") {
  const std::string rules = translator.take_declarations();
  std::string definitions = library.needed_by(rules + text + later, Shelf::definitions);
  const bool with_order = definitions.find("[Ord ") != std::string::npos;
  if (with_order && translator.has_written("Game"))
    definitions += library.needed_by("position_order", Shelf::definitions);
  if (with_order && translator.has_written("Rat"))
    definitions += library.needed_by("rational_order", Shelf::definitions);
  return fmt::format("{}/-! ## Definitions -/\n\n{}/-! ## Rules -/\n\n{}{}/-! ## Claim -/\n\n{}", opening, definitions,
                     translator.types(with_order), rules, text);
}

class Exporter {
 public:
  Exporter(const Program& program, Prover& prover, const ProverOptions& options)
      : program_(program), prover_(prover), options_(options) {}

  Export of(const Claim& claim) {
    Export result;
    try {
      result.statement = file(claim, std::nullopt);
    } catch (const NotExported& obstacle) {
      return {.obstacle = fmt::format("its statement has {}, which cannot be exported", obstacle.what())};
    }
    const auto attempt = [&](Style style) {
      try {
        const std::string text = file(claim, style);
        if (std::ranges::count(result.proofs, text) == 0) result.proofs.push_back(text);
      } catch (const NotExported& obstacle) {
        if (result.obstacle.empty()) result.obstacle = fmt::format("{} is not exported", obstacle.what());
      }
    };
    const proof::Exhaustion exhaustion = exhaust(claim);
    if (exhaustion == proof::Exhaustion::fails) {
      result.obstacle = "it is false, or has no value or no case; see `assay check`";
      return result;
    }
    if (exhaustion == proof::Exhaustion::holds) {
      attempt(Style::evaluation);
      if (claim.binders.variables.empty()) return result;
    }
    const ProofResult found = prover_.prove(claim);
    if (!found.proved) {
      result.obstacle = claim.binders.is_finite() ? "exhaustion of so large a claim is not exported"
                                                  : fmt::format("{} (see `assay check`)", found.summary);
      return result;
    }
    for (const Style style : {Style::plain, Style::other_method, Style::split}) attempt(style);
    return result;
  }

 private:
  /// Out of work for a claim that is not finite.
  proof::Exhaustion exhaust(const Claim& claim) {
    if (!claim.binders.is_finite()) return proof::Exhaustion::out_of_work;
    proof::Reference reference(program_, options_.reference);
    return proof::exhaust(reference, claim, tuning::work_of_a_small_claim);
  }

  static void collect(const Claim& claim, std::vector<const Claim*>& order) {
    if (std::ranges::count(order, &claim) > 0) return;
    for (const Claim* lemma : claim.lemmas) collect(*lemma, order);
    order.push_back(&claim);
  }

  std::string file(const Claim& claim, std::optional<Style> style) {
    std::vector<const Claim*> order = {&claim};
    if (style && style != Style::evaluation) {
      order.clear();
      collect(claim, order);
    }
    Translator first(program_);
    for (const Claim* each : order) first.claim_text(*each);
    Translator translator(program_, first.rules_met());
    Library library;
    const ClaimText text = translator.claim_text(claim);
    const std::string head = heading(claim) + page(translator, library, statement_of(claim, text));
    if (!style) return head + "end Assay\n";
    std::string proofs;
    if (style == Style::evaluation) {
      Sampler sampler(program_, options_.reference);
      const Script script{translator, sampler, claim, text, claim.body};
      proofs = fmt::format("theorem main : Claim := by\n  delta Claim Statement HasCase; {}\n\n", script.evaluation());
    } else {
      for (const Claim* each : order) proofs += proof_of(*each, order, translator, *style);
      proofs += conclusion(claim, text, translator);
    }
    const std::string lemmas = library.needed_by(proofs, Shelf::everything);
    const bool has_programs = lemmas.find("open Lean") != std::string::npos;
    return fmt::format(
        "{}{}/-! ## Library. Nothing from here on needs reading. -/\n\n{}/-! ## Proof -/\n\n"
        "set_option maxHeartbeats {}\n\n{}#print axioms main\n\nend Assay\n",
        has_programs ? "import Lean\n" : "", head, lemmas, tuning::heartbeats, proofs);
  }

  std::string proof_of(const Claim& claim, const std::vector<const Claim*>& order, Translator& translator,
                       Style style) {
    const auto name_for = [&](const Claim* each) {
      return each == order.back() ? "Proof"
                                  : fmt::format("Lemma{}", std::ranges::find(order, each) - order.begin() + 1);
    };
    Sampler sampler(program_, options_.reference);
    Script script{translator, sampler, claim, translator.claim_text(claim),
                  sampler.keep(sampler.inlined(claim.body, translator))};
    script.splits = style == Style::split;
    for (const Claim* lemma : claim.lemmas)
      script.lemmas.push_back({lemma, name_for(lemma) + ".holds", rewritings_[lemma]});
    const std::string proof = by_its_method(script, style);
    rewritings_[&claim] =
        proof.find("theorem rewriting₀") < proof.find("end Game1") ? name_for(&claim) + ".Game1.rewriting₀" : "";
    return fmt::format("{0}{1}namespace {2}\n\ndef Case{3} : Prop :=\n  {4}\n\n{5}end {2}\n\n",
                       translator.take_declarations(), &claim == order.back() ? "" : comment(claim.span.text()),
                       name_for(&claim), script.text.parameters, script.text.at_case.text, proof);
  }

  std::string by_its_method(const Script& script, Style style) {
    const std::string method = prover_.prove(script.claim).method;
    const auto is = [&](proof::Method each) { return method == proof::title_of(each); };
    if (is(proof::Method::recurrence) || is(proof::Method::periodicity)) {
      // Where both fit, a table is quicker for Lean than a formula's residues.
      try {
        if (style != Style::other_method) return proof_by_period(script);
      } catch (const NotExported&) {
        if (is(proof::Method::periodicity) && style == Style::plain) throw;
      }
      // `omega` is slow on many residues of one variable, and quick on each.
      Script ordered = script;
      if (script.variables().size() == 1 && script.modulus() > tuning::small_modulus) ordered.splits = !script.splits;
      return proof_by_moves(ordered);
    }
    const bool is_direct = is(proof::Method::arithmetic) || method == "its lemmas";
    if ((is_direct || is(proof::Method::induction) || is(proof::Method::invariant)) && has_long_states(script))
      return proof_by_lists(script, is(proof::Method::induction));
    const auto rewrites = [](const ProvedLemma& lemma) { return !lemma.rewriting.empty(); };
    if (is_direct && !script.lemmas.empty() && std::ranges::all_of(script.lemmas, rewrites))
      return proof_by_rewriting(script);
    if (is(proof::Method::induction) || is(proof::Method::invariant))
      return proof_by_steps(script, is(proof::Method::induction));
    if (is_direct) return proof_by_steps(script, style == Style::other_method);
    throw NotExported(fmt::format("the method `{}`", method));
  }

  std::string conclusion(const Claim& claim, const ClaimText& text, Translator& translator) {
    Sampler sampler(program_, options_.reference);
    const Script script{translator, sampler, claim, text, claim.body};
    const std::optional<List> witness = sampler.first_case_of(claim.binders);
    if (!witness) throw NotExported("a claim whose first case lies so far out");
    const bool is_finite = claim.binders.is_finite();
    std::string values;
    std::string names;
    std::string premises;
    for (const Binder& binder : claim.binders.variables) {
      const bool is_range = binder.kind == Binder::Kind::between;
      values += translator.literal((*witness)[binder.slot], binder.type).text;
      values += !is_finite ? ", " : is_range ? ", mem_range.2 (by decide), " : ", by decide +kernel, ";
      names += fmt::format(" {} h₀{}", translator.local_name(binder.name), binder.slot);
      premises += fmt::format(" ({}h₀{})", is_range ? "mem_range.1 " : "", binder.slot);
    }
    const std::string holds = is_finite && !names.empty()
                                  ? fmt::format("fun{} => Proof.holds{}{}", names, text.arguments, premises)
                                  : "Proof.holds";
    return fmt::format(
        "theorem has_case : HasCase := by\n  refine {}\n  {}\n\ntheorem main : Claim := ⟨{}, has_case⟩\n\n",
        values.empty() ? "by delta HasCase; exact ?_" : "⟨" + values + "?_⟩",
        claim.binders.where ? script.evaluation() : "decide +kernel", holds);
  }

  const Program& program_;
  Prover& prover_;
  const ProverOptions& options_;
  std::map<const Claim*, std::string> rewritings_;
};

}  // namespace

Export export_claim(const Program& program, const Claim& claim, Prover& prover, const ProverOptions& options) {
  return Exporter(program, prover, options).of(claim);
}

std::string file_with(Translator& translator, const std::string& text) {
  Library library;
  const std::string head = page(translator, library, "", text);
  return head + library.needed_by(text, Shelf::everything) + text;
}

}  // namespace assay::lean
