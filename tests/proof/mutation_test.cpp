// Mutants of the shipped theorems that are known to be false: the prover, on its own, must prove none.
#include <assay/core/files.hpp>
#include <assay/proof/kernel/methods/derivation.hpp>
#include <assay/proof/kernel/methods/exhaustion.hpp>
#include <assay/proof/search/models.hpp>
#include <assay/tests/proof/proving.hpp>

#include <algorithm>
#include <random>

namespace assay::proof {
namespace {

constexpr std::size_t candidates_per_theorem = 12;

/// A theorem as a claim of another name, with its body changed.
std::string with_body(const Claim& theorem, const std::string& name,
                      const std::function<std::string(std::string)>& change) {
  const std::string text(theorem.span.text());
  const std::size_t after_name = std::string_view("theorem ").size() + theorem.name.size();
  const std::size_t begin = text.rfind("holds ") + std::string_view("holds ").size();
  const std::size_t end = std::min({text.find(" using ", begin), text.find(" by ", begin), text.size()});
  return "\nclaim " + name + text.substr(after_name, begin - after_name) + change(text.substr(begin, end - begin)) +
         text.substr(end);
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

/// Whether the reference finds the mutant false, or without a value, in a small case of the theorem.
bool is_known_false(Reference& reference, const Claim& theorem, const Claim& mutant, std::mt19937& random) {
  Derivation derivation(reference, theorem, {}, Finite::as_ranges, 0);
  const Term everything = sum_of(derivation.store(), derivation.part().statement.variables);
  for (int draw = 0; draw < 12; ++draw) {
    std::vector<Integer> small;
    for (std::size_t i = 0; i < everything->variables.size(); ++i) small.emplace_back(random() % 3);
    List values = value_in(fixed_list(derivation.part().values), everything, small)->list();
    if (!is_case_of(reference, mutant, values)) continue;
    values.resize(mutant.slots);
    if (reference.evaluate(mutant.body, values, 3'000'000).value == Value(false)) return true;
  }
  return false;
}

std::string mutants_of(const Claim& theorem, std::mt19937& random) {
  const Binder& first = theorem.binders.variables[0];
  const std::string size = first.type.is_list() ? first.name + "[0]" : first.name;
  std::string text = with_body(theorem, theorem.name + "_far",
                               [&](const std::string& body) { return "(" + body + ") iff " + size + " <= 10^30"; });
  for (std::size_t i = 0; i < candidates_per_theorem; ++i) {
    text += with_body(theorem, theorem.name + "_" + std::to_string(i),
                      [&](const std::string& body) { return with_one_token_changed(body, random); });
  }
  return text;
}

class MutatedTheorems : public ::testing::TestWithParam<const char*> {};

TEST_P(MutatedTheorems, AreNeverProved) {
  std::mt19937 random(1);
  const std::string path = std::string("claims/") + GetParam() + ".assay";
  std::string text = read_file(path, 1 << 20);
  const std::shared_ptr<const Program> original = load_file(path);
  for (const Claim* claim : original->claims) {
    if (claim->kind == ClaimKind::theorem) text += mutants_of(*claim, random);
  }
  const std::shared_ptr<const Program> program = load_text(text, path);
  const auto named = [&](const std::string& name) { return *std::ranges::find(program->claims, name, &Claim::name); };
  Reference reference(*program, testing::prover_options().reference);
  Prover prover(program, testing::prover_options());
  std::size_t refuted = 0;
  for (const Claim* theorem : program->claims) {
    if (theorem->kind != ClaimKind::theorem) continue;
    EXPECT_FALSE(prover.prove(*named(theorem->name + "_far")).proved) << theorem->name;
    for (std::size_t i = 0; i < candidates_per_theorem; ++i) {
      const Claim& mutant = *named(theorem->name + "_" + std::to_string(i));
      if (!is_known_false(reference, *theorem, mutant, random)) continue;
      EXPECT_FALSE(prover.prove(mutant).proved) << mutant.span.text();
      ++refuted;
      break;
    }
  }
  EXPECT_GT(refuted, 0U);
}

// Not long/slow_nim_4_3: under its `by effort 30` this test takes many minutes.
INSTANTIATE_TEST_SUITE_P(Shipped, MutatedTheorems,
                         ::testing::Values("tokens", "slow_nim", "pennies", "proofs/classics", "proofs/pennies",
                                           "proofs/slow_nim", "slow_nim_misere", "long/slow_nim_6_2"));

}  // namespace
}  // namespace assay::proof
