# With TBB_DIR set to this folder, find_package(TBB) gives plain_threads.hpp under the name of each of TBB's headers.
set(plain_threads_headers ${CMAKE_BINARY_DIR}/plain_threads)
foreach(header collaborative_call_once global_control info parallel_for task_arena task_group)
  foreach(folder tbb oneapi/tbb)
    file(CONFIGURE OUTPUT ${plain_threads_headers}/${folder}/${header}.h
         CONTENT "#include \"${CMAKE_CURRENT_LIST_DIR}/plain_threads.hpp\"\n")
  endforeach()
endforeach()
if(NOT TARGET TBB::tbb)
  add_library(TBB::tbb INTERFACE IMPORTED)
  target_include_directories(TBB::tbb INTERFACE ${plain_threads_headers})
endif()
