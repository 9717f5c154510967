pkg_check_modules(avahi REQUIRED IMPORTED_TARGET avahi-client)

battisi_internal_library(battisi_discovery publisher.cpp)
target_link_libraries(battisi_discovery
  PUBLIC battisi::engine
  PRIVATE PkgConfig::avahi Threads::Threads)
