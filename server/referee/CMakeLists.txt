# What is stored, which the store needs without the referee itself.
battisi_internal_library(battisi_records calendar.cpp game_id.cpp records.cpp text_record.cpp)
target_link_libraries(battisi_records PUBLIC battisi::messages)

battisi_internal_library(battisi_referee
  audience.cpp door.cpp guru_seat.cpp hall.cpp lobby.cpp match.cpp matches.cpp offers.cpp
  reception.cpp referee.cpp requests.cpp rulings.cpp sessions.cpp
  timeouts.cpp views.cpp)
target_link_libraries(battisi_referee PUBLIC battisi_records)
