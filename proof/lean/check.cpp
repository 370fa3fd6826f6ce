#include <assay/core/errors.hpp>
#include <assay/core/files.hpp>
#include <assay/core/process.hpp>
#include <assay/core/text.hpp>
#include <assay/proof/lean/check.hpp>
#include <assay/proof/lean/tuning.hpp>

#include <fmt/format.h>

#include <cstdlib>
#include <regex>
#include <system_error>

namespace assay::lean {
namespace {

constexpr std::string_view judge =
#include "judge.lean.inc"  // NOLINT(bugprone-suspicious-include)
    ;

/// Lean finds a module by its name, so each file is judged under one name in a folder of its own.
class Workspace {
 public:
  explicit Workspace(const std::string& text) {
    std::error_code error;
    std::string pattern = (std::filesystem::temp_directory_path(error) / "assay-lean-XXXXXX").string();
    if (error || mkdtemp(pattern.data()) == nullptr) throw InputError("cannot make a temporary folder for Lean");
    folder_ = std::filesystem::absolute(pattern);
    write_file(folder_ / "Exported.lean", text);
  }
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  const std::filesystem::path& folder() const { return folder_; }

 private:
  std::filesystem::path folder_;
};

Judgement run(const std::filesystem::path& folder, std::vector<std::string> command, Clock::time_point deadline) {
  const std::string program = command[0];
  command.insert(command.begin(),
                 {"/bin/sh", "-c", R"(cd "$0" && export LEAN_PATH="$0" && exec "$@")", folder.string()});
  ChildProcess child(command);
  child.close_input();
  std::optional<std::string> ending;
  while (child.exchange(std::chrono::milliseconds(ending ? 0 : 100)) || !ending) {
    if (interrupt_requested()) throw Interrupted();
    if (Clock::now() > deadline) return {Judgement::Outcome::undecided, "Lean ran out of time; allow more with --time"};
    if (child.output().size() > tuning::longest_reply) child.output().resize(tuning::longest_reply);
    if (!ending) ending = child.ending();
  }
  if (ending == "exited with status 0") return {Judgement::Outcome::accepted, child.output()};
  const std::string said = child.output() + child.errors();
  if (ending != "exited with status 1")
    return {Judgement::Outcome::undecided, fmt::format("`{}` {}: {}", program, *ending, abridged(one_line(said)))};
  return {Judgement::Outcome::rejected, said};
}

/// The start of the first error.
Judgement briefly(Judgement judgement) {
  const std::size_t error = judgement.reason.find(": error");
  const std::size_t line =
      error == std::string::npos ? std::string::npos : judgement.reason.rfind("Exported.lean:", error);
  if (line != std::string::npos)
    judgement.reason = "line " + judgement.reason.substr(line + std::string_view("Exported.lean:").size());
  judgement.reason =
      printable(abridged(one_line(judgement.reason.substr(0, judgement.reason.find("\nExported.lean:")))));
  return judgement;
}

}  // namespace

std::optional<std::string> lean_version() {
  const Judgement reply = run("/", {"lean", "--version"}, Clock::now() + tuning::patience);
  std::smatch found;
  if (reply.outcome != Judgement::Outcome::accepted ||
      !std::regex_search(reply.reason, found, std::regex("version ([-.0-9a-z]+)")))
    return std::nullopt;
  return found[1];
}

Judgement check_file(const std::string& text, Clock::duration patience) {
  const Workspace workspace(text);
  write_file(workspace.folder() / "Judge.lean", judge);
  const Clock::time_point deadline = Clock::now() + patience;
  const Judgement compiled = run(workspace.folder(), {"lean", "Exported.lean", "-o", "Exported.olean"}, deadline);
  if (compiled.outcome != Judgement::Outcome::accepted) return briefly(compiled);
  const Judgement judged = run(workspace.folder(), {"lean", "--run", "Judge.lean"}, deadline);
  if (judged.outcome != Judgement::Outcome::accepted) return briefly(judged);
  if (judged.reason != "accepted\n")
    return {Judgement::Outcome::undecided, "Lean did not say what it made of the file"};
  Judgement replayed = briefly(run(workspace.folder(), {"leanchecker", "Exported"}, deadline));
  if (replayed.outcome == Judgement::Outcome::rejected)
    replayed.reason = "the kernel's replay fails: " + replayed.reason;
  return replayed;
}

Judgement run_file(const std::string& text, Clock::duration patience) {
  const Workspace workspace(text);
  return run(workspace.folder(), {"lean", "Exported.lean"}, Clock::now() + patience);
}

}  // namespace assay::lean
