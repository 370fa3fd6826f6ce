// What answers for positions and states. The exact evaluator knows games, processes and systems only through these.
#pragma once

#include <assay/language/builtins.hpp>
#include <assay/model/values/word.hpp>

namespace assay::model {

class RulesEvaluator {
 public:
  virtual ~RulesEvaluator() = default;

  /// `argument` is read only if the attribute takes one.
  virtual Word answer(const Word& subject, Attribute attribute, const Word& argument) = 0;
};

/// A built-in system. Its subjects are one instance, or the misère form of one.
class SystemEvaluator : public RulesEvaluator {
 public:
  /// Brings a new instance to its one form, or throws NoValue if it is outside the system's domain.
  virtual void admit(const Word& instance) = 0;
};

/// Throws the NoValue of an attribute that these rules do not have.
[[noreturn]] void refuse_attribute(const Word& subject, Attribute attribute);

/// The attribute in the enum of the subject's rules. Throws NoValue if it is another's.
template <class Specific>
Specific required_attribute(const Word& subject, Attribute attribute) {
  const std::optional<Specific> specific = attribute_as<Specific>(attribute);
  if (!specific) refuse_attribute(subject, attribute);
  return *specific;
}

/// Throws the NoValue of an attribute that needs a process to end, if it does not; or to cycle, if it `ends`.
[[noreturn]] void refuse_fate(const Word& state, ProcessAttribute attribute, bool ends);

}  // namespace assay::model
