# What users link: assay::assay. Its two headers stand at the top, as <assay/assay.hpp> and <assay/gtest.hpp>.
add_library(assay_library INTERFACE)
add_library(assay::assay ALIAS assay_library)
set_target_properties(assay_library PROPERTIES EXPORT_NAME assay)
target_link_libraries(assay_library INTERFACE assay::properties assay::report assay::discovery)
foreach(header assay.hpp gtest.hpp)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${header} ${ASSAY_INCLUDE_DIR}/assay/${header} SYMBOLIC)
endforeach()
include(assay-claims.cmake)
