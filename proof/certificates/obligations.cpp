#include <assay/core/text.hpp>
#include <assay/proof/certificates/obligations.hpp>
#include <assay/proof/kernel/methods/method.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace assay::proof {
namespace {

constexpr std::size_t most_cases_of_a_goal = 100'000;
constexpr std::size_t longest_file_name = 80;

std::string comment(const std::string& text) {
  std::string line = printable(text);
  std::ranges::replace(line, '\n', ' ');
  return "; " + line + "\n";
}

struct Walk {
  Reference& reference;
  const std::function<void(const Obligation&)>& visit;
  Lemmas proved;
  std::size_t count = 0;

  Lemmas lemmas_of(const Claim& claim) const {
    Lemmas lemmas;
    for (const Claim* lemma : claim.lemmas) {
      const auto found = std::ranges::find(proved, lemma, &Proof::claim);
      if (found == proved.end()) throw Inexpressible("a proof before that of its lemma");
      lemmas.push_back(*found);
    }
    return lemmas;
  }

  void through(const Proof& proof) {
    if (!proof.by_exhaustion()) {
      Translator translator(reference);
      if (count_parts(translator, *proof.claim, proof.finite) != proof.parts.size())
        throw Inexpressible("a plan that leaves out a part of the claim");
    }
    for (std::size_t part = 0; part < proof.parts.size(); ++part) {
      Derivation derivation(reference, *proof.claim, lemmas_of(*proof.claim), proof.finite, part);
      bool concluded = false;
      for (const Step& step : proof.parts[part]) {
        const Derived derived = derivation.take(step);
        for (std::size_t i = 0; i < derived.goals.size(); ++i)
          through(*proof.claim, step, derived.goals[i], named_by_step(step.splits, i));
        concluded = !derived.fact;
      }
      if (!concluded) throw Inexpressible("a plan that stops short of the claim");
    }
    proved.push_back(&proof);
  }

  void through(const Claim& claim, const Step& step, const Goal& goal, Split split) {
    const std::size_t cases = count_cases(goal.formula, split);
    if (cases > most_cases_of_a_goal) throw Inexpressible("a split into so many cases");
    const Labels labels = goal.labels();
    for (std::size_t index = 0; index < cases; ++index) {
      const SplitCase question(goal.formula, split, index, labels);
      std::string text = comment(fmt::format("{}, {}: {}.", claim.name, step.method, goal.title));
      if (goal.uses_measure) text += comment("Measure: " + joined(step.measure, ", "));
      if (cases > 1) text += comment(fmt::format("Case {} of {}.", index + 1, cases));
      for (const std::string& line : question.script().legend) text += comment("  " + line);
      text += comment("The script asks where this fails; unsat closes the obligation.") + question.script().text();
      visit({fmt::format("{:04}-{}-{}.smt2", ++count, file_name_for(claim.name), step.method), text, question});
    }
  }
};

}  // namespace

void for_each_obligation(Reference& reference, const std::vector<Proof>& proofs,
                         const std::function<void(const Obligation&)>& visit) {
  Walk walk{reference, visit};
  for (const Proof& proof : proofs) walk.through(proof);
}

std::string file_name_for(std::string_view name) {
  std::string plain;
  for (const char letter : name) {
    const bool stays = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                       (letter >= '0' && letter <= '9') || letter == '-' || (letter == '.' && !plain.empty());
    plain += stays ? letter : '_';
  }
  return plain.substr(0, longest_file_name);
}

}  // namespace assay::proof
