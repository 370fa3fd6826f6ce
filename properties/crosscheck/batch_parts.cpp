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
    SweptDomain{"a in integers, b in integers", "", 18},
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
  };
}

}  // namespace assay::crosschecks
