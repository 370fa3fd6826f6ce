// Where results go, and what signals do to them.
#include <assay/tests/cli/program.hpp>

namespace assay::testing {
namespace {

class Files : public ProgramTest {
 protected:
  const std::string table = "assay table n --for 'n in 1..2' --output ";
  const std::string rows = "n,value\n1,1\n2,2\n";
};

TEST_F(Files, AnOpenFileIsWrittenWhereItStands) {
  for (const char* to :
       {"/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/3 3>>log", "/proc/self/fd/1 >>log", "link >>log"})
    expect_output("echo old >log; ln -sf /dev/stdout link; " + table + to + "; cat log", "old\n" + rows);
  expect_output("{ echo old; " + table + "/dev/stdout; echo new; } >log; cat log", "old\n" + rows + "new\n");
  expect_output("mkfifo pipe; cat pipe & " + table + "pipe; wait", rows);
  expect_refusal(table + "/dev/fd/3 3<log", "cannot write /dev/fd/3");
  expect_refusal("echo 'claim c holds true' | assay check - --checkpoint pipe", "a plain file");
}

TEST_F(Files, LinksAndPermissionsAreKept) {
  expect_output("mkdir d; ln -s new d/link; " + table + "d/link; test -L d/link && cat d/new", rows);
  expect_output("seq 99 >one; ln one two; " + table + "one; cat two", rows);
  expect_output("touch own; chmod 640 own; ln -s own to; " + table + "to; stat -c %a own; cat own", "640\n" + rows);
  expect_refusal("ln -s loop loop; " + table + "loop", "symbolic links");
}

TEST_F(Files, ABFileIsKnownByItsNameAndWarnedOfGaps) {
  expect_exit("assay table n --for 'n in 1..7 where is_prime(n)' --output b000040.txt", 0, "3 is followed by 5");
  EXPECT_EQ(read("b000040.txt"), "2 2\n3 3\n5 5\n7 7\n");
  EXPECT_EQ(shell("assay table n --for 'n in 1..7' --format bfile").err, "");
  scratch.write("t.assay", "data t = \"b000040.txt\"  claim c for n in t.indices holds t[n] == n");
  for (const char* command : {"assay check t.assay", "assay eval 't[2]' --with t.assay",
                              "assay check t.assay --shard 1/1 --output 1.json 2>/dev/null; assay merge 1.json"})
    expect_exit(command, 0, "b000040.txt has no row for index 4, 6");
}

// The solver tells that the run is under way.
TEST_F(Files, SigtermAndSighupLeaveAReport) {
  scratch.write("f.assay", "extern f(n)  claim c holds f(1) == 1");
  for (const std::string signal : {"TERM", "HUP"}) {
    const std::string once_asked = " --solver 'f=kill -" + signal + " $PPID; sleep 100' --solver-time 100s";
    expect_exit("env --default-signal assay check f.assay" + once_asked, 3, "UNKNOWN  c");
    expect_exit("env --default-signal assay eval 'f(1)' --with f.assay" + once_asked, 3, "interrupted");
  }
  expect_exit("nohup assay check f.assay --solver 'f=kill -HUP $PPID; cat'", 0, "proved");
}

}  // namespace
}  // namespace assay::testing
