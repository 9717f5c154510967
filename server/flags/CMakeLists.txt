find_package(CLI11 REQUIRED)

battisi_internal_library(battisi_flags clock.cpp command.cpp)
target_link_libraries(battisi_flags PUBLIC battisi::messages PRIVATE CLI11::CLI11)
target_compile_definitions(battisi_flags PUBLIC BATTISI_VERSION="${PROJECT_VERSION}")
