find_package(spdlog REQUIRED)

# The parts that unit tests reach.
battisi_internal_library(battisi_workers guru_pool.cpp store_thread.cpp)
target_link_libraries(battisi_workers PUBLIC battisi_ai battisi_store)

add_executable(battisid
  banner.cpp
  config.cpp
  daemon.cpp
  host.cpp
  log.cpp
  main.cpp
  setup.cpp
  table_child.cpp
  table_keeper.cpp
)
battisi_defaults(battisid)
target_link_libraries(battisid PRIVATE
  battisi_discovery
  battisi_flags
  battisi_net
  battisi_referee
  battisi_workers
  spdlog::spdlog
)
