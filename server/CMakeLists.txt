find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Each target here is one unit for the compiler, to which several folders add their files. It has
# one level of optimisation, and no more code than a Pi has the memory to compile.

# Both programs: a game's way to and from the disk.
battisi_internal_library(battisi_storage)
battisi_optimise_less(-O1 battisi_storage)
target_link_libraries(battisi_storage PUBLIC
  battisi::protocol battisi_fmt battisi_services Boost::json Threads::Threads)

# Both programs: flags, and what a page, a club or an operator asks for now and then.
battisi_internal_library(battisi_services)
battisi_optimise_less(-Og battisi_services)
target_link_libraries(battisi_services PUBLIC battisi_storage)

# The daemon: the referee's core.
battisi_internal_library(battisi_play)
target_link_libraries(battisi_play PUBLIC battisi_room battisi_storage)

# The daemon: the rest of the referee, and the club.
battisi_internal_library(battisi_room)
battisi_optimise_less(-Og battisi_room)
target_link_libraries(battisi_room PUBLIC battisi_play)

# The daemon: its settings, its log and its advert.
battisi_internal_library(battisi_setup)
battisi_optimise_less(-Og battisi_setup)
target_link_libraries(battisi_setup PUBLIC battisi_services)

# The daemon: its sockets and its wiring.
add_executable(battisid)
battisi_defaults(battisid)
battisi_optimise_less(-O1 battisid)
target_link_libraries(battisid PRIVATE battisi_play battisi_setup)

# The command: its clients of a server.
battisi_internal_library(battisi_clients)
battisi_optimise_less(-Og battisi_clients)
target_link_libraries(battisi_clients PUBLIC battisi::client battisi_storage)

add_subdirectory(os)
add_subdirectory(flags)
add_subdirectory(records)
add_subdirectory(referee)
add_subdirectory(club)
add_subdirectory(store)
add_subdirectory(archive)
add_subdirectory(net)
add_subdirectory(site)
add_subdirectory(discovery)
add_subdirectory(control)
add_subdirectory(daemon)
add_subdirectory(terminal)
add_subdirectory(bots)
add_subdirectory(cli)

include(GNUInstallDirs)
install(TARGETS battisid battisi COMPONENT programs)
