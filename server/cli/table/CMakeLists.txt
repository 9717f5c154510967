battisi_internal_library(battisi_table
  panel.cpp screen.cpp seating.cpp table.cpp table_commands.cpp typed_move.cpp waiter.cpp
  wording.cpp)
target_link_libraries(battisi_table PUBLIC battisi_picture battisi_remote)
