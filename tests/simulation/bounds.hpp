// The bound on what one input makes the referee send.
#pragma once

#include <set>

#include "server/referee/context.hpp"
#include "tests/simulation/ledger.hpp"

namespace battisi::test {

// `effects` are those of one input. That may be the commit of what an organiser did to a player,
// or of the boards that an event starts together.
inline void check_work_is_bounded(const std::vector<referee::Effect>& effects,
                                  const referee::Pacing& pacing, bool organiser_acted) {
  std::set<records::GameId> games;
  std::size_t replies = 0;
  std::map<std::string_view, std::size_t> news;  // By its type.
  std::size_t watchers = 0;
  std::size_t states = 0;
  bool someone_came_or_went = false;
  for (const referee::Effect& effect : effects) {
    if (const auto* note = std::get_if<referee::Note>(&effect))
      someone_came_or_went |= note->event == "player arrived" || note->event == "player left" ||
                              note->event == "organiser acted";
    if (std::holds_alternative<referee::Ready>(effect)) ++replies;
    if (const auto* send = std::get_if<referee::Send>(&effect)) {
      const auto* state = send->message.body.get_if<protocol::GameState>();
      require(!send->message.body.is<protocol::Listing>() &&
                  (state == nullptr || state->you || send->message.re || replies > 0),
              "what is the same for many is shared");
      if (state != nullptr) games.insert(state->game);
    }
    if (const auto* publish = std::get_if<referee::Publish>(&effect)) {
      const std::string_view type = protocol::type_of(publish->bulletins.at(0)->message.body);
      const bool is_state = type == protocol::GameState::type;
      (is_state ? watchers : news[type]) += publish->to.size() * publish->bulletins.size();
      states += is_state ? 1 : 0;
    }
  }
  for (const auto& [type, count] : news)
    require(count <= pacing.readers_at_once * pacing.listings_at_once,
            "followers are told a little at a time");
  require(watchers <= pacing.readers_at_once + states * pacing.few_watchers,
          "a crowd is told a little at a time");
  // A player's own games go together. A save may hold two, and each request is about one.
  require(
      someone_came_or_went || organiser_acted || games.size() <= pacing.games_at_once + 2 + replies,
      "games are seen to a few at a time");
}

}  // namespace battisi::test
