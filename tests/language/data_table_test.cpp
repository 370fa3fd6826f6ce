#include <assay/core/errors.hpp>
#include <assay/language/tables/data_table.hpp>
#include <assay/language/tables/table_gaps.hpp>

#include <gmock/gmock.h>

namespace assay {
namespace {

// "index:value" for each row, or the error.
std::string rows_in(const std::string& bytes) {
  DataTable table{.path = "t.csv"};
  try {
    read_table(bytes, table);
  } catch (const InputError& error) {
    return error.what();
  }
  std::string rows;
  for (std::size_t i = 0; i < table.indices.size(); ++i)
    rows += table.indices[i].str() + ":" + table.values[i].str() + " ";
  return rows;
}

TEST(DataTable, ReadsWhatEditorsAndSpreadsheetsSave) {
  for (const char* bytes : {
           "# A000001\n\n-1 5\n0   -7 # note\n\n  10 1000\n",
           "a(n),n\n5,-1\n-7,0\n1000,10",
           "2 3 subtraction game\nn,g\n-1,5\n0,-7\n10,1000",
           "Kayles, 0.77\n-1,5\n0,-7\n10,1000",
           "Table 1\n-1 5\n0 -7\n10 1000",
           "-1,5\r\n0,-7\r\n010,1000",
           "\xEF\xBB\xBFn,a(n)\n10,1000\n-1,5\n0,−7\n0,-7\n",
           "sep=;\nTable 1, from 2024;\n;\nn;value\n-1;5\n0;-7\n10;1 000\n;\n",
           "\"n\"\t\"value\"\r\"-1\"\t\"5\"\r\"0\"\t\"-7\"\r\"10\"\t\"1000\"\r",
           "Werte f\xFCr n\n,n,v,\n,-1,5.0,\n,0, -7 ,\n,10,\"1,000\",\n",
       }) {
    EXPECT_EQ(rows_in(bytes), "-1:5 0:-7 10:1000 ") << bytes;
  }
  EXPECT_EQ(rows_in("1 -123456789012345678901234567890"), "1:-123456789012345678901234567890 ");
}

TEST(DataTable, NamesTheLineOfAFault) {
  for (const auto& [bytes, fault] : std::vector<std::pair<std::string, std::string>>{
           {"1 2\n2 3\n1 4\n", "t.csv:3:1: error: index 1 has two values: this one, and 2 on line 1"},
           {"1,2\n2,x\n", "t.csv:2:3: error: the value `x` is not an integer"},
           {"1,2\n2,1.2E+15\n", "t.csv:2:3"},
           {"1;2\n2;1,000\n", "t.csv:2:3"},
           {"1;2\n2;1.000\n", "t.csv:2:3"},
           {"1,2\n2,\n", "t.csv:2:3: error: this row has no value"},
           {"1,2\n2,1,000\n", "t.csv:2:5"},
           {"n,v\n0,oops\n1,2\n", "t.csv:2:3"},
           {"n,v\n#N/A,1\n1,2\n", "t.csv:2:1"},
           {"0,1\n####,1\n", "t.csv:2:1"},
           {"n,a\n0,\n\n2,6\n", "t.csv:2:3"},
           {"n,g\n#N/A,#N/A\n1,2\n", "t.csv:2:1"},
           {"0,?,x\n\n1,2\n", "t.csv:1:5"},
           {"O,1\n1,2\n", "t.csv:1:1"},
           {"NaN,1\n1,2\n", "t.csv:1:1"},
           {"１２,1\n1,2\n", "t.csv:1:1"},
           {"n,v\nzero,1\n1,2\n", "t.csv:2:1"},
           {"0,oops\n", "t.csv:1:3"},
           {"# nothing\n", "not a table"},
       }) {
    EXPECT_THAT(rows_in(bytes), ::testing::HasSubstr(fault)) << bytes;
  }
}

void expect_faults(const std::vector<std::pair<std::string, std::string>>& files) {
  for (const auto& [bytes, fault] : files) EXPECT_THAT(rows_in(bytes), ::testing::HasSubstr(fault)) << bytes;
}

TEST(DataTable, TakesASpaceForAGroupOfDigitsOnlyWhereItCannotSeparateColumns) {
  expect_faults({{"1\t2 100\n2\t3 200\n", "t.csv:1:3: error: `2 100` is either the number 2100, or 2 and a further"},
                 {"0\t1\n1\t2 100\n", "t.csv:2:3"},
                 {"1 200\t5\n", "either the number 1200, or 1 and"},
                 {"n\ta(n) time\n1\t2 100\n", "t.csv:2:3"},
                 {"1 100,000\n2 200,000\n", "either the number 1100, or 1 and"}});
  for (const char* bytes : {"n\tG(n)\n1\t2 100", "1\t\"2 100\"", "1\t2\u00A0100", "1;2 100", "1,2 100"})
    EXPECT_EQ(rows_in(bytes), "1:2100 ") << bytes;
}

TEST(DataTable, DropsNoRowAsATitle) {
  for (const char* bytes : {"1 5 P position\n2 6 N position\n\n3 3\n4 4\n", "1 5 by convention\n# note\n2\t6\n",
                            "1 not yet known\n\n2 6\n", "1: 5\n\n2 6\n", "1x,5\n\n2,6\n", "1 5 P position\n2,6\n"})
    EXPECT_THAT(rows_in(bytes), ::testing::HasSubstr("t.csv:1:1: error")) << bytes;
  expect_faults({{"0 1 by convention\nn a(n)\n1 1\n", "t.csv:1:1"}, {"1 5 P position\n\n1 7\n", "t.csv:1:1"}});
  for (const char* title : {"2 3 subtraction game\n", "2024 results for Kayles\n", "k 3\n\nn g", "0.77 is Kayles\n",
                            "3 heaps of 5\n", "```"})
    EXPECT_EQ(rows_in(title + std::string("\n1 5\n2 6\n```\n")), "1:5 2:6 ") << title;
}

TEST(DataTable, TakesTheIndexFromTheHeader) {
  for (const char* header : {"G(n),n", "VALUE,N", "Value,Heap", "a_n,n", "Grundy value,Heap size", "wins,n", "f[h],h",
                             "# value,n", "G(n),n\n(nimber),(stones)", "\"G(n, 3)\",n", "G(n),Heap size (n)"})
    EXPECT_EQ(rows_in(header + std::string("\n5,0\n7,1\n9,2\n")), "0:5 1:7 2:9 ") << header;
  for (const char* header : {"G(n) n", "# a(n) n", "Grundy value   n", "G(n), n"})
    EXPECT_EQ(rows_in(header + std::string("\n5 0\n7 1\n9 2\n")), "0:5 1:7 2:9 ") << header;
  for (const char* header : {"n,G(n)", "p,pi(p)", "Heap,Value", "n,rank", "prime,value"})
    EXPECT_EQ(rows_in(header + std::string("\n5,0\n7,1\n9,2\n")), "5:0 7:1 9:2 ") << header;
  for (const char* header : {"k,n", "length,n", "Haufen,Wert"})
    EXPECT_EQ(rows_in(header + std::string("\n0,5\n1,7\n2,9\n")), "0:5 1:7 2:9 ") << header;
  expect_faults({{"Wert,Haufen\n5,0\n7,1\n9,2\n", "t.csv:1:1: error: this header is ambiguous"},
                 {"steps,n\n0,1\n1,2\n2,4\n", "either `steps` or `n` may be the index"},
                 {"G(n),n\n5,0\nx,1\n", "the value `x`"}});
}

TEST(DataTable, NamesWhyACellIsNoInteger) {
  const std::string no_break_space = "\xA0";
  expect_faults({{"0,1\n1,1" + no_break_space + "234\n", "not UTF-8"},
                 {"1;1" + no_break_space + "234\n", "not UTF-8"},
                 {"1" + no_break_space + "5\n", "not UTF-8"},
                 {"0,1\n1,0E+00\n", "exponent"},
                 {"n,g\n0E+00,5E+00\n", "exponent"},
                 {"0.0e+00 1.0e+00\n", "exponent"},
                 {"0,1\n1,(4)\n", "minus sign"}});
}

TEST(DataTable, WarnsOfGapsUnlessItIsSparse) {
  const auto warnings = [](const std::string& name, const std::string& rows) {
    const std::shared_ptr<const Program> program =
        load_text("data t = \"" + name + "\"", "c.assay", [&](const std::string&) { return rows; });
    return table_warnings({&program, 1});
  };
  using ::testing::ElementsAre;
  EXPECT_THAT(warnings("t.csv", "1,0\n2,0\n4,0\n5,0\n9,0\n"),
              ElementsAre("c.assay:1:10: t.csv has no row for index 3, 6..8"));
  EXPECT_THAT(warnings("b000040.txt", "3 0\n5 0\n"), ElementsAre(::testing::EndsWith("index 4")));
  EXPECT_THAT(warnings("t.csv", "2,0\n3,0\n5,0\n7,0\n"), ElementsAre());
  EXPECT_THAT(warnings("b000040.txt", "2 0\n1 0\n"), ElementsAre());
}

}  // namespace
}  // namespace assay
