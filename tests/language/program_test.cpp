#include <assay/core/errors.hpp>
#include <assay/language/dependencies.hpp>
#include <assay/language/program.hpp>
#include <assay/language/recursion.hpp>
#include <assay/tests/support/scratch.hpp>

#include <gmock/gmock.h>

namespace assay {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

std::string type_of(const std::string& expression, const std::string& definitions = "") {
  const FileReader reader = [&](const std::string& /*path*/) { return definitions; };
  return load_query({expression, "", {"with.assay"}}, reader)->claims[0]->body.type.str();
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit & 0xFF);
    bytes += static_cast<char>(big_endian ? unit & 0xFF : unit >> 8);
  }
  return bytes;
}

TEST(Types, ADefIsTypedAtEachCall) {
  const std::string definitions = "def same(x) = x def upto(n, acc) = if n == 0 then acc else upto(n - 1, [n] ++ acc)";
  EXPECT_EQ(type_of("same(1)", definitions), "an integer");
  EXPECT_EQ(type_of("same([true])", definitions), "a list of booleans");
  EXPECT_EQ(type_of("upto(3, [])", definitions), "a list of integers");
}

TEST(Recursion, GoesThroughCallsAndRules) {
  const std::shared_ptr<const Program> program = load_text(
      "def leaf(n) = n  def self(n) = self(leaf(n))  def above(n) = self(n) + ping(n) + leaf(n) + by_rules(n) "
      "def ping(n) = pong(n) + side(n)  def pong(n) = ping(n) + self(n)  def side(n) = pong(n) "
      "def by_rules(n) = g(n).grundy  game g(n) { move when by_rules(n - 1) > 0 -> g(0) }  claim c holds above(1) > 0");
  RecursionFinder finder;
  std::set<std::string> recursive;
  for (const Function* function : dependencies_of(*program->claims[0]).functions) {
    if (finder.is_recursive(*function)) recursive.insert(function->name);
  }
  EXPECT_EQ(recursive, (std::set<std::string>{"self", "ping", "pong", "side", "by_rules"}));
}

TEST(Types, RecursionFindsItsResult) {
  const std::string definitions =
      "game g(n) { move -> g(n - 1) }"
      "def twice(n) = if n > 0 then twice(n - 1) + twice(n - 1) else g(1) "
      "def total(n) = sum(total(k) for k in 0..n - 1) "
      "def even(n) = n == 0 or odd(n - 1) def odd(n) = n != 0 and even(n - 1) def never(n) = never(n)";
  EXPECT_EQ(type_of("twice(2)", definitions), "a position");
  EXPECT_EQ(type_of("total(2)", definitions), "an integer");
  EXPECT_EQ(type_of("odd(2)", definitions), "a boolean");
  EXPECT_EQ(type_of("never(2) + 1", definitions), "an integer");
  EXPECT_EQ(type_of("if true then sum([]) else g(1)", definitions), "a position");
}

TEST(Types, ParametersAreInferredFromTheRules) {
  const std::shared_ptr<const Program> program =
      load_text("def size(l) = len(l) game g(x, k) { move when size(x) > 0 -> h(x) } game h(y) {}");
  EXPECT_EQ(program->own_rules[0]->parameter_types, (std::vector{Type::integers(), Type::integer()}));
  EXPECT_EQ(program->own_rules[1]->parameter_types, std::vector{Type::integers()});
}

TEST(Types, AParameterHidesAnAttributeAndFollowsMoves) {
  const std::string definitions =
      "process p(steps) { step -> p(steps ++ [1]) } game a(n) { move -> b([n]) } game b(x) {}";
  EXPECT_EQ(type_of("p([]).steps", definitions), "a list of integers");
  EXPECT_EQ(type_of("tokens([1]).steps", definitions), "an integer");
  EXPECT_EQ(type_of("a(1).options[0].x", definitions), "a list of integers");
}

TEST(Binders, ChainsAreTakenApart) {
  const std::shared_ptr<const Program> program = load_text("claim c for n > m > 1, 0 <= a < b < n holds true");
  const std::vector<Binder>& variables = program->claims[0]->binders.variables;
  ASSERT_EQ(variables.size(), 4U);
  EXPECT_EQ(variables[0].kind, Binder::Kind::from);
  EXPECT_EQ(variables[0].operands[0].number, 3);
  EXPECT_TRUE(variables[1].unbounded);
  EXPECT_FALSE(variables[2].unbounded);
  EXPECT_EQ(variables[2].operands[1].operands[1].number, 2);
  for (std::size_t i = 0; i < variables.size(); ++i) EXPECT_EQ(variables[i].slot, i);
}

TEST(Text, MeansWhatItShows) {
  const std::u16string text =
      u"\uFEFFsource “A “B” c”\r\n\r\nclaim größe\tfor\u00A0n ≥ 1, k ∈ 1..n holds 2 × n − k ≠ 0 ⊕ 0\r\n";
  for (const bool big_endian : {false, true}) {
    for (const std::u16string& marked : {text, text.substr(1)}) {
      const std::shared_ptr<const Program> program = load_text(utf16(marked, big_endian));
      const Claim& claim = *program->claims.at(0);
      EXPECT_EQ(claim.name, "größe");
      EXPECT_EQ(claim.source, "A “B” c");
      EXPECT_EQ(claim.body.span.place(), "<text>:3:39");
      EXPECT_EQ(claim.body.links, std::vector{Link::not_equal});
    }
  }
  EXPECT_NO_THROW(load_text("def e\u0301 = 1 def f = \u00E9"));
}

TEST(Imports, NamesResolveInTheFileThatWroteThem) {
  const testing::Scratch scratch;
  scratch.write("lib/deep.assay", "def hidden = 1");
  scratch.write("lib/a.assay", "import \"deep.assay\" def f = hidden def shared = 1 claim lemma holds true");
  scratch.write("lib/b.assay", "def shared = 2");
  const auto load = [&](const std::string& text) {
    return load_file(scratch.write(
        "main.assay", "import \"lib/a.assay\" import \"lib/../lib/a.assay\" import \"lib/b.assay\" " + text));
  };
  const std::shared_ptr<const Program> program = load("def hidden = true claim c holds f == 1 using lemma");
  ASSERT_EQ(program->claims.size(), 1U);
  EXPECT_EQ(dependencies_of(*program->claims[0]).functions.size(), 2U);
  EXPECT_THAT([&] { load("def g = hidden"); }, ThrowsMessage<InputError>(HasSubstr("`hidden` is not defined")));
  EXPECT_THAT([&] { load("def g = shared"); }, ThrowsMessage<InputError>(HasSubstr("ambiguous")));
  EXPECT_THAT([&] { load("import \"main.assay\""); }, ThrowsMessage<InputError>(HasSubstr("circle of imports")));
  EXPECT_THAT([&] { load("\nimport \"gone.assay\""); },
              ThrowsMessage<InputError>(HasSubstr("main.assay:2:8: error: cannot read")));
}

TEST(Imports, ErrorsDoNotShowOtherFiles) {
  const testing::Scratch scratch;
  scratch.write("secret", "password hunter2\n7 hunter2\n");
  std::filesystem::create_symlink(scratch.path("secret"), scratch.path("link.assay"));
  for (const char* text : {"import \"secret\"", "import \"link.assay\"", "data d = \"secret\"", "data d = \".\""}) {
    EXPECT_THAT([&] { load_file(scratch.write("main.assay", text)); },
                ThrowsMessage<InputError>(Not(HasSubstr("hunter2"))));
  }
}

}  // namespace
}  // namespace assay
