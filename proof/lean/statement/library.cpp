#include <assay/core/assert.hpp>
#include <assay/proof/lean/statement/library.hpp>

#include <algorithm>
#include <cctype>
#include <vector>

namespace assay::lean {
namespace {

// NOLINTBEGIN(bugprone-suspicious-include)
constexpr std::string_view definition_files[] = {
#include "values.lean.inc"
    ,
#include "games.lean.inc"
    ,
#include "processes.lean.inc"
};

constexpr std::string_view lemma_files[] = {
#include "arithmetic.lean.inc"
    ,
#include "moves.lean.inc"
    ,
#include "periods.lean.inc"
    ,
#include "nim_sums.lean.inc"
    ,
#include "steps.lean.inc"
    ,
#include "tactics.lean.inc"
    ,
#include "residues.lean.inc"
    ,
#include "lists.lean.inc"
};

constexpr std::string_view reserved_words =
#include "reserved.txt.inc"
    ;
// NOLINTEND(bugprone-suspicious-include)

/// The ASCII names outside comments, in order. Of `a.b` and `.b`, the `b` is no name of ours.
std::vector<std::string> words_in(std::string_view text) {
  const auto is_letter = [&](std::size_t i) {
    return i < text.size() && (std::isalnum(static_cast<unsigned char>(text[i])) != 0 || text[i] == '_');
  };
  std::vector<std::string> words;
  for (std::size_t i = 0; i < text.size();) {
    const std::size_t start = i++;
    if (text.substr(start).starts_with("/-")) {
      i = text.find("-/", start);
    } else if (text.substr(start).starts_with("--")) {
      i = text.find('\n', start);
    } else if (is_letter(start)) {
      while (is_letter(i)) ++i;
      if (start == 0 || text[start - 1] != '.') words.emplace_back(text.substr(start, i - start));
    }
  }
  return words;
}

struct Declaration {
  std::string name;
  std::string text;
  std::vector<std::string> words;
  Shelf shelf;
};

void add_declarations(std::vector<Declaration>& all, std::string_view file, Shelf shelf) {
  static const std::set<std::string> keywords = {"def",   "theorem", "structure", "inductive",   "instance",
                                                 "macro", "elab",    "syntax",    "simproc_decl"};
  while (!file.empty()) {
    const std::string_view text = file.substr(0, std::min(file.find("\n\n"), file.size() - 1));
    file.remove_prefix(std::min(text.size() + 2, file.size()));
    std::vector<std::string> words = words_in(text);
    // Attributes act without being named in the code.
    if (text.starts_with("/-- Also in force:")) {
      const std::vector<std::string> more = words_in(text.substr(text.find(':'), text.find('\n') - text.find(':')));
      words.insert(words.end(), more.begin(), more.end());
    }
    const auto keyword = std::ranges::find_if(words, [](const std::string& word) { return keywords.contains(word); });
    ASSAY_ASSERT(keyword != words.end());
    all.push_back({*std::next(keyword), std::string(text) + "\n\n", words, shelf});
  }
}

const std::vector<Declaration>& declarations() {
  static const std::vector<Declaration> all = [] {
    std::vector<Declaration> found;
    for (const std::string_view file : definition_files) add_declarations(found, file, Shelf::definitions);
    for (const std::string_view file : lemma_files) add_declarations(found, file, Shelf::everything);
    return found;
  }();
  return all;
}

}  // namespace

std::string Library::needed_by(std::string_view text, Shelf shelf) {
  const std::vector<std::string> words = words_in(text);
  std::set<std::string> wanted(words.begin(), words.end());
  std::string result;
  for (auto each = declarations().rbegin(); each != declarations().rend(); ++each) {
    if (each->shelf > shelf || !wanted.contains(each->name) || !given_.insert(each->name).second) continue;
    wanted.insert(each->words.begin(), each->words.end());
    result.insert(0, each->text);
  }
  return result;
}

bool mentions(std::string_view text, std::string_view name) { return std::ranges::count(words_in(text), name) > 0; }

bool is_taken_locally(const std::string& name) {
  static const std::set<std::string> taken = [] {
    const std::vector<std::string> reserved = words_in(reserved_words);
    std::set<std::string> names(reserved.begin(), reserved.end());
    for (const Declaration& declaration : declarations()) names.insert(declaration.name);
    return names;
  }();
  return taken.contains(name);
}

bool is_taken_globally(const std::string& name) {
  // The library's names of one or two letters are all bound where they are used.
  const auto is_used_by = [&](const Declaration& each) { return std::ranges::count(each.words, name) > 0; };
  return is_taken_locally(name) || (name.size() > 2 && std::ranges::any_of(declarations(), is_used_by));
}

}  // namespace assay::lean
