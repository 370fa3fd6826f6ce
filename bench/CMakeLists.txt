find_package(benchmark CONFIG REQUIRED)

foreach(baseline plain_loops plain_domineering everyday further other)
  add_executable(${baseline} ${baseline}.cpp)
  assay_enable_warnings(${baseline})
endforeach()
# As a researcher would compile them.
target_compile_options(everyday PRIVATE -O2)
target_compile_options(further PRIVATE -O2)
target_compile_options(other PRIVATE -O2)

add_executable(counted_solver ../tests/solvers/contests/cf1194d.cpp)

add_executable(kernels kernels.cpp)
target_link_libraries(kernels PRIVATE assay::model benchmark::benchmark_main TBB::tbb)
assay_enable_warnings(kernels)
