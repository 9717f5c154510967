find_package(CLI11 REQUIRED)
target_sources(battisi_services PRIVATE clock.cpp command.cpp)
target_link_libraries(battisi_services PRIVATE CLI11::CLI11)
target_compile_definitions(battisi_services PUBLIC BATTISI_VERSION="${PROJECT_VERSION}")
