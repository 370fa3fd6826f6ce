// trace and table on partisan games, draws, puzzles and their values.
#include <assay/tests/cli/program.hpp>

namespace assay::testing {
namespace {

class Plays : public ProgramTest {
  void SetUp() override {
    scratch.write("rules.assay", R"(
      def pieces(cells) = sum(dom(piece) for piece in regions(cells))
      game dom(cells) {
        left move for c in cells when [c[0] + 1, c[1]] in cells -> pieces(without(cells, [c, [c[0] + 1, c[1]]]))
        right move for c in cells when [c[0], c[1] + 1] in cells -> pieces(without(cells, [c, [c[0], c[1] + 1]]))
      }
      game uneven(n) { left move -> uneven(n - 1)  right move -> uneven(n - 2) }
      game strip(s) { left move when len(s) > 0 -> strip(s[1..len(s) - 1]) }
      loopy game epstein(n) { move for s in [-1, 1] when n > 0 -> epstein(n + s * isqrt(n)^2) }
      puzzle clock(n, aim) { goal when n == aim  move for t in [2, 4] -> clock((n + t) % 10, aim) }
      puzzle drop(n) { move for t in [1, 3] when n >= t -> drop(n - t) }
      puzzle climb(n) { move -> climb(n + 1) })");
  }

 protected:
  void expect_trace(const std::string& start, const std::string& part) const {
    for (const std::string engine : {"model", "reference"})
      expect_exit("assay trace --with rules.assay --engine " + engine + " " + start, 0, part);
  }
};

TEST_F(Plays, EachPlayerStartsAPartisanGame) {
  expect_trace("'dom(grid(2, 2))'", R"(Left starts
move  by    position                               outcome  value
0           dom([[0, 0], [0, 1], [1, 0], [1, 1]])  N        +-1
            # #
            # #
1     Left  dom([[0, 0], [1, 0]])                  L        1
            #
            #
Left wins after 1 move: Right cannot move

Right starts
)");
  expect_trace("'misere(uneven(1))'",
               "outcome\n0           misere(uneven(1))  R\n1     Left  misere(uneven(0))  N\n"
               "Right wins after 1 move: Right cannot move");
  expect_trace("'{4, {9 | 3} | 1}'", "1     Left  4 ");
  expect_trace("'uneven(9)' --steps 1", "... (more with --steps)\nRight wins\n");
}

TEST_F(Plays, EachComponentHasItsBoard) {
  expect_trace(R"('strip("T_F") - strip("<")')", "-  <  +  T _ F\n");
  expect_trace("'dom([[0, 0], [1, 0], [1, 1]]) + dom(grid(1, 2))'", "# #  +  # .\n");
  const Outcome page = shell(R"(assay trace --with rules.assay 'strip("<b>")' --format html)");
  EXPECT_THAT(page.out,
              ::testing::AllOf(HasSubstr("A board of 1 by 3"), HasSubstr(">&lt;</text>"), Not(HasSubstr("<b>"))));
}

TEST_F(Plays, ADrawIsShownAsItsLoop) {
  expect_trace("'epstein(2)'", "1     epstein(3)  D\n2     epstein(2)  D\na draw: a loop of 2 moves after 0 moves\n");
  expect_trace("'epstein(5)'", "epstein(0)  P        0\nthe second player wins after 2 moves\n");
}

TEST_F(Plays, APuzzleShowsItsSolutionOrElseAnEndOrALoop) {
  expect_trace("'clock(0, 6)'", "1     clock(2, 6)\n2     clock(6, 6)\nreaches a goal after 2 moves\n");
  expect_trace("'clock(0, 6)' --steps 2", "2     clock(6, 6)\nreaches a goal after 2 moves\n");
  expect_trace("'clock(0, 5)'", "no goal can be reached; no state is final; a loop of 4 moves after 0 moves\n");
  expect_trace("'drop(7)'", "3     drop(0)\nends after 3 moves at the soonest\n");
  expect_trace("'climb(0)' --steps 2 --work 100000", "2     climb(2)\n... (more with --steps)\n");
}

TEST_F(Plays, AGameValueHasItsThermograph) {
  const std::string caption = "stops 4 and 1, mean 5/2, temperature 3/2.";
  expect_exit("assay trace '{4 | 1}' --format html", 0, caption);
  expect_exit("echo 'claim c for n holds {n + 4 | 1} == n' | assay check - --format html", 1, caption);
}

TEST_F(Plays, DataReadsBackWhatTableWrites) {
  for (const auto& [expression, binders] : std::vector<std::pair<std::string, std::string>>{
           {"a < b", "a in -1..1, b in 0..1"},
           {"[a..b, []]", "a in 0..2, b in 0..1"},
           {"ratio(sum(a), b)", "a in lists(2, -1..1), b in 1..2"},
           {R"(a[0..b] ++ "")", R"(a in words(2, "=0,\" #\\{N"), b in -1..1)"},
           {"[a, b]", R"(a in ["1", "true", ""], b in ["x", "1"])"},
           {"uneven(a).outcome", "a in 0..3, b in [true]"},
           {"(b * dom(grid(2, a)).value + b) + star", "a in 0..4, b in -1..1"},
           {"dom(grid(2, a)).value.left_options", "a in 0..4, b in [ratio(1, 2)]"}}) {
    scratch.write("back.assay", "import \"rules.assay\"\ndata t(a, b) = \"t.csv\"\ndata u = \"t.csv\"\nclaim c for " +
                                    binders + " holds t[a, b] == (" + expression + ") and u[a, b] == t[a, b]");
    expect_exit("assay table --with rules.assay " + shell_word(expression) + " --for " + shell_word(binders) +
                    " --output t.csv && assay check back.assay",
                0, "proved");
  }
}

TEST_F(Plays, NoCellIsASpreadsheetsFormula) {
  expect_output(R"(assay table '"=1+" ++ w' --for 'w in ["@", "-2"]')",
                "w,value\n\"\"\"-2\"\"\",\"\"\"=1+-2\"\"\"\n\"\"\"@\"\"\",\"\"\"=1+@\"\"\"\n");
  expect_output("assay table --with rules.assay '-uneven(n)' --for 'n in [1]' | tee t.csv",
                "n,value\n1,(-uneven(1))\n");
  scratch.write("back.assay", "data t(n) = \"t.csv\"");
  expect_output("assay eval --with back.assay 't[1]'", "\"-uneven(1)\"\n");
}

}  // namespace
}  // namespace assay::testing
