// Any bytes as a report, or as a shard's evidence, are refused or can be merged and written out again.
#include <assay/core/errors.hpp>
#include <assay/properties/records/merge.hpp>
#include <assay/report/json.hpp>
#include <assay/report/render.hpp>

namespace {

void render_all(const assay::Report& report) {
  assay::render_text(report, false);
  assay::render_junit(report);
  assay::render_markdown(report);
  assay::render_json(report);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t length) {
  const std::string text(bytes, length);
  try {
    render_all(assay::read_json(text, "fuzz"));
  } catch (const assay::InputError&) {
    // A refusal is a right answer.
  }
  try {
    render_all(assay::merge({{"fuzz", {.shard = text}}}));
  } catch (const assay::InputError&) {
    // The same.
  }
  return 0;
}
