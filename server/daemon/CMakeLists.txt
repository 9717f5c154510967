# As headers alone, since their shared libraries' names differ between releases.
find_path(SPDLOG_INCLUDE spdlog/logger.h REQUIRED)
find_path(TOMLPLUSPLUS_INCLUDE toml++/toml.h REQUIRED)

target_sources(battisi_setup PRIVATE config.cpp config_file.cpp config_text.cpp log.cpp systemd.cpp)
target_include_directories(battisi_setup SYSTEM PRIVATE ${SPDLOG_INCLUDE} ${TOMLPLUSPLUS_INCLUDE})
target_compile_definitions(battisi_setup PRIVATE SPDLOG_FMT_EXTERNAL FMT_HEADER_ONLY)

target_sources(battisi_play PRIVATE guru_pool.cpp load_thread.cpp search_queue.cpp store_thread.cpp)
target_link_libraries(battisi_play PUBLIC battisi_ai)
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  # 32-bit Raspberry Pi OS compiles for ARMv6, which has no 64-bit atomic instructions.
  target_link_libraries(battisi_play PUBLIC atomic)
endif()

target_sources(battisid PRIVATE
  archive_keeper.cpp daemon.cpp expiry_sweeps.cpp game_loop.cpp host.cpp main.cpp metrics.cpp
  setup.cpp storage_standing.cpp table_child.cpp table_keeper.cpp)
