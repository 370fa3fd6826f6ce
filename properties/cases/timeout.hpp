#pragma once

#include <assay/core/errors.hpp>

namespace assay {

/// An outside program gave no answer in time. Each try at shrinking such a case could take as long again.
class ExternTimeout : public ExternFailure {
 public:
  explicit ExternTimeout(const std::string& cause) : ExternFailure(cause) {}
};

}  // namespace assay
