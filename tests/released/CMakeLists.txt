# A user's project for the program.cpp of each release, which ci/released builds against an installed assay.
cmake_minimum_required(VERSION 3.25)
project(released LANGUAGES CXX)

find_package(assay REQUIRED)
find_package(GTest CONFIG REQUIRED)
enable_testing()

file(GLOB programs */program.cpp)
foreach(program IN LISTS programs)
  cmake_path(GET program PARENT_PATH folder)
  cmake_path(GET folder FILENAME release)
  add_executable(program_${release} ${program})
  target_link_libraries(program_${release} PRIVATE assay::assay GTest::gtest_main)
  add_test(NAME ${release} COMMAND program_${release} WORKING_DIRECTORY ${folder})
endforeach()
