# As headers alone, since their shared libraries' names differ between releases.
find_path(SPDLOG_INCLUDE spdlog/logger.h REQUIRED)
find_path(TOMLPLUSPLUS_INCLUDE toml++/toml.h REQUIRED)

battisi_internal_library(battisi_daemon
  archive_maintenance.cpp box_link.cpp config.cpp config_file.cpp config_text.cpp daemon.cpp expiry_sweeps.cpp
  guru_pool.cpp host.cpp job_thread.cpp log.cpp real_surroundings.cpp search_queue.cpp
  setup.cpp storage_status.cpp store_thread.cpp systemd.cpp table_child.cpp table_provider.cpp)
target_link_libraries(battisi_daemon
  PUBLIC battisi_ai battisi_box battisi_control battisi_discovery battisi_downloads battisi_flags
    battisi_loop battisi_review battisi_site)
target_include_directories(battisi_daemon SYSTEM PRIVATE ${SPDLOG_INCLUDE} ${TOMLPLUSPLUS_INCLUDE})
# These have toml++, Asio and spdlog. Together they would not fit in a Pi's memory.
set_source_files_properties(config_file.cpp daemon.cpp log.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(log.cpp PROPERTIES
  COMPILE_DEFINITIONS "SPDLOG_FMT_EXTERNAL;FMT_HEADER_ONLY")
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  # 32-bit Raspberry Pi OS compiles for ARMv6, which has no 64-bit atomic instructions.
  target_link_libraries(battisi_daemon PUBLIC atomic)
endif()

add_executable(battisid main.cpp)
battisi_defaults(battisid)
target_link_libraries(battisid PRIVATE battisi_daemon)
