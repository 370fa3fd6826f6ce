#include <assay/core/value_text.hpp>
#include <assay/report/json.hpp>
#include <assay/report/render.hpp>
#include <assay/tests/report/samples.hpp>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace assay::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;

std::string refusal_of(const std::string& text) {
  try {
    read_json(text, "r.json");
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

std::string sample_with(const std::string& pointer, const json& value) {
  json document = json::parse(render_json(sample_report()));
  document[json::json_pointer(pointer)] = value;
  return document.dump();
}

TEST(JsonReport, HasTheDocumentedFieldsAndTypes) {
  const json document = json::parse(render_json(sample_report()));
  EXPECT_EQ(document.at("format"), 1);
  EXPECT_EQ(document.at("seed"), "1");
  const json& proved = document.at("claims").at(0);
  EXPECT_EQ(proved.at("proof"),
            R"({"method": "induction on moves", "obligations": "54", "solvers": ["z3 4.8.12"]})"_json);
  EXPECT_EQ(proved.at("exhaustive"), R"({"bound": "120", "cases": "46376", "skipped": "0", "complete": false,
                                         "in_order": true, "box": null})"_json);
  EXPECT_EQ(proved.at("random").at("reach").at("n"), (Integer(1) << 255).str());
  for (const char* absent : {"title", "counterexample", "failures"}) EXPECT_TRUE(proved.at(absent).is_null()) << absent;
  const json& refuted = document.at("claims").at(2);
  EXPECT_EQ(refuted.at("line"), 9);
  EXPECT_EQ(refuted.at("verdict"), "refuted");
  EXPECT_EQ(refuted.at("passed"), false);
  EXPECT_EQ(refuted.at("counterexample").at("values"), R"({"b": "1", "a": ["2", "4"]})"_json);
  EXPECT_EQ(refuted.at("counterexample").at("sides"), R"(["3", "2"])"_json);
}

TEST(JsonReport, IsReadBackWithNothingLost) {
  Report report = sample_report();
  report.seed = UINT64_MAX;
  report.route = "table";
  report.interrupted = true;
  report.warnings = {"Gödel"};
  report.regressions = {"gone"};
  ClaimResult& refuted = report.claims[2];
  refuted.notes = {"a note"};
  refuted.exhaustive = Coverage{std::nullopt, Integer(10).pow(30), 4, true};
  refuted.reference = Coverage{.in_order = false, .box = Box{{{"n", 7}, {"a", -3, true}}, 50}, .smaller_positions = 9};
  refuted.failures = Failures{12, {{"z", -5}, {"y", false}}};
  refuted.counterexample->explanation = {"one", "two"};
  refuted.counterexample->sides[0].value = State{{"pennies", 0, {14}}, 29};
  const Report again = read_json(render_json(report), "r.json");
  EXPECT_EQ(render_json(again), render_json(report));
  EXPECT_EQ(again.claims[2].counterexample->values, refuted.counterexample->values);
  EXPECT_EQ(again.claims[2].failures->last, refuted.failures->last);
}

TEST(JsonReport, KeepsTheTextOfPositionsAndStates) {
  for (const char* text : {"-12", "kayles(1) + kayles(4)", "misere(nim([1, 2], 3) + g())", "sum([])", "misere(sum([]))",
                           "pennies(14).after(29)", "tokens([-1, 3])", "misere(3)", "misere(3) + nim(1)"}) {
    EXPECT_EQ(parse_value(text).value_or(false).str(), text);
  }
  for (const char* text : {"", "nim", "nim(1", "nim(1) +", "nim(x)", "1.5", "nim(1) junk"}) {
    EXPECT_FALSE(parse_value(text)) << text;
  }
  EXPECT_NE(parse_value("nim(1)"), parse_value("kayles(1)"));
}

TEST(JsonReport, ReaderIgnoresFieldsThatItDoesNotKnow) {
  EXPECT_EQ(refusal_of(sample_with("/claims/0/new", 1)), "accepted");
}

TEST(JsonReport, ReaderNamesTheFieldAtFault) {
  EXPECT_THAT(refusal_of(sample_with("/format", 2)), HasSubstr("`format` must be 1"));
  EXPECT_THAT(refusal_of(sample_with("/seed", "18446744073709551616")), HasSubstr("`seed` must be below 2^64"));
  EXPECT_THAT(refusal_of(sample_with("/claims/1/exhaustive/bound", 120)), HasSubstr("`claims[1].exhaustive.bound`"));
  EXPECT_THAT(refusal_of(sample_with("/claims/1/exhaustive/cases", "-1")), HasSubstr("must be a decimal string"));
  EXPECT_THAT(refusal_of(sample_with("/claims/0/verdict", "fine")), HasSubstr("must be a verdict"));
  EXPECT_THAT(refusal_of(sample_with("/claims/0/name", nullptr)), HasSubstr("`claims[0].name` must be a string"));
  EXPECT_THAT(refusal_of(sample_with("/claims/2/counterexample/variables/1", "b")), HasSubstr("names of the values"));
  EXPECT_THAT(refusal_of("[]"), HasSubstr("the whole must be an object"));
  EXPECT_THAT(refusal_of("{\"format\": 1e999}"), HasSubstr("too large"));
}

TEST(JsonReport, ReaderDoesNotQuoteWhatIsNoJson) {
  EXPECT_THAT(refusal_of("{\n\"secret"), AllOf(HasSubstr("r.json:2"), Not(HasSubstr("secret"))));
  EXPECT_THAT(refusal_of(""), HasSubstr("not valid JSON"));
}

TEST(JsonReport, ReaderSurvivesDeepNesting) {
  std::string text = sample_with("/claims/2/counterexample/values/a", "HERE");
  text.replace(text.find("\"HERE\""), 6, std::string(100'000, '[') + std::string(100'000, ']'));
  EXPECT_THAT(refusal_of(text), HasSubstr("must be a value"));
}

TEST(JsonReport, KeepsHostileTextInItsString) {
  const std::string text = render_json(hostile_report());
  EXPECT_TRUE(std::ranges::all_of(text, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
  EXPECT_EQ(json::parse(text).at("claims").at(0).at("title"),
            hostile_text.substr(0, hostile_text.size() - 1) + "\uFFFD");
}

}  // namespace
}  // namespace assay::testing
