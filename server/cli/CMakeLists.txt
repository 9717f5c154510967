add_executable(battisi
  analyse.cpp
  main.cpp
  perft.cpp
)
battisi_defaults(battisi)
target_link_libraries(battisi PRIVATE
  battisi_ai
  battisi_flags
)
