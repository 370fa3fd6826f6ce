#include <assay/cli/inputs.hpp>
#include <assay/core/errors.hpp>
#include <assay/core/files.hpp>
#include <assay/language/syntax/decode.hpp>

#include <algorithm>
#include <set>

namespace assay::cli {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> claim_files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  try {
    for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
      if (entry->path().filename().string().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (entry->path().extension() == ".assay" && !entry->is_directory() && !entry->is_other()) {
        files.push_back(entry->path().lexically_normal());
      }
    }
  } catch (const fs::filesystem_error& fault) {
    throw InputError("cannot search " + folder.string() + ": " + fault.code().message());
  }
  if (files.empty()) throw InputError("no claim found: there is no .assay file under " + folder.string());
  std::ranges::sort(files);
  return files;
}

class PathLoader {
 public:
  explicit PathLoader(std::vector<std::string> with) : with_(std::move(with)) {}

  void add_path(const std::string& path) {
    std::error_code ignored;
    if (path == "-" || !fs::is_directory(path, ignored)) {
      add_file(path);
      return;
    }
    noting_faults([&] {
      for (const fs::path& file : claim_files_under(path)) add_file(file.string());
    });
  }

  std::vector<std::shared_ptr<const Program>> finish() {
    if (!faults_.empty()) throw InputError(std::move(faults_));
    return std::move(programs_);
  }

 private:
  void add_file(const std::string& path) {
    std::error_code unresolved;
    const fs::path resolved = fs::canonical(path, unresolved);
    if (!files_.insert(unresolved ? fs::path(path) : resolved).second) return;
    noting_faults([&] { programs_.push_back(load_with_imports(path)); });
  }

  /// The imports go at the end of the text, where they move no line; a certificate then holds them too.
  std::shared_ptr<const Program> load_with_imports(const std::string& path) const {
    if (with_.empty()) return load_file(path);
    std::string text = decode_text(read_file(path, max_claim_file_bytes));
    for (const std::string& other : with_) {
      std::error_code ignored;
      if (fs::equivalent(other, path, ignored)) continue;
      const fs::path from_file = fs::proximate(fs::absolute(other), fs::absolute(path).parent_path());
      const std::string imported = other == prelude_path ? other : from_file.string();
      if (imported.find_first_of("\"\n") != std::string::npos) {
        throw InputError("--with cannot take a path with a quote or a line break in it: " + other);
      }
      text += "\nimport \"" + imported + '"';
    }
    return load_text(text, path == "-" ? "<stdin>" : path);
  }

  void noting_faults(const std::function<void()>& work) {
    try {
      work();
    } catch (const InputError& error) {
      // A file that several others import is at fault only once.
      for (const Diagnostic& fault : error.diagnostics()) {
        if (shown_.insert(fault.render()).second) faults_.push_back(fault);
      }
    }
  }

  std::vector<std::string> with_;
  std::vector<std::shared_ptr<const Program>> programs_;
  std::set<fs::path> files_;
  std::vector<Diagnostic> faults_;
  std::set<std::string> shown_;
};

}  // namespace

std::vector<std::string> default_claim_files() {
  const fs::path folder = shipped_claims();
  std::vector<std::string> files;
  for (const fs::path& file : claim_files_under(folder)) {
    if (file.parent_path() != folder / "long") files.push_back(file.string());
  }
  return files;
}

std::vector<std::shared_ptr<const Program>> load_paths(const std::vector<std::string>& paths,
                                                       const std::vector<std::string>& with) {
  PathLoader loader(with);
  for (const std::string& path : paths) loader.add_path(path);
  return loader.finish();
}

}  // namespace assay::cli
