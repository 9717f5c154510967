# What only shortens a newcomer's first build. The `release` preset includes it.

# Collecting its garbage takes g++ up to half of its time, so it does as little as the memory allows.
cmake_host_system_information(RESULT host_megabytes QUERY TOTAL_PHYSICAL_MEMORY)
cmake_host_system_information(RESULT host_cores QUERY NUMBER_OF_LOGICAL_CORES)
math(EXPR ample_megabytes "${host_cores} * 2000")
if(host_megabytes GREATER_EQUAL ample_megabytes)
  set(collecting --param=ggc-min-heapsize=1400000)
elseif(host_megabytes GREATER_EQUAL 1500)
  set(collecting --param=ggc-min-heapsize=600000 --param=ggc-min-expand=20)
else()
  set(collecting --param=ggc-min-heapsize=300000 --param=ggc-min-expand=20)
endif()
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:${collecting}>")
