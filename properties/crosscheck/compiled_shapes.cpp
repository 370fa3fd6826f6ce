// Each shape of rules that machine code has a method for, at a size where the method is used. Code that fails leaves
// its case to the exact path, whose right answer would hide the fault, so here no case may be left.
#include <assay/model/model.hpp>
#include <assay/properties/crosscheck/parts.hpp>

namespace assay::crosschecks {
namespace {

constexpr const char* partisan_rules = R"assay(
def code(letter) = index_of("PLRN", letter)
game heap(n) { move for t in 1..2 -> heap(n - t) }
game halves(n) { move for l in 1..n - 1 -> halves(l) + halves(n - l) }
game rivals(n) { left move for t in [1, 4] -> rivals(n - t)  right move for t in [2, 3, 9] -> rivals(n - t)
  move when n % 11 == 0 -> rivals(n - 6) }
game rook(a, b) { left move for t in 1..a when b % 3 != 1 -> rook(a - t, b)
  right move for t in 1..b -> rook(a, b - t)  move -> rook(a - 1, b - 2) }
game long(n, k) { left move for t in k..n // 2 -> long(n - t, k)  right move for t in 0..n - 9 -> long(t, k % 3 + 1) }
game mixed(n) { left move when n % 3 > 0 -> mixed(n - 1)  right move when n % 4 == 1 -> heap(n)
  right move when n % 4 == 2 -> mixed(n - 2)  left move when n == 9 -> halves(4) }
game cake(a, b) { left move for i in 1..a - 1 -> cake(i, b) + cake(a - i, b)
  right move for j in 1..b - 2 -> cake(a, j) + cake(a, b - 1 - j)  move when a == 3 -> heap(b - 2) + cake(1, b - 3) }
def hopped(s, i, j) = hops(replace(replace(s, j, s[i]), i, "_"))
game hops(s) { left move for i in 0..len(s) - 2 when s[i] == "x" and s[i + 1] == "o" -> hopped(s, i, i + 1)
  right move for i in 1..len(s) - 1 when s[i] == "o" and s[i - 1] == "x" -> hopped(s, i, i - 1) }
def pieces(cells) = sum(tiles(piece) for piece in regions(cells))
game tiles(cells) { left move for c in cells when [c[0] + 1, c[1]] in cells -> pieces(without(cells, [c, [c[0] + 1, c[1]]]))
  right move for c in cells when [c[0], c[1] + 1] in cells -> pieces(without(cells, [c, [c[0], c[1] + 1]])) }
)assay";

constexpr const char* searched_rules = R"assay(
game heap(n) { move for t in 1..2 -> heap(n - t) }
loopy game clock(n, x) { move for t in [2, 3] when n % 5 != 0 -> clock((t * n + 1) % 17, rotated(x, 1))
  move when n == 7 -> heap(x[0])  move -> clock(n - 12, x)  move when n == 3 -> heap(2) + heap(x[0] - 1) + heap(1) }
game kayles(n) { move for t in 1..2, l in 0..n - t -> sum(kayles(m) for m in [l, n - t - l] where m > 0) }
game rivals(n) { left move -> rivals(n - 1) + rivals(n - 4)  right move for t in 2..3 -> rivals(n - t) }
puzzle jugs(a, b) { goal when a == 4 * b + 3  move -> jugs((2 * a + b) % 37, b)  move when a != b -> jugs(b, a % 11) }
puzzle towers(x, n) { goal when len(x[0]) == 0 and n < 0
  move for i in 0..1 when len(x[i]) > 0 -> towers(replace(replace(x, i, x[i][1..len(x[i]) - 1]), 1 - i, x[1 - i] ++ [x[i][0]]), -n) }
)assay";

constexpr const char* remembered_rules = R"assay(
def modulus = 10^9 + 7
def ways(n, k) = if n == 0 then 1 else if n < 0 or k == 0 then 0 else (ways(n, k - 1) + 1009 * ways(n - k, k)) % modulus
def signed(n) = if n > 1 then (if n % 7 == 0 then signed(n - 3) else (signed(n - 1) + signed(n // 2)) % 1000) else -n
def far(n) = if n < -20 then 2^40 else far(n - 1) - far(n - 4) // 3
def reaches(a, b) = a == b or a > 0 and (reaches(a // 2, b) != reaches(a - 3, b + 1))
def is_square(t) = isqrt(t)^2 == t
def from(low, n) = sum(t for t in low..n where is_square(abs(t)) and t != n - 2)
game primes(n) { move for p in 2..n when is_prime(p) and p != n - 1 -> primes(n - p) }
game powers(n, x) { move for i in 0..len(x) - 1, t in 1..n when popcount(t) == 1 -> powers(n - t, [n % 2] ++ x[0..i - 1]) }
game takes(n) { move for t in 1..n // 3 when t % 7 != 2 -> takes(n - (t * t // 40 + 1))
  move for t in 2..100 + n % 9 -> takes(n - (3 * t * t // 100 + 1))  move for t in 0..n when t % 50 < 2 -> takes(n - (t + 9))
  move for l in 1..n - 1 when n % 10 == 0 -> takes(l) + takes(n - l) }
game uneven(n) { move for t in 1..n -> uneven(n - (2 * t + 40 * (t // 150) * (t % 2)))  move for t in 1..99 -> uneven(n - 2 * t^2) }
game octal(n) { move when n == 1 -> octal(0)  move when n > 2 -> octal(n - 2)
  move for l in 1..(n - 2) // 2 -> octal(l) + octal(n - 2 - l) }
game unequal(n) { move for l in 1..(n - 1) // 2 -> unequal(l) + unequal(n - l) }
game rows(a, b) { move for t in 1..a -> rows(a - t, b)  move for t in 0..b - 1 -> rows(min(a, 2 * t), t) }
game nim(x) { move for i in 0..len(x) - 1, t in 1..x[i] -> nim(sorted(replace(x, i, x[i] - t))) }
game sparse(n) { move for p in [3, 5, 1009] when n % p == 0 and n > 0 -> sparse(n / p) }
process hail(n) { stop when n <= 1  step when n % 2 == 0 -> hail(n / 2)  step -> hail(3 * n - 1) }
process deal(x) { stop when x == 1..len(x)  step -> deal(sorted([p - 1 for p in x where p > 1] ++ [len(x)])) }
)assay";

/// A number that depends on each list of a list of lists of numbers, and on the places.
std::string weighed(const std::string& lists) {
  return "let p = " + lists +
         "; sum((i + 2)^2 * (j + 3) * (p[i][j] + 9) for i in 0..len(p) - 1, j in 0..len(p[i]) - 1)";
}

std::vector<Probe> board_probes() {
  const std::string cells = "[[c[0] - 1, c[1] - 2] for c in reversed(s) ++ s[0..len(s) // 3 - 1]]";
  const std::string edges = "[[a, b] for a in -3..6, b in [a * a % 7 - 1]]";
  return {{"sum(" + weighed("[[7 * c[0] + c[1] for c in r] for r in regions(s)]") + " for s in subsets(grid(3, 3)))"},
          {"sum(" + weighed("[[7 * c[0] + c[1] for c in r] for r in regions(" + cells + ")]") +
           " for s in subsets(grid(2, 4)))"},
          {"sum(" + weighed("components(reversed(s) ++ s[0..len(s) // 3 - 1], " + edges + ")") +
           " for s in subsets(-2..5))"},
          {"sum(" + weighed("grid(r, c)") + " for r in 0..5, c in 0..6)"}};
}

CrosscheckPart shape_part(const char* name, const char* title, const char* rules, std::vector<Probe> probes) {
  return {"compiled",
          name,
          title,
          {.binders = "once in [0]",
           .probes = std::move(probes),
           .definitions = rules,
           .is_compiled = true,
           .stays_compiled = true}};
}

}  // namespace

std::vector<CrosscheckPart> compiled_shape_parts() {
  if (!llvm_version()) return {};
  return {
      shape_part("compiled_boards", "The functions of boards and graphs in machine code", "", board_probes()),
      shape_part("compiled_outcomes", "Who wins partisan games, in machine code", partisan_rules,
                 probes_of("", {"sum(code(rivals(n).outcome) * (n + 1) for n in 0..300)",
                                "sum(code(misere(rivals(300 - n)).outcome) * (n + 1) for n in 0..300)",
                                "sum(code(rook(a, b).outcome) * (a + 3 * b) for a in 0..32, b in 0..32)",
                                "sum(code(misere(long(n, k)).outcome) * (n + 3 * k) for n in 0..80, k in 1..3)",
                                "sum(code(mixed(n).outcome) * n + code(misere(heap(n)).outcome) * n^2 for n in 0..30)",
                                "sum(n for n in 0..40 where rivals(n).left_wins_first or rivals(n + 1).drawn)",
                                "sum(n for n in 0..40 where rivals(n).right_wins_first or rivals(n).terminal)",
                                R"(count(hops(s).outcome == "L" for s in words(6, "xo_")))"})),
      shape_part(
          "compiled_steps_and_runs", "What machine code remembers, and the loops that it leaves out", remembered_rules,
          probes_of(
              "",
              {"sum(ways(n, n) for n in 1..70)", "sum(signed(n) * n + far(n - 40) for n in 0..200)",
               "sum(a + 2 * b for a in 0..40, b in 0..20 where reaches(a, b))",
               "sum(from(-30, n) * n + from(2, 90 - n) for n in -40..90)", "sum(primes(n).grundy * n for n in 0..300)",
               "sum(powers(40 - n, [1, 0]).remoteness * n for n in 0..40)", "sum(takes(n).grundy * n for n in 0..420)",
               "sum(uneven(2 * n).grundy * n for n in 0..100) + sum(uneven(n).grundy * n for n in 0..300)",
               "sum(octal(n).grundy * n for n in 0..700)", "sum(unequal(500 - n).grundy * n for n in 0..500)",
               "sum(rows(a, b).grundy * (a + 3 * b) for a in 0..70, b in [0, 1, 30, 2, 28])",
               "sum(b for a in 0..50, b in 0..40 where misere(rows(a, b)).losing)",
               "sum(nim(x).grundy * x[0] for x in lists(3, 0..8))",
               "sum(sparse(n * 1009^(n % 5)).remoteness * n for n in 0..3000)",
               "sum(if hail(n).ends then hail(n).steps else n * hail(n).preperiod for n in -3..900)",
               "sum(deal(x).steps * x[0] for x in partitions(21))",
               "sum(sum(digits(7^n + n, 10)) + 99 * sum(digits(5^n, 7)) for n in 0..22)",
               "sum(n for n in 2^21 - 900..2^21 + 900 where is_prime(n) or is_prime(n - 2^21))"})),
      // These questions have no machine form as a whole.
      {"compiled",
       "compiled_moves",
       "The moves that machine code lists for the other searches",
       {.binders = "n in 0..7",
        .probes =
            probes_of("", {"clock(2 * n + 1, [n % 3, 4]).outcome", "clock(n, [n % 3, 4]).options",
                           "misere(kayles(n)).grundy", "(kayles(n) + heap(3)).remoteness", "(-rivals(n)).left_options",
                           "misere(rivals(n) - rivals(2)).outcome", "towers([1..n % 4, [9]], n).reachable",
                           "len(jugs(n, 2).reachable)", "jugs(n, 2).distance"}),
        .definitions = searched_rules,
        .is_compiled = true}},
      {"compiled",
       "compiled_forms",
       "The values of partisan games, in machine code",
       {.binders = "n in [5, 0, 1, 2, 3, 4, 6]",
        .probes = probes_of("", {"rivals(2 * n).value", "mixed(n + 4).value", "cake(n % 4 + 1, n // 2 + 1).value",
                                 "(rook(n % 3, 2) - cake(3, n % 4)).value", "tiles(grid(2, n % 5)).value",
                                 R"(hops(repeat("xo", n // 2) ++ "xxo").value)"}),
        .definitions = partisan_rules,
        .is_compiled = true,
        .stays_compiled = true}},
  };
}

}  // namespace assay::crosschecks
