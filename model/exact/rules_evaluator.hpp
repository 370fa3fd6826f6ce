// The built-in systems as the evaluator sees them: words in, words out. The mathematics is in model/systems.
#pragma once

#include <assay/language/engine.hpp>
#include <assay/model/values/word.hpp>

#include <memory>

namespace assay::model {

class NimTables;

class BuiltinRules {
 public:
  virtual ~BuiltinRules() = default;

  /// Brings a new instance to its one form, or throws NoValue if it is outside the system's domain.
  virtual void admit(const Word& instance) = 0;
  /// `subject` is an instance, or the misère form of one.
  virtual Word answer(const Word& subject, Attribute attribute, const Word& argument) = 0;
};

/// In the order of System.
std::vector<std::unique_ptr<BuiltinRules>> make_builtin_rules(Heap& heap, Route route,
                                                              const std::shared_ptr<NimTables>& tables);

/// Throws the NoValue of an attribute that these rules do not have.
[[noreturn]] void refuse_attribute(const Word& subject, Attribute attribute);

/// Throws the NoValue of an attribute that needs a process to end, if it does not; or to cycle, if it `ends`.
[[noreturn]] void refuse_fate(const Word& state, Attribute attribute, bool ends);

}  // namespace assay::model
