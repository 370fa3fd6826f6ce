// The services on boards and graphs; see ir::Service.
#pragma once

#include <assay/model/native/runtime.hpp>

namespace assay::model::native {

std::int64_t write_regions(Runtime& runtime, std::int64_t cells, std::int64_t length, std::int64_t address);
std::int64_t write_components(Runtime& runtime, std::int64_t vertices, std::int64_t vertex_count, std::int64_t edges,
                              std::int64_t edge_count, std::int64_t address);

}  // namespace assay::model::native
