// released_program HOST:PORT PIN KEY: a program written against the released headers. If it stops
// compiling or passing, so do users' programs: mend the headers, and leave this folder alone.
// Its parts are headers, so that the library's headers are compiled once.
#include <iostream>

#include "club_headers.hpp"
// Only then the rest, which include every header.
#include "client_calls.hpp"
#include "club_calls.hpp"
#include "club_types.hpp"
#include "engine_calls.hpp"
#include "protocol_calls.hpp"

int main(int argc, char** argv) try {
  using namespace released;
  require(argc == 4);
  engine_types::check();
  protocol_types::check_messages();
  protocol_types::check_requests();
  protocol_types::check_variants();
  client_types::check();
  club_types::check_review();
  club_types::check_ratings();
  club_types::check_people();
  club_types::check_tournaments();
  club_types::check_organisers();

  engine_calls::generate_turns();
  engine_calls::referee_a_game();
  engine_calls::read_and_write();
  engine_calls::handle_text();
  protocol_calls::use_the_codec();
  protocol_calls::use_the_rest();

  const auto options = client_calls::options_for(argv[1], argv[2]);
  client_calls::be_turned_away(options);
  client_calls::play_blocking(options);
  client_calls::play_with_callbacks(options);
  club_calls::run_a_club(options, argv[3]);
  club_calls::use_callbacks(options);
} catch (const std::exception& error) {
  std::cerr << "broken: " << error.what() << '\n';
  return 1;
}
