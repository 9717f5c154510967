// Events played out on paper, for the tests of pairing and standings.
#pragma once

#include <algorithm>

#include "battisi/engine/random.hpp"
#include "server/scoring/progress.hpp"

namespace battisi::test {

inline void add_entrant(records::EventRecord& event) {
  const int number = static_cast<int>(event.entrants.size()) + 1;
  event.entrants.push_back(
      {.id = records::player_id_text(number), .seed = number, .entered_in = event.round()});
}

inline records::EventRecord event_of(records::EventFormat format, int entrants, int games = 1) {
  records::EventRecord event{{.format = format, .games = games}};
  if (format == records::EventFormat::swiss) event.header.rounds = protocol::max_swiss_rounds;
  for (int each = 0; each < entrants; ++each) add_entrant(event);
  return event;
}

inline void catch_up(records::EventRecord& event) {
  for (auto due = scoring::due_change(event); !due.is_empty(); due = scoring::due_change(event))
    due.apply_to(event);
}

// False if no pairing is left.
inline bool pair_next_round(records::EventRecord& event) {
  const records::EventChange change{.pairings = scoring::next_round(event)};
  change.apply_to(event);
  catch_up(event);
  return !change.is_empty();
}

// Red's score is in half points.
inline records::Outcome played(int red_halves, int beads = 0) {
  return {.score = {{red_halves}, {2 - red_halves}}, .beads = beads};
}

inline records::Outcome no_show(std::optional<Side> came) {
  records::Outcome outcome{.unplayed = records::Unplayed::no_show};
  if (came) outcome.score[*came] = {2};
  return outcome;
}

inline void leave(records::EventRecord& event, const records::EntrantId& id) {
  std::ranges::find(event.entrants, id, &records::EntrantRecord::id)->membership =
      records::Membership::left;
  catch_up(event);
}

// With any tie-breaks that come of it.
inline void play_round(records::EventRecord& event, const auto& outcome_of) {
  while (scoring::first_open_game(event) != nullptr) {
    for (records::PairingRecord& game : event.pairings) {
      if (!game.outcome) game.outcome = outcome_of(game);
    }
    catch_up(event);
  }
}

}  // namespace battisi::test
