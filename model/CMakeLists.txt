assay_layer(model PUBLIC assay::language PRIVATE $<BUILD_INTERFACE:Boost::headers> hwy::hwy TBB::tbb)
# Highway includes each of these files again for every instruction set.
set_source_files_properties(dense/lane_kernel.cpp batch/vector_steps.cpp systems/nim_lookup.cpp systems/nim_rows.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
