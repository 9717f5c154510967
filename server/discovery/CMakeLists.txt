pkg_check_modules(avahi REQUIRED IMPORTED_TARGET avahi-client)
target_sources(battisi_setup PRIVATE publisher.cpp)
target_link_libraries(battisi_setup PRIVATE PkgConfig::avahi)
