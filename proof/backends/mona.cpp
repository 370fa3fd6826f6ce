#include <assay/core/process.hpp>
#include <assay/core/text.hpp>
#include <assay/proof/backends/mona.hpp>
#include <assay/proof/backends/mona_script.hpp>
#include <assay/proof/backends/tuning.hpp>
#include <assay/proof/kernel/digits/encoding.hpp>

#include <system_error>
#include <utility>

namespace assay::proof {

std::string Mona::take_fault() { return std::exchange(fault_, ""); }

std::string Mona::reply_to(const std::string& script) const {
  std::optional<ChildProcess> child;
  try {
    child.emplace(std::vector<std::string>{options_.program.empty() ? name_ : options_.program, "-q", "/dev/stdin"});
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::no_such_file_or_directory) throw DeciderFault(error.what());
    throw DeciderFault("mona is not on PATH; on Debian: apt install mona");
  }
  child->send(script);
  child->close_input();
  const Budget budget(Limits{.deadline = options_.deadline, .cancel = options_.cancel});
  std::chrono::nanoseconds used{};
  Clock::time_point last_busy = Clock::now();
  std::optional<std::string> ending;
  while (!child->output_ended() || !(ending = child->ending())) {
    budget.poll();
    child->exchange(std::chrono::milliseconds(child->output_ended() ? 1 : 50));
    if (const std::chrono::nanoseconds now = child->processor_time(); std::exchange(used, now) < now)
      last_busy = Clock::now();
    if (child->output().size() > tuning::longest_reply) throw DeciderFault("mona does not stop printing");
    if (used > tuning::time_of_mona || Clock::now() - last_busy > options_.patience)
      throw DeciderFault("mona gave no answer in time");
  }
  if (*ending != "exited with status 0")
    throw DeciderFault("mona " + *ending + ": " + child->output() + child->errors());
  return child->output();
}

Answer Mona::decide(Term formula, std::uint64_t /*effort*/) {
  fault_.clear();
  const std::unique_ptr<digits::Encoding> encoding = digits::encode(formula);
  if (!encoding) return {};
  try {
    const std::string reply = reply_to(digits::mona_script(encoding->relations, encoding->closed_goal));
    const bool says_no =
        reply.find("unsatisfiable") != std::string::npos || reply.find("counter-example") != std::string::npos;
    if (reply.starts_with("Formula is valid\n") && !says_no) return {Answer::Outcome::valid};
    if (!reply.starts_with("Formula is unsatisfiable\n"))
      throw DeciderFault("mona gave no verdict, but said: " + reply);
    return {encoding->is_exact ? Answer::Outcome::falsified : Answer::Outcome::unknown};
  } catch (const DeciderFault& fault) {
    fault_ = printable(one_line(abridged(fault.what(), 300)));
    return {};
  }
}

}  // namespace assay::proof
