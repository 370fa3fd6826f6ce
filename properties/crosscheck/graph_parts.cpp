// Loopy games and puzzles: every small graph, and random rules whose spaces are finite, infinite or broken in places.
#include <assay/properties/crosscheck/expression_grammars.hpp>
#include <assay/properties/crosscheck/generated_rules.hpp>
#include <assay/properties/crosscheck/tuning.hpp>

#include <array>

namespace assay::crosschecks {
namespace {

/// Each of these is the body of a `loopy game` as well as that of a `puzzle`.
constexpr std::array graph_shapes = {
    RulesShape{"g(n) { <goal> <ring_move> <ring_move> <heap_move> }", "n in 0..<6..16>", "g(n)"},
    RulesShape{"g(n) { <goal> <ring_move> <falling_move> <falling_move> }", "n in [<10..40>, 3, 0, 41]", "g(n)"},
    RulesShape{"g(n) { <goal> <falling_move> <falling_move> }", "n in [<10..40>, 7, 41]", "g(n)"},
    RulesShape{"g(n) { <goal> <rising_move> <falling_move> }", "n in [0, 1, 2, <3..6>, <7..20>]", "g(n)"},
    RulesShape{"g(n) { <goal> <ring_move> <falling_move> <broken_move> }", "n in 0..9", "g(n)"},
    RulesShape{"g(a, b) { <pair_goal> <pouring_move> <pouring_move> <pouring_move> }", "a in 0..2, b in [0, <1..4>]",
               "g(a, b)"},
    RulesShape{"g(x) { <list_goal> <shuffling_move> <shuffling_move> }",
               "x in [[], [1, 0], [2, 0, 1], [<0..2>, 2, 0, <0..1>]]", "g(x)"},
    RulesShape{"g(s, on) { <text_goal> <rewriting_move> <rewriting_move> }",
               R"(s in ["", "xo", "oxxo", "xoxox"], on in [false, true])", "g(s, on)"},
    RulesShape{"g(x) { <nested_goal> <stacking_move> <stacking_move> }",
               "x in [[[], []], [[1, 0], [2]], [[0], [], [1, 1]]]", "g(x)"},
    // Parameters that outgrow whatever width they were packed in.
    RulesShape{"g(n, far) { <goal> move when n > 0 -> g(n - 1, far * 2^<1..33> + <0..1>)  move when n % 2 == 1 -> g(n, "
               "far // 2^40) }",
               "n in 0..4, far in [1, 2^62]", "g(n, far)"},
};

const Grammar& graph_grammar() {
  static const Grammar grammar = extended(
      rules_grammar(),
      {{"ring_move",
        {"move when n % <2..5> != 0 -> g((<2..5> * n + <0..3>) % <5..23>)",
         "move when n > <0..4> -> g(n * n % <7..30>)", "move when n % <3..7> == 1 -> g(n)",
         "move when n == <1..9> -> g(n + <1..4>)",
         "move for t in <amounts> when n % 4 == <1..3> -> g((n + t) % <6..20>)"}},
       {"falling_move",
        {"move for t in <amounts> when n >= t -> g(n - t)", "move when n > 0 -> g(n // <2..3>)",
         "move when n > 0 -> g(n - isqrt(n)^2)", "move when n > <0..3> and n % <2..4> != 0 -> g(n - 1)"}},
       {"rising_move",
        {"move when n > 0 -> g(n + isqrt(n)^2)", "move when n % 2 == 1 -> g(3 * n + 1)",
         "move when n > <0..3> -> g(2 * n)", "move when n % 3 != 0 -> g(n + <1..3>)"}},
       {"broken_move",
        {"move when 0 // (n - <0..9>) == 1 -> g(0)", "move when n > <2..8> -> g([1, 2, 3][n % 4])",
         "move when n == <1..9> -> <elsewhere>"}},
       {"pouring_move",
        {"move when a > 0 -> g(a - 1, b + 1)", "move when b > 0 -> g(a + 1, b - 1)", "move when a != b -> g(b, a)",
         "move when a > 0 -> g(0, b)", "move when b > 1 -> g(a + <0..1>, b - 2)",
         "move when a + b > 1 -> g(<1..4>, b % 3)", "move for t in 1..min(a, b) -> g(a - t, b - t)"}},
       {"shuffling_move",
        {"move for i in 1..len(x) - 1 when x[i - 1] > x[i] -> g(replace(replace(x, i, x[i - 1]), i - 1, x[i]))",
         "move when len(x) > 0 and x[0] > 0 -> g(rotated(x, x[0]))", "move when len(x) > <1..2> -> g(x[1..len(x) - 1])",
         "move for i in 0..len(x) - 1 when x[i] > <0..1> -> g(replace(x, i, x[i] - 1))",
         "move for i in 2..len(x) when x[0] != 1 -> g(reversed(x[0..i - 1]) ++ x[i..len(x) - 1])"}},
       {"rewriting_move",
        {R"(move for i in 0..len(s) - 2 when s[i..i + 1] == "xo" -> g(s[0..i - 1] ++ <rewritten> ++ s[i + 2..len(s) - 1], on))",
         R"(move when on and "x" in s -> g(rotated(s, 1), <lit>))",
         "move when len(s) > <1..3> -> g(reversed(s), not on)",
         "move when len(s) > 0 and <lit> -> g(s[1..len(s) - 1], <lit>)"}},
       {"rewritten", {"\"ox\"", "\"\"", "\"é\"", "\"oo\""}},
       {"lit", {"on", "not on", "s[0] == \"x\""}},
       {"stacking_move",
        {"move for i in 0..len(x) - 1, j in 0..len(x) - 1 when i <other> j and len(x[i]) > 0"
         " -> g(replace(replace(x, i, x[i][1..len(x[i]) - 1]), j, [x[i][0]] ++ x[j]))",
         "move for i in 0..len(x) - 1 when sum(x[i]) == <1..2> -> g(replace(x, i, []))"}},
       {"other", {"!=", "< ", ">"}}});
  return grammar;
}

ProbeSet graph_subject(const Grammar& grammar, const std::string& keyword, std::uint64_t seed, std::uint64_t index) {
  const RulesShape& shape = graph_shapes[index % graph_shapes.size()];
  const std::string rules = keyword + shape.rules;
  return subject_of(grammar, {rules.c_str(), shape.binders}, seed, index, tuning::work_of_a_generated_graph);
}

ProbeSet random_loopy_game(std::uint64_t seed, std::uint64_t index) {
  static const Grammar grammar = extended(
      graph_grammar(), {{"goal", {""}},
                        {"pair_goal", {""}},
                        {"list_goal", {""}},
                        {"text_goal", {""}},
                        {"nested_goal", {""}},
                        {"elsewhere", {"h(n)", "g(n // 2) + h(1)", "ring(0)", "g(1) + ring(1)", "misere(h(1))"}}});
  ProbeSet probe_set = graph_subject(grammar, "loopy game ", seed, index);
  probe_set.definitions += "  game ring(m) { move -> ring(1 - m) }";
  const std::string position = graph_shapes[index % graph_shapes.size()].instance;
  const std::array<const char*, 6> summands = {"nothing", "h(2)", "nothing", position.c_str(), "nothing", "star"};
  probe_set.probes = sum_probes(position, summands[index / graph_shapes.size() % summands.size()]);
  return probe_set;
}

ProbeSet random_puzzle(std::uint64_t seed, std::uint64_t index) {
  static const Grammar grammar = extended(
      graph_grammar(),
      {{"goal",
        {"", "goal when n == <0..9>", "goal when n % <3..7> == 2", "goal when n == 4  goal when 6 // (n - 1) == 1"}},
       {"pair_goal", {"goal when a == <0..3>", "goal when a + b == <0..3>"}},
       {"list_goal", {"goal when x == sorted(x)", "goal when x[0] == 1", "goal when sum(x) == <0..2>"}},
       {"text_goal", {"goal when \"x\" not in s", "goal when on and s == reversed(s)"}},
       {"nested_goal", {"goal when len(x[0]) == 3", "goal when last(x) == sorted(x[0])"}},
       {"heap_move", {"move when n > <-9..-1> -> g(n - <1..3>)", "move when n % 2 == 1 -> g(-n)"}},
       {"elsewhere", {"aside(-n)", "g(-n)"}}});
  ProbeSet probe_set = graph_subject(grammar, "puzzle ", seed, index);
  probe_set.definitions += "  puzzle aside(m) { goal when m == -2  move when m < 0 -> aside(m + 1) }";
  probe_set.probes = puzzle_probes(graph_shapes[index % graph_shapes.size()].instance);
  return probe_set;
}

/// Every state has the same steps, so the model searches a box. The space is infinite, and the goals are near.
ProbeSet random_lattice(std::uint64_t seed, std::uint64_t index) {
  static const Grammar grammar = {
      {"hop",
       {"move -> g(x + <0..3>, y - <0..2>, k)", "move -> g(x - <1..2>, y + <0..3>, k)", "move -> g(x + 1, y, k)"}},
      {"aim", {"x + y >= k", "abs(x) + 2 * abs(y) >= 3 * k", "(x - 2 * y) % 7 == 3 and x > k", "x == k"}}};
  const RulesShape shape = {"puzzle g(x, y, k) { goal when <aim>  <hop>  <hop>  move -> g(x + 1, y + <0..1>, k) }",
                            "x in [0, <-4..4>], k in [0, 2, <3..9>]"};
  ProbeSet probe_set = subject_of(grammar, shape, seed, index, tuning::work_of_a_generated_graph);
  probe_set.probes =
      probes_of("g(x, 1, k)", {".solvable", ".distance", ".solution", ".reaches(last(g(x, 1, k).solution))"});
  return probe_set;
}

/// Bit 3u + v of `edges` says whether there is an edge from u to v.
constexpr const char* small_graph_definitions =
    "def targets(edges, u) = [v for v in 0..2 where edges // 2^(3 * u + v) % 2 == 1] "
    "loopy game token(edges, u) { move for v in targets(edges, u) -> token(edges, v) } "
    "puzzle maze(edges, u) { goal when u == 2  move for v in targets(edges, u) -> maze(edges, v) }";

}  // namespace

std::vector<CrosscheckPart> graph_parts() {
  return {
      {"loopy",
       "small_loopy_games",
       "Every attribute of one token and of two on every graph with three vertices",
       {.binders = "edges in 0..511",
        .probes = game_probes("token(edges, 0)") + sum_probes("token(edges, 0)", "token(edges, 1)"),
        .definitions = small_graph_definitions}},
      {.system = "loopy",
       .name = "generated_loopy_games",
       .title = "Every attribute of random loopy games, in normal and misère play and in sums",
       .random_share = 300,
       .generator = random_loopy_game},
      {"puzzles",
       "small_puzzles",
       "Every attribute on every graph with three vertices",
       {.binders = "edges in 0..511",
        .probes = puzzle_probes("maze(edges, 0)"),
        .definitions = small_graph_definitions}},
      {.system = "puzzles",
       .name = "generated_puzzles",
       .title = "Every attribute of random puzzles",
       .random_share = 300,
       .generator = random_puzzle},
      {.system = "puzzles",
       .name = "generated_lattices",
       .title = "The shortest ways of random puzzles whose moves add fixed amounts",
       .random_share = 40,
       .generator = random_lattice},
  };
}

}  // namespace assay::crosschecks
