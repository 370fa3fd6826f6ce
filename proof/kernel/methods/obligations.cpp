#include <assay/proof/kernel/methods/obligations.hpp>

#include <algorithm>

namespace assay::proof {
namespace {

Lemmas lemmas_of(const Claim& claim, const Lemmas& proved) {
  Lemmas lemmas;
  for (const Claim* lemma : claim.lemmas) {
    const auto found = std::ranges::find(proved, lemma, &Proof::claim);
    if (found == proved.end()) throw Inexpressible("a proof before that of its lemma");
    lemmas.push_back(*found);
  }
  return lemmas;
}

}  // namespace

void for_each_goal(Reference& reference, const Proof& proof, const Lemmas& proved,
                   const std::function<void(const PlannedGoal&)>& visit) {
  if (proof.by_exhaustion()) return;
  Translator translator(reference);
  if (count_parts(translator, *proof.claim, proof.finite) != proof.parts.size())
    throw Inexpressible("a plan that leaves out a part of the claim");
  for (std::size_t part = 0; part < proof.parts.size(); ++part) {
    SimplifierLog log;
    Derivation derivation(reference, *proof.claim, lemmas_of(*proof.claim, proved), proof.finite, part, &log);
    const std::size_t steps_of_statement = log.size();
    bool concluded = false;
    for (const Step& step : proof.parts[part]) {
      log.resize(steps_of_statement);
      const Derived derived = derivation.take(step);
      for (std::size_t i = 0; i < derived.goals.size(); ++i)
        visit({step, derived.goals[i], named_by_step(step.splits, i), log});
      concluded = !derived.fact;
    }
    if (!concluded) throw Inexpressible("a plan that stops short of the claim");
  }
}

}  // namespace assay::proof
