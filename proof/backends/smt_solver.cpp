#include <assay/core/errors.hpp>
#include <assay/core/text.hpp>
#include <assay/proof/backends/smt_solver.hpp>

#include <fmt/core.h>

#include <sstream>
#include <system_error>
#include <utility>

namespace assay::proof {
namespace {

constexpr std::size_t longest_reply = 1 << 22;
/// The backstop for work that a solver does not count: far slower than any machine counts it.
constexpr std::chrono::nanoseconds time_of_a_unit{1500};
constexpr std::chrono::milliseconds least_time{1000};
constexpr std::uint64_t effort_of_a_runaway = 4'000'000;
/// About how many of Z3's units take as long as one of cvc5's.
constexpr std::uint64_t units_of_cvc5 = 16;

std::string trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \r\n\"");
  if (first == std::string_view::npos) return "";
  return std::string(text.substr(first, text.find_last_not_of(" \r\n\"") - first + 1));
}

/// The words of a reply, without its brackets and quotes.
std::vector<std::string> words_of(std::string reply) {
  for (char& letter : reply) {
    if (letter == '(' || letter == ')' || letter == '"') letter = ' ';
  }
  std::istringstream stream(reply);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

std::vector<Integer> numbers_in(const std::string& reply) {
  std::vector<Integer> numbers;
  bool negative = false;
  for (const std::string& word : words_of(reply)) {
    if (const std::optional<Integer> number = Integer::parse(word)) numbers.push_back(negative ? -*number : *number);
    negative = word == "-";
  }
  return numbers;
}

}  // namespace

Solver::Solver(SolverOptions options)
    : options_(std::move(options)), name_(options_.brand == Brand::z3 ? "z3" : "cvc5") {}

const std::string& Solver::version() {
  if (version_.empty()) start();
  return version_;
}

void Solver::start() {
  const std::string program = options_.program.empty() ? name_ : options_.program;
  try {
    // Z3's newer arithmetic ignores the resource limit on nonlinear questions.
    child_ = std::make_unique<ChildProcess>(
        options_.brand == Brand::z3 ? std::vector<std::string>{program, "-in", "-memory:2048", "smt.arith.solver=2"}
                                    : std::vector<std::string>{program, "--lang=smt2", "--incremental"});
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::no_such_file_or_directory) throw SolverFault(error.what());
    throw SolverFault(fmt::format("{0} is not on PATH; on Debian: apt install {0}", name_));
  }
  effort_so_far_ = 0;
  const std::string reply = reply_to("(get-info :version)\n", 0).value_or("");
  const std::vector<std::string> words = words_of(reply);
  if (words.size() < 2 || words[0] != ":version") fail("did not give its version, but said: " + reply);
  version_ = name_ + " " + printable(abridged(words[1], 40));
}

void Solver::fail(const std::string& cause) {
  const std::string message = printable(abridged(trimmed(name_ + " " + cause + "\n" + child_->errors()), 300));
  child_.reset();
  throw SolverFault(message);
}

std::optional<std::string> Solver::reply_to(const std::string& commands, std::uint64_t effort) {
  const std::string mark = fmt::format("end-of-reply-{}", ++exchanges_);
  child_->send(fmt::format("{}(echo \"{}\")\n", commands, mark));
  const Budget budget(Limits{.deadline = options_.deadline, .cancel = options_.cancel});
  const std::chrono::nanoseconds allowed = least_time + time_of_a_unit * static_cast<std::int64_t>(effort);
  const std::chrono::nanoseconds used_before = child_->processor_time();
  std::chrono::nanoseconds used = used_before;
  Clock::time_point last_busy = Clock::now();
  std::string& output = child_->output();
  while (output.find(mark) == std::string::npos || !output.ends_with('\n')) {
    budget.poll();
    if (output.size() > longest_reply) fail("does not stop printing");
    if (child_->output_ended()) fail(child_->ending().value_or("stopped") + " without an answer: " + output);
    child_->exchange(std::chrono::milliseconds(50));
    if (const std::chrono::nanoseconds now = child_->processor_time(); std::exchange(used, now) < now) {
      last_busy = Clock::now();
    }
    if (used - used_before > allowed) return std::nullopt;
    if (Clock::now() - last_busy > options_.patience + allowed) fail("gave no answer in time");
  }
  if (trimmed(output.substr(output.find(mark))) != mark) fail("said more than it was asked: " + output);
  const std::string reply = trimmed(output.substr(0, output.find(mark)));
  output.clear();
  return reply;
}

Answer Solver::answer_to(const std::string& question, const Script& script, std::uint64_t effort) {
  Answer answer{.effort = effort};
  const std::optional<std::string> reply = reply_to(question, effort);
  if (!reply) {
    child_.reset();
    return {.effort = effort + effort_of_a_runaway};
  }
  if (*reply == "unsat") {
    answer.outcome = Answer::Outcome::valid;
  } else if (*reply == "sat") {
    answer.outcome = Answer::Outcome::falsified;
    if (script.variables.empty()) return answer;
    answer.model = numbers_in(reply_to("(get-value (" + joined(script.variables, " ") + "))\n", effort).value_or(""));
    if (answer.model.size() != script.variables.size()) fail("gave no values for its counterexample");
  } else if (reply->find("resource limit") != std::string::npos || reply->find("canceled") != std::string::npos) {
    child_.reset();  // the limit struck in the middle of the script
  } else if (*reply != "unknown") {
    fail("gave no verdict, but said: " + *reply);
  }
  return answer;
}

Answer Solver::ask(const Script& script, std::uint64_t effort) {
  try {
    if (!child_) start();
    return options_.brand == Brand::z3 ? ask_z3(script, effort) : ask_cvc5(script, effort);
  } catch (const Interrupted&) {
    child_.reset();
    throw;
  }
}

Answer Solver::ask_z3(const Script& script, std::uint64_t effort) {
  // A scope is twenty times cheaper than a reset. Linear arithmetic with quantifiers has a decision procedure.
  const bool decidable = script.quantified && !script.has_functions && !script.nonlinear;
  const std::string check = decidable ? "(check-sat-using (then simplify qsat))" : "(check-sat)";
  Answer answer =
      answer_to(fmt::format("(set-option :rlimit {})\n(push 1)\n{}{}\n", effort, script.body, check), script, effort);
  if (!child_) return answer;
  const std::vector<Integer> count = numbers_in(reply_to("(pop 1)\n(get-info :rlimit)\n", effort).value_or(""));
  if (count.size() != 1 || !count[0].to_int64()) {
    child_.reset();  // after its limit has struck, Z3 may be in no state to go on
    return answer;
  }
  const std::uint64_t before = std::exchange(effort_so_far_, static_cast<std::uint64_t>(*count[0].to_int64()));
  answer.effort = std::min(effort, effort_so_far_ - before);
  return answer;
}

Answer Solver::ask_cvc5(const Script& script, std::uint64_t effort) {
  const std::string options = fmt::format(
      "(reset)\n(set-option :incremental false)\n(set-option :produce-models true)\n"
      "(set-option :reproducible-resource-limit {})\n{}",
      effort / units_of_cvc5 + 1, script.nonlinear ? "(set-option :nl-ext-tplanes true)\n" : "");
  Answer answer = answer_to(options + script.text(), script, effort);
  if (answer.outcome != Answer::Outcome::unknown) answer.effort = 0;
  return answer;
}

}  // namespace assay::proof
