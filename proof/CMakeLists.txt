assay_layer(proof PUBLIC assay::language PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
foreach(name values.lean games.lean processes.lean arithmetic.lean moves.lean periods.lean steps.lean tactics.lean
             nim_sums.lean residues.lean lists.lean judge.lean reserved.txt)
  assay_embed(assay_proof ${CMAKE_CURRENT_SOURCE_DIR}/lean/text/${name} lean/statement/library.cpp lean/check.cpp)
endforeach()
