#include <assay/core/errors.hpp>
#include <assay/model/exact/rules_evaluator.hpp>
#include <assay/model/values/conversion.hpp>

namespace assay::model {
namespace {

std::string attribute_text(Attribute attribute) { return "`." + std::string(signature_of(attribute).name) + "`"; }

}  // namespace

void refuse_attribute(const Word& subject, Attribute attribute) {
  throw NoValue(shown(subject) + " has no " + attribute_text(attribute));
}

void refuse_fate(const Word& state, ProcessAttribute attribute, bool ends) {
  throw NoValue(shown(state) + (ends ? " stops" : " never ends") + ", so it has no " +
                attribute_text(flat_attribute(attribute)));
}

}  // namespace assay::model
