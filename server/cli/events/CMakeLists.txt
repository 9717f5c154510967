target_sources(battisi PRIVATE
  crosstable.cpp event_changes.cpp event_choices.cpp event_command.cpp event_csv.cpp event_page.cpp
  event_readings.cpp openings_file.cpp ratings.cpp stored_events.cpp)
