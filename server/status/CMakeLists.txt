find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json)
battisi_internal_library(battisi_status display.cpp report.cpp status_socket.cpp)
target_link_libraries(battisi_status PUBLIC battisi_site PRIVATE Boost::json)
