// The model's batch evaluator: sums, counts, tables and claims with so many cases that it runs them in rows.
#include <assay/properties/crosscheck/expression_grammars.hpp>
#include <assay/properties/crosscheck/parts.hpp>
#include <assay/properties/crosscheck/tuning.hpp>

#include <array>

namespace assay::crosschecks {
namespace {

/// Binders with a few thousand cases up to a size, and `let`s that give `a` and `b` where the binders do not.
struct SweptDomain {
  const char* binders;
  const char* lets;
  int bound;
};

constexpr std::array swept_domains = {
    SweptDomain{"a >= <-9..9>, b in [<0..9>]", "", 1500},
    SweptDomain{"a >= 0, b >= <-3..3>", "", 36},
    SweptDomain{"<0..2> <= a <order> b", "", 55},
    SweptDomain{"a >= 0, b in <0..2>..a - <0..3>", "", 55},
    SweptDomain{"a <= c <order> b where <BOOLEAN>", "", 22},
    SweptDomain{"a >= b >= c >= <0..1>", "", 20},
    SweptDomain{"x in multisets(3)", "let a = x[<0..1>]; let b = sum(x); ", 20},
    SweptDomain{"k in 2..3, x in lists(k)", "let a = x[0] + k; let b = last(x); ", 11},
    SweptDomain{"a in [<-9..9>, <near_edge>], b >= 0 where <BOOLEAN>", "", 900},
    SweptDomain{"a >= 0, b in 0..<2..6>", "", 500},
    SweptDomain{"a in <-9..9>..<2000..3000>", "let b = a % 37; ", 0},
};

const Grammar& batch_grammar() {
  static const Grammar grammar = extended(
      arithmetic_grammar(),
      {{"start", {"0", "0", "<-50..0>", "<near_edge>"}},
       {"order", {"<=", "< "}},
       {"shape", {"lists", "multisets"}},
       {"terms",
        {"for b in [<0..9>], a in s..s + <4100..4400>", "for s <= a <order> b <= s + 92",
         "for a in 0..<40..50>, b in s..s + 100 where <BOOLEAN>", "for b in s..s + 130, a in b - <30..33>..b",
         "for a in s..s + 1400, b in 0..2", "for b in 1..95, a in s..s + b"}},
       {"total",
        {"sum(<INTEGER> <terms>)", "sum(<INTEGER> <terms>)", "count(<BOOLEAN> <terms>)",
         "count(let a = x[0]; let b = last(x); <BOOLEAN> for x in lists(3, s..s + 16))",
         "sum(let a = x[1]; let b = sum(x); <INTEGER> for x in multisets(3, s..s + 29))",
         "sum(let a = x[0] - k; let b = max(x); <INTEGER> for k in 1..2, x in <shape>(k, s..s + 90))"}},
       {"rare", {"a == <5..20> and b == <5..20>", "a + b == <20..45> and a % 2 == 1", "a > <12..40> and <BOOLEAN>"}},
       {"swept",
        {"<INTEGER>", "<BOOLEAN>", "<BOOLEAN> or <BOOLEAN> or a < <0..30>", "not (<rare>)",
         "<INTEGER> != <INTEGER> or b < <0..40>"}},
       // Each formula is right, unless the slip spoils it.
       {"slip", {"false", "<rare>", "b == 11 and a == <0..11>", "a == <0..3> and b == <4..11>", "b == 0"}},
       {"off", {"(if <slip> then <1..2> else 0)"}},
       {"formula",
        {"slow_nim([a, c, d, b], 1).remoteness == a + b + c + d + <off>",
         "a - <off> == slow_nim([a, c, d, b], 4).remoteness", "slow_nim([a, c, d, b], 4).grundy == a % 2 + <off>",
         "misere(slow_nim([a, c, d, b], 4)).remoteness == a + 1 - <off>",
         "misere(slow_nim([b, c, d, a], 1)).grundy == (a + b + c + d + 1 + <off>) % 2",
         "slow_nim([a, c, d, b], 2).losing iff (remoteness_4_2(a, c, d, b) + <off>) % 2 == 0",
         "misere(slow_nim([a, c, d, b], 4)).winning iff (a % 2 == 0) != (<slip>)",
         "let g = slow_nim([a, c, d, b], 2); g.remoteness == remoteness_4_2(a, c, d, b) + <off>"}}});
  return grammar;
}

std::string batch_text(const std::string& text, std::uint64_t seed, std::uint64_t index, std::uint64_t item) {
  return generate(batch_grammar(), text, item == 0 ? 1 : 1 + static_cast<int>(index % 3), seed, 2 * index + item);
}

ProbeSet random_total(std::uint64_t seed, std::uint64_t index) {
  return {.binders = batch_text("s in [<start>]", seed, index, 0),
          .probes = {{batch_text("<total>", seed, index, 1)}},
          .definitions = grammar_definitions,
          .work = tuning::work_of_a_total};
}

ProbeSet random_sweep(std::uint64_t seed, std::uint64_t index) {
  const SweptDomain& domain = swept_domains[index % swept_domains.size()];
  return {.binders = batch_text(domain.binders, seed, index, 0),
          .probes = {{batch_text(domain.lets + std::string("<swept>"), seed, index, 1)}},
          .definitions = grammar_definitions,
          .swept_to = domain.bound};
}

ProbeSet random_formula(std::uint64_t seed, std::uint64_t index) {
  const bool as_list = index % 4 == 3;
  const std::string lets = as_list ? "let a = x[0]; let c = x[1]; let d = x[2]; let b = x[3]; " : "";
  return {.binders = as_list ? "x in multisets(4)" : "a <= c <= d <= b",
          .probes = {{batch_text(lets + "<formula>", seed, index, 1)}},
          .definitions = std::string(grammar_definitions) + closed_form_definition,
          .routes = {Route::table},
          .swept_to = 11,
          .has_recurrence = true};
}

}  // namespace

std::vector<CrosscheckPart> batch_parts() {
  return {
      {.system = "batches",
       .name = "totals",
       .title = "Random sums and counts",
       .random_share = 500,
       .generator = random_total},
      {.system = "batches",
       .name = "sweeps",
       .title = "Random claims and tables",
       .random_share = 500,
       .generator = random_sweep},
      {.system = "batches",
       .name = "recurrences",
       .title = "Formulas for slow NIM, right and wrong, by the table and by the recurrence",
       .random_share = 40,
       .generator = random_formula},
  };
}

}  // namespace assay::crosschecks
