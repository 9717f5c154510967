add_library(battisi_engine STATIC
  src/game.cpp src/notation.cpp src/perft.cpp src/state.cpp src/text.cpp src/text_input.cpp
  src/turns.cpp
  src/record/record.cpp src/record/record_builder.cpp
  src/record/record_reader.cpp src/record/record_reasons.cpp src/record/record_titles.cpp
  src/record/record_words.cpp)
add_library(battisi::engine ALIAS battisi_engine)
battisi_defaults(battisi_engine)
target_compile_options(battisi_engine PRIVATE ${BATTISI_SEARCH_FLAGS})
target_include_directories(battisi_engine PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# In a large unit the compiler inlines less of the generator, which costs a quarter of its speed.
set_source_files_properties(src/perft.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
