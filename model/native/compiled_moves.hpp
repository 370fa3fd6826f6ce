// The moves of a user's rules in machine code, for the searches that are not compiled whole: those of loopy games, of
// sums that must be played out, and of a puzzle's graph. Code lists the options of one instance, and the search goes on
// as it would after the exact path.
#pragma once

#include <assay/model/exact/compiler.hpp>
#include <assay/model/native/site.hpp>

namespace assay::model::native {

class CompiledMoves {
 public:
  explicit CompiledMoves(CodeHost& host) : host_(host), sites_(host.machine.program.rules.size()) {}

  /// See FastPaths.
  void for_each_option(const Word& instance, Mover player, OptionVisitor visit, Callback<void, OptionVisitor> exact);

 private:
  struct MoveSite {
    bool is_known = false;
    std::optional<Site> site;
  };

  /// Null if they cannot have machine code.
  Site* site_of(const Rules& rules, Mover player);
  /// As a list.
  Word read_options(std::int64_t count) const;

  CodeHost& host_;
  /// By the rules' id, and by Mover.
  std::vector<std::array<MoveSite, 3>> sites_;
};

}  // namespace assay::model::native
