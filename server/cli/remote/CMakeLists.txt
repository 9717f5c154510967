battisi_internal_library(battisi_remote connect.cpp known_servers.cpp line_reader.cpp)
target_link_libraries(battisi_remote PUBLIC battisi::client battisi_flags)
