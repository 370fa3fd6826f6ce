// The sites of one engine: where the exact evaluator hands over to machine code.
#pragma once

#include <assay/language/recursion.hpp>
#include <assay/model/native/site.hpp>

#include <tuple>

namespace assay::model::native {

class CompiledPaths {
 public:
  CompiledPaths(Machine& machine, Compilation compilation, std::shared_ptr<SharedBoxes> boxes)
      : host(machine, compilation, std::move(boxes)) {}

  /// Each gives code that runs `exact`, or machine code in its place. The first is for what the engine is asked.
  Code around_case(const Expr& expr, Code exact);
  Code around_part(const Expr& expr, Code exact);
  Word answer(const Word& subject, Attribute attribute, const Word& argument, Callback<Word> exact);
  std::uint32_t form_of(const Word& instance, FormIds& forms, Callback<std::uint32_t> exact);

  /// Whether a puzzle has a better search than the compiled one.
  std::function<bool(const Rules&)> has_better_search;
  CodeHost host;

 private:
  /// Null if it cannot have machine code.
  Site* site_of(const Expr& expr, Site::Trial trial);
  Site* site_of(const Rules& rules, Attribute attribute, bool misere);
  Code around(const Expr& expr, Site& site, Code exact);
  /// Solves the positions below a game's, in strides along its largest parameter, unless that looks too long.
  void climb(const Variant& variant, std::size_t words);
  std::optional<Word> ask(const Variant& variant, std::size_t words, const Word& instance, Attribute attribute);

  RecursionFinder recursion_;
  std::deque<Site> sites_;
  std::map<std::tuple<const Rules*, Attribute, bool>, Site*> questions_;
};

}  // namespace assay::model::native
