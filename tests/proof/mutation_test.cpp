// Mutants of the shipped theorems that are known to be false: the prover, on its own, must prove none.
#include <assay/core/files.hpp>
#include <assay/language/syntax/hints.hpp>
#include <assay/proof/backends/automata_decider.hpp>
#include <assay/proof/backends/smt_solver.hpp>
#include <assay/proof/kernel/methods/derivation.hpp>
#include <assay/proof/kernel/methods/exhaustion.hpp>
#include <assay/proof/search/models.hpp>
#include <assay/proof/search/search.hpp>
#include <assay/tests/proof/proving.hpp>

#include <algorithm>
#include <map>
#include <random>
#include <set>

namespace assay::proof {
namespace {

constexpr std::size_t candidates_per_theorem = 12;
constexpr std::uint64_t work_of_a_case = 3'000'000;

/// A theorem as a claim of another name, with its body changed.
std::string with_body(const Claim& theorem, const std::string& name,
                      const std::function<std::string(std::string)>& change) {
  const std::string text(theorem.span.text());
  const std::size_t after_name = text.find(' ') + 1 + theorem.name.size();
  const std::size_t begin = text.rfind("holds ") + std::string_view("holds ").size();
  const std::size_t end = std::min({text.find(" using ", begin), text.find(" by ", begin), text.size()});
  // An induction names its own cases.
  std::string hints = text.substr(end);
  if (const std::size_t own = hints.find(" " + theorem.name + "("); own != std::string::npos)
    hints.replace(own + 1, theorem.name.size(), name);
  return "\nclaim " + name + text.substr(after_name, begin - after_name) + change(text.substr(begin, end - begin)) +
         hints;
}

std::string with_one_token_changed(std::string body, std::mt19937& random) {
  static const std::vector<std::pair<std::string, std::string>> changes = {
      {" + ", " - "},    {" - ", " + "},    {" == ", " != "},       {" < ", " <= "}, {" > ", " >= "},
      {" and ", " or "}, {" or ", " and "}, {"not ", ""},           {" 0", " 1"},    {" 1", " 2"},
      {" 2", " 3"},      {" 3", " 4"},      {".losing", ".winning"}};
  for (int tries = 0; tries < 200; ++tries) {
    const auto& [from, to] = changes[random() % changes.size()];
    const std::size_t place = body.find(from, random() % body.size());
    if (place != std::string::npos) return body.replace(place, from.size(), to);
  }
  return "not (" + body + ")";
}

bool has_any_number_of_piles(const Claim& theorem) {
  const std::vector<Binder>& variables = theorem.binders.variables;
  return variables.size() == 2 && variables[1].type.is_list() && variables[1].operands[0].op == Op::variable;
}

/// Whether the reference finds the mutant false, or without a value, in a small case of the theorem.
bool is_known_false(Reference& reference, const Claim& theorem, const Claim& mutant, std::mt19937& random) {
  Derivation derivation(reference, theorem, {}, Finite::as_ranges, 0);
  const Term everything = sum_of(derivation.store(), derivation.part().statement.variables);
  for (int draw = 0; draw < 12; ++draw) {
    std::vector<Integer> small;
    for (std::size_t i = 0; i < everything->variables.size(); ++i) small.emplace_back(random() % 3);
    List values = value_in(fixed_list(derivation.part().values), everything, small)->list();
    if (has_any_number_of_piles(theorem)) {
      List piles = values[1].list();
      for (Value& pile : piles) pile = random() % 3;
      values[1] = piles;
    }
    if (!is_case_of(reference, mutant, values)) continue;
    values.resize(mutant.slots);
    const Reference::Result& result = reference.evaluate(mutant.body, values, work_of_a_case);
    if (result.value == Value(false) || result.work >= work_of_a_case) return result.value.has_value();
  }
  return false;
}

std::string mutants_of(const Claim& theorem, std::mt19937& random) {
  const Binder& first = theorem.binders.variables[0];
  const std::string size = first.type.is_list() ? first.name + "[0]" : first.name;
  const auto true_up_to = [&](const std::string& name, const std::string& limit) {
    return with_body(theorem, theorem.name + name,
                     [&](const std::string& body) { return "(" + body + ") iff " + limit; });
  };
  std::string text = true_up_to("_far", size + " <= 10^30");
  // Wrong only beyond 100 piles, or only where one of them is past 2^64.
  if (has_any_number_of_piles(theorem)) {
    const std::string piles = theorem.binders.variables[1].name;
    const auto formula_up_to = [&](const std::string& name, const std::string& is_beyond) {
      return with_body(theorem, theorem.name + name, [&](const std::string& body) {
        return std::string(body).insert(body.rfind("== ") + 3, "(if " + is_beyond + " then 1 else 0) + ");
      });
    };
    text += formula_up_to("_many", size + " > 100") + formula_up_to("_high", "any(h > 2^64 for h in " + piles + ")");
  }
  for (std::size_t i = 0; i < candidates_per_theorem; ++i) {
    text += with_body(theorem, theorem.name + "_" + std::to_string(i),
                      [&](const std::string& body) { return with_one_token_changed(body, random); });
  }
  return text;
}

/// A file of claims/, with the mutants of its theorems.
class MutatedTheorems : public ::testing::TestWithParam<const char*> {
 protected:
  MutatedTheorems() : program_(with_mutants()), reference_(*program_, testing::prover_options().reference) {}

  std::shared_ptr<const Program> with_mutants() {
    const std::string path = std::string("claims/") + GetParam() + ".assay";
    std::string text = read_file(path, 1 << 20);
    const std::shared_ptr<const Program> original = load_file(path);
    for (const Claim* claim : original->claims) {
      // The library states its theorems as plain claims, so that they pass without a prover.
      if (claim->kind != ClaimKind::theorem && !path.starts_with("claims/library/")) continue;
      theorems_.insert(claim->name);
      text += mutants_of(*claim, random_);
    }
    return load_text(text, path);
  }

  /// Those that are false by construction, and at most `most` that the reference refutes.
  std::vector<const Claim*> false_mutants(const Claim& theorem, std::size_t most) {
    const auto named = [&](const std::string& suffix) {
      return *std::ranges::find(program_->claims, theorem.name + "_" + suffix, &Claim::name);
    };
    std::vector<const Claim*> mutants = {named("far")};
    if (has_any_number_of_piles(theorem)) mutants.insert(mutants.end(), {named("many"), named("high")});
    for (std::size_t i = 0; i < candidates_per_theorem && most > 0; ++i) {
      const Claim* mutant = named(std::to_string(i));
      if (std::ranges::count(texts_, body_of(*mutant)) > 0 || !is_known_false(reference_, theorem, *mutant, random_))
        continue;
      texts_.push_back(body_of(*mutant));
      mutants.push_back(mutant);
      --most;
    }
    return mutants;
  }

  static std::string body_of(const Claim& claim) { return std::string(claim.body.span.text()); }

  std::mt19937 random_{1};
  std::set<std::string> theorems_;
  std::shared_ptr<const Program> program_;
  Reference reference_;
  /// The bodies of the mutants that the reference has refuted.
  std::vector<std::string> texts_;
};

TEST_P(MutatedTheorems, AreNeverProved) {
  Prover prover(program_, testing::prover_options());
  const auto names_a_case = [](const Hint& hint) { return hint.method.starts_with(instance_hint); };
  for (const Claim* theorem : program_->claims) {
    if (theorem->kind != ClaimKind::theorem || std::ranges::any_of(theorem->hints, names_a_case)) continue;
    for (const Claim* mutant : false_mutants(*theorem, 1))
      EXPECT_FALSE(prover.prove(*mutant).proved) << mutant->span.text();
  }
  EXPECT_FALSE(texts_.empty());
}

// Not long/slow_nim_4_3 or long/slow_nim_spare_pile: under their `by effort 30` this test takes many minutes.
INSTANTIATE_TEST_SUITE_P(Shipped, MutatedTheorems,
                         ::testing::Values("tokens", "slow_nim", "pennies", "proofs/classics", "proofs/pennies",
                                           "proofs/slow_nim", "slow_nim_misere", "long/slow_nim_6_2"));

/// A search that must fail is slow. The plan that proves a theorem is the likeliest to prove its mutants, and is quick
/// enough to try on every one.
class PlansOnMutatedTheorems : public MutatedTheorems {
 protected:
  const Proof& plan_for(const Claim& claim) {
    if (const auto known = plans_.find(&claim); known != plans_.end()) return known->second;
    Discharger discharger({&solver_}, effort_limits_for(claim, true), &automata_);
    return plans_[&claim] = search_for_proof(reference_, discharger, claim, lemmas_for(claim), true).proof.value();
  }

  Lemmas lemmas_for(const Claim& claim) {
    Lemmas lemmas;
    lemmas.reserve(claim.lemmas.size());
    for (const Claim* lemma : claim.lemmas) lemmas.push_back(&plan_for(*lemma));
    return lemmas;
  }

  bool follows(const Claim& mutant, Proof plan) {
    plan.claim = &mutant;
    try {
      return Discharger({&solver_}, {300'000, 1'000'000, 16}, &automata_)
          .check(reference_, plan, lemmas_for(mutant))
          .has_value();
    } catch (const Inexpressible&) {
      return false;
    }
  }

  SmtSolver solver_{{}};
  AutomataDecider automata_{{}};
  std::map<const Claim*, Proof> plans_;
};

TEST_P(PlansOnMutatedTheorems, NeverClose) {
  for (const Claim* theorem : program_->claims) {
    if (!theorems_.contains(theorem->name)) continue;
    for (const Claim* mutant : false_mutants(*theorem, candidates_per_theorem))
      EXPECT_FALSE(follows(*mutant, plan_for(*theorem))) << mutant->span.text();
  }
  EXPECT_FALSE(texts_.empty());
}

INSTANTIATE_TEST_SUITE_P(Shipped, PlansOnMutatedTheorems,
                         ::testing::Values("pennies", "pennies_details", "proofs/penny_seats", "proofs/piles",
                                           "proofs/periods", "proofs/outcomes", "proofs/digits", "proofs/euclid",
                                           "library/josephus", "library/fibonacci_nim", "long/t_wythoff"));

}  // namespace
}  // namespace assay::proof
