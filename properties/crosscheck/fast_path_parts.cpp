// The other parts would pass if a fast path never ran. Here the model must also be as cheap, or reach as far,
// as only that path can.
#include <assay/model/model.hpp>
#include <assay/properties/crosscheck/expression_grammars.hpp>
#include <assay/properties/crosscheck/systems/registry.hpp>
#include <assay/properties/crosscheck/tuning.hpp>

#include <algorithm>

namespace assay::crosschecks {
namespace {

/// Each term is weighted by its place, so that values which change places show.
std::vector<Probe> totals_over_pairs(const std::vector<std::string>& terms) {
  std::vector<Probe> probes;
  probes.reserve(terms.size());
  for (const std::string& term : terms) {
    probes.push_back({"sum((" + term + ") * (a + 2 * b) for a in 1..most, b in 1..most)"});
  }
  return probes;
}

std::vector<Probe> arithmetic_totals() {
  return totals_over_pairs({
      "a * b - (a - 40) // 7 + (b - 40) % 5 + a // b + (a - 40) % b + -a",
      "(a - b)^3 + 4 * a / 2",
      "(a xor b) + bit_and(a, b) + bit_or(a, 2 * b) + popcount(a) + bit_length(b)",
      "abs(a - b) + min(a, b, 30) + max(a, 2 * b) + isqrt(a * b)",
      "gcd(a - 9, b) + binomial(a, 3)",
      "lcm(a, 9 - b)",
      "valuation(a * b, 2) + 2^(b % 9)",
      "if a < b and not a == 7 or (a >= 50 implies b != 3) then a else if (a > 9 iff b <= 20) then b else 1",
      "if 3 <= a < b or a in [b, 5] or b not in 4..a then 2 else 1",
      "let c = a + b; nearest(c, a % 2 == 0) + twice(a, b) + descend(3, c)",
      "sorted([a, b, 30])[1] + reversed([a] ++ [b, 4])[a % 3] + first([a, b]) + last([a, b]) + len([a, b])",
      "sum(replace([a, 1, b], b % 3, 7)[1..2]) + product([a, 2]) + min([a, b]) + max([a, b])",
      "nim_sum([a, b, 5]) + mex([a % 3, b % 2, 1]) + index_of([a % 2, 1, 0], b % 2)",
      "sum(i * j * a for i in 1..3, j in i..3 where j != b) + count(i < a for i in [b, 9])",
      "if any(i == a for i in [b, 9]) or all(i < a for i in [b, 9]) or [a, 3] == [b, 3] then 2 else 1",
      "sum(s[0] + 7 * last(s) for s in subsets([a, 3, b, 5], 2))",
      "a * 2^20 * b",
  });
}

std::vector<std::string> terms_of_all_systems(std::vector<std::string> SystemParts::*kind) {
  std::vector<std::string> terms;
  for (const SystemSignature& signature : system_signatures())
    std::ranges::copy(parts_of(signature.system).*kind, std::back_inserter(terms));
  return terms;
}

/// A list that is built first is not summed in batches.
std::vector<Probe> totals_by_both_paths() {
  std::vector<Probe> probes;
  for (const std::string& term : terms_of_all_systems(&SystemParts::word_edge_terms)) {
    const std::string terms = "(" + term + ") % 1009 * (n - s) for n in s..s + 4200";
    probes.push_back({"sum(" + terms + ")", "sum([] ++ [" + terms + "])"});
  }
  return probes;
}

constexpr const char* dense_games =
    "game heap(n) { move for t in [1, 3, 4] -> heap(n - t) } "
    "game squares(n) { move for t in 1..isqrt(n) -> squares(n - t * t) } "
    "game kayles(n) { move for t in 1..2, l in 0..n - t -> kayles(l) + kayles(n - t - l) } "
    "game queen(a, b) { move for t in 1..a -> queen(a - t, b)  move for t in 1..b -> queen(a, b - t) "
    "  move for t in 1..min(a, b) -> queen(a - t, b - t) } "
    "game stairs(a, b) { move for t in 1..a -> stairs(a - t, b)  move for t in 1..b -> stairs(a + t, b - t) } "
    "game guarded(a, b) { move when (a + b) % 3 != 0 -> guarded(a - 1, b)  move when a < b -> guarded(a, b - 2) "
    "  move -> if a % 2 == 0 then guarded(a - 1, b - 1) else guarded(a // 2, b) } "
    "game slow(x) { move for s in subsets(0..3, 2) -> slow(sorted(x[i] - (if i in s then 1 else 0) for i in 0..3)) } ";

std::vector<Probe> game_totals() {
  std::vector<Probe> probes;
  for (const auto& [term, binders] : {std::pair{"heap(n)", "n in 0..12000"},
                                      {"squares(n)", "n in 0..2000"},
                                      {"queen(n, b)", "n in 0..30, b in 0..30"},
                                      {"stairs(n, b)", "n in 0..30, b in 0..30"},
                                      {"guarded(n, b)", "n in 0..60, b in 0..60"},
                                      {"slow(x)", "x in multisets(4, 0..14), n in [x[1]]"}}) {
    for (const std::string& value : {term + std::string(".grundy"), "misere(" + std::string(term) + ").remoteness"}) {
      probes.push_back({"sum(" + value + " * (n + 1) for " + binders + ")"});
    }
  }
  for (const char* total : {"sum(kayles(n).grundy for n in 0..150)", "count(heap(n).losing for n in 0..3000)",
                            "sum(queen(n, b).remoteness for n in 0..20, b in 0..30)",
                            "count(misere(stairs(n, b)).winning for b in 0..20, n in 0..20)"}) {
    probes.push_back({total});
  }
  return probes;
}

}  // namespace

std::vector<CrosscheckPart> fast_path_parts() {
  const auto in_batches = [](const std::vector<Probe>& probes) {
    return ProbeSet{.binders = "most in [70]",
                    .probes = probes,
                    .definitions = grammar_definitions,
                    .routes = {Route::table},
                    .fast_work = tuning::work_of_a_batched_total};
  };
  return {
      {"batches", "batched_arithmetic", "Every operation that has a batch form runs in it",
       in_batches(arithmetic_totals())},
      {"batches", "batched_systems", "So does every such attribute",
       in_batches(totals_over_pairs(terms_of_all_systems(&SystemParts::batched_terms)))},
      {"rules",
       "dense_games",
       "Games of the usual kinds get machine code, if there is LLVM",
       {.binders = "once in [0]",
        .probes = game_totals(),
        .definitions = dense_games,
        .fast_work = llvm_version() ? std::optional(tuning::work_of_a_compiled_total) : std::nullopt,
        .is_compiled = true}},
      {"rules",
       "long_cycles",
       "Single steps find a process's cycle within a few laps",
       {.binders = "m in 1..40, n in [0, 7]",
        .probes = probes_of("lap(n + m, m)", {".preperiod", ".period", ".after(100).n", ".m"}),
        .definitions = "process lap(n, m) { step when n >= m -> lap(n - 1, m)  step -> lap((n + 1) % m, m) }",
        .fast_work = tuning::work_of_a_few_laps}},
      {"batches",
       "word_edges",
       "Batches and single cases agree where the systems leave machine words",
       {.binders = "e in [15, 16, 31, 32, 47, 48, 49, 54, 55, 56, 57, 58, 60, 61, 62], s in [2^e - 2100]",
        .probes = totals_by_both_paths(),
        .routes = {Route::formula},
        .model_alone = true}},
  };
}

}  // namespace assay::crosschecks
