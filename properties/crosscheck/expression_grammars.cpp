#include <assay/properties/crosscheck/expression_grammars.hpp>

namespace assay::crosschecks {

const Grammar& expression_grammar() {
  static const Grammar grammar = {
      {"variable", {"a", "b"}},
      {"leaf", {"<variable>", "<variable>", "<variable>", "<0..4>", "(<-9..9>)", "<edge>"}},
      {"edge", {"(2^<30..33> + <-1..1>)", "(2^<61..65> + <-1..1>)", "(-2^63 + <-1..1>)", "10^<9..20>"}},
      {"divisor", {"<1..9>", "2^<1..5>", "(<-4..-1>)", "<edge>"}},
      {"relation", {"==", "!=", "< ", "<=", ">", ">="}},
      {"INTEGER",
       {"<leaf>",
        "<leaf>",
        "(<INTEGER> + <INTEGER>)",
        "(<INTEGER> - <INTEGER>)",
        "(<INTEGER> * <INTEGER>)",
        "(<INTEGER> // <INTEGER>)",
        "(<INTEGER> % <INTEGER>)",
        "(<INTEGER> // <divisor>)",
        "(<INTEGER> % <divisor>)",
        "(<INTEGER> * 6 / <1..4>)",
        "(-<INTEGER>)",
        "((<INTEGER>)^<0..3>)",
        "(abs(<INTEGER>) xor abs(<INTEGER>))",
        "<of_one>(abs(<INTEGER>))",
        "<of_two>(<INTEGER>, <INTEGER>)",
        "<of_list>(<LIST>)",
        "(<LIST>)[<INTEGER> % 2]",
        "count(<BOOLEAN +i:variable> for <@i> in <LIST>)",
        "sum(<INTEGER +i:variable> for <@i> in <range> where <BOOLEAN +i:variable>)",
        "(if <BOOLEAN> then <INTEGER> else <INTEGER>)",
        "(let <@v> = <INTEGER>; <INTEGER +v:variable>)",
        "(let <@v> = <LIST>; <INTEGER +v:list>)",
        "twice(<INTEGER>, <INTEGER>)",
        "descend(<INTEGER> % 5, <INTEGER>)",
        "constant"}},
      {"of_one", {"abs", "isqrt", "popcount", "bit_length"}},
      {"of_two", {"min", "max", "min", "max", "gcd", "lcm", "bit_and", "bit_or"}},
      {"of_list", {"len", "sum", "product", "min", "max", "first", "last", "mex", "nim_sum"}},
      {"BOOLEAN",
       {"(<leaf> <relation> <leaf>)", "(<INTEGER> <relation> <INTEGER>)", "(<INTEGER> <= <INTEGER> < <INTEGER>)",
        "(<INTEGER> % 2 == <INTEGER> % 2 == <0..1>)", "(not <BOOLEAN>)", "(<BOOLEAN> <connective> <BOOLEAN>)",
        "(<BOOLEAN> <connective> <BOOLEAN>)", "(<INTEGER> <membership> <LIST>)", "(<LIST> == <LIST>)",
        "(<INTEGER> <membership> <INTEGER>..<INTEGER>)", "<quantifier>(<BOOLEAN +i:variable> for <@i> in <LIST>)",
        "(if <BOOLEAN> then <BOOLEAN> else <BOOLEAN>)"}},
      {"connective", {"and", "or", "implies", "iff", "==", "!="}},
      {"membership", {"in", "not in"}},
      {"quantifier", {"any", "all"}},
      {"list", {"x", "[<leaf>, <leaf>]"}},
      {"range", {"(<-2..1>)..(<leaf> % 5)"}},
      {"LIST",
       {"<list>", "<list>", "[<INTEGER>, <INTEGER>, <INTEGER>]", "(<range>)", "(<LIST> ++ <LIST>)", "sorted(<LIST>)",
        "reversed(<LIST>)", "distinct(<LIST>)", "(<LIST>)[<0..1>..<0..1>]", "replace(<LIST>, <0..1>, <INTEGER>)",
        "[<INTEGER +i:variable> for <@i> in <LIST>]", "(if <BOOLEAN> then <LIST> else <LIST>)",
        "[<INTEGER +i:variable +j:variable> for <@i> in <range>, <@j> in <@i>..2 where <BOOLEAN +j:variable>]",
        "[<INTEGER +s:list> for <@s> in subsets(<LIST>, 2)]", "[<INTEGER +s:list> for <@s> in multisets(2, <range>)]"}},
      {"any", {"<INTEGER>", "<INTEGER>", "<BOOLEAN>", "<LIST>"}},
      {"number", {"<-9..9>", "<-300..300>", "<edge>"}},
  };
  return grammar;
}

const Grammar& arithmetic_grammar() {
  static const Grammar grammar = {
      {"variable", {"a", "b"}},
      {"leaf", {"<term>", "<term>", "<term>", "<term>", "<0..5>", "(<-40..40>)", "<near_edge>"}},
      {"term", {"<variable>"}},
      {"near_edge",
       {"(2^<6..8> - <0..40>)", "(2^<14..16> - <0..40>)", "(<0..40> - 2^15)", "(2^<30..32> - <0..40>)",
        "(<0..40> - 2^31)", "(2^<62..63> - <0..40>)", "(<0..40> - 2^63)"}},
      {"divisor", {"2", "2^<0..4>", "<1..13>", "(<-5..-1>)"}},
      {"relation", {"==", "!=", "< ", "<=", ">", ">="}},
      {"connective", {"and", "or", "implies", "iff"}},
      {"INTEGER",
       {"<leaf>", "(<INTEGER> + <INTEGER>)", "(<INTEGER> - <INTEGER>)", "(<INTEGER> * <INTEGER>)",
        "(<INTEGER> // <divisor>)", "(<INTEGER> % <divisor>)", "(-<INTEGER>)", "abs(<INTEGER>)",
        "min(<INTEGER>, <INTEGER>)", "max(<INTEGER>, <INTEGER>)", "(if <BOOLEAN> then <INTEGER> else <INTEGER>)",
        "(let <@v> = <INTEGER>; <INTEGER +v:term>)", "nearest(<INTEGER>, <BOOLEAN>)", "<rarer>"}},
      {"rarer",
       {"((<INTEGER>)^<0..3>)", "(abs(<INTEGER>) xor abs(<INTEGER>))", "<bits>(abs(<INTEGER>), abs(<INTEGER>))",
        "<of_one>(abs(<INTEGER>))", "(<INTEGER> * 4 / 2)", "(<INTEGER> <division> (2 * <INTEGER> + 1))",
        "(let <@v> = <INTEGER>; if <@v> == 0 then 7 else <INTEGER> <division> <@v>)",
        "<of_list>([<INTEGER>, <INTEGER>, <leaf>])", "sorted([<INTEGER>, <leaf>, <leaf>])[<0..2>]",
        "sum(<INTEGER +j:term> for <@j> in 1..3)", "count(<BOOLEAN +j:term> for <@j> in [<leaf>, <leaf>])", "<partial>",
        "<listwise>", "<listwise>"}},
      {"partial",
       {"(<INTEGER> <division> <INTEGER>)", "(<INTEGER> / 2)", "(<INTEGER> xor <INTEGER>)", "<of_one>(<INTEGER>)",
        "[4, 5, 6][<INTEGER> % <3..4>]", "valuation(<INTEGER>, 2)", "2^(<INTEGER> % 70)"}},
      {"listwise",
       {"[<leaf>, <leaf>, <INTEGER>][<INTEGER> % 3]", "sum(replace([<leaf>, 1, <leaf>], <leaf> % 3, <INTEGER>)[1..2])",
        "replace([<leaf>, 1], <leaf> // 17 % 3, 2)[0]", "first(reversed([<leaf>] ++ [<INTEGER>, <leaf>]))",
        "nim_sum([abs(<leaf>), 5, abs(<INTEGER>)])", "mex([<leaf> % 3, <leaf> % 2, 1])",
        "len([<@j> for <@j> in 0..3 where <BOOLEAN +j:term>])", "index_of([<leaf> % 2, 1, 0], <INTEGER> % 2)",
        "gcd(<INTEGER>, <leaf>)", "max(<INTEGER +j:term> for <@j> in [<leaf>, 2])",
        "from_digits([<leaf>, <INTEGER>], <2..10>)"}},
      {"quantifier", {"any", "all"}},
      {"division", {"//", "%"}},
      {"bits", {"bit_and", "bit_or"}},
      {"of_one", {"popcount", "bit_length", "isqrt"}},
      {"of_list", {"sum", "min", "max", "first", "last", "product"}},
      {"BOOLEAN",
       {"(<leaf> <relation> <leaf>)", "(<INTEGER> <relation> <INTEGER>)", "(<INTEGER> % 2 == <leaf> % 2 == <0..1>)",
        "(not <BOOLEAN>)", "(<BOOLEAN> <connective> <BOOLEAN>)", "(<leaf> <= <INTEGER> < <INTEGER>)",
        "(<INTEGER> in [<leaf>, <leaf>])", "([<leaf> % 2, <INTEGER>] == [<0..1>, <leaf>])",
        "<quantifier>(<BOOLEAN +j:term> for <@j> in 0..2)", "(<INTEGER> not in <leaf>..<leaf>)"}},
  };
  return grammar;
}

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
       // For a formula that is right, unless the slip spoils it.
       {"slip", {"false", "<rare>", "b == 11 and a == <0..11>", "a == <0..3> and b == <4..11>", "b == 0"}},
       {"off", {"(if <slip> then <1..2> else 0)"}}});
  return grammar;
}

Grammar extended(Grammar grammar, const Grammar& more) {
  for (const auto& [symbol, texts] : more) grammar[symbol] = texts;
  return grammar;
}

}  // namespace assay::crosschecks
