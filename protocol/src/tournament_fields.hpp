// The fields of ratings and events, as fields.hpp has those of games.
#pragma once

#include "club_fields.hpp"

namespace battisi::protocol::wire {

// Ratings

void fields(auto& io, Is<request::Ratings> auto& ratings) {
  io.if_set("bots", ratings.bots);
  io.if_set("from", ratings.from);
}

void fields(auto& io, Is<request::RatingHistory> auto& history) {
  io.if_set("player", history.player);
  io.if_set("from", history.from);
}

void fields(auto& io, Is<LadderEntry> auto& entry) {
  io.always("rank", entry.rank);
  io.always("id", entry.id);
  io.always("name", entry.name);
  io.always("rating", entry.rating);
  io.always("deviation", entry.deviation);
  io.always("games", entry.games);
  io.always("provisional", entry.provisional);
}

void fields(auto& io, Is<RatingsPage> auto& page) {
  io.always("season", page.season);
  io.always("players", page.players);
  io.always("next", page.next);
}

void fields(auto& io, Is<RatingStep> auto& step) {
  io.always("game", step.game);
  io.always("rating", step.rating);
  io.always("change", step.change);
}

void fields(auto& io, Is<RatingHistoryPage> auto& page) {
  io.always("player", page.player);
  io.always("games", page.games);
  io.always("steps", page.steps);
  io.always("next", page.next);
}

// Requests about events

void fields(auto& io, Is<request::Events> auto& events) {
  io.if_set("cursor", events.cursor);
  io.if_set("follow", events.follow);
}

void fields(
    auto& io,
    Is<request::Event, request::Standings, request::Pairings, request::EnterEvent,
       request::LeaveEvent, request::ReadyForBoard, admin::EnterPlayers, admin::RemoveEntrant,
       admin::NextRound, admin::EndEvent, admin::PauseEvent, admin::ResumeEvent> auto& about) {
  io.always("event", about.event);
  if constexpr (requires { about.round; }) io.if_set("round", about.round);
  if constexpr (requires { about.from; }) io.if_set("from", about.from);
  if constexpr (requires { about.ready; }) io.if_set("ready", about.ready);
  if constexpr (requires { about.players; }) io.always("players", about.players);
  if constexpr (requires { about.player; }) io.always("player", about.player);
}

void fields(auto& io, Is<admin::CreateEvent> auto& create) {
  io.always("name", create.name);
  io.always("format", create.format);
  io.always("clock", create.clock);
  io.if_set("rounds", create.rounds, Range{1, max_swiss_rounds});
  io.if_set("games", create.games, Range{1, max_games_of_pairing});
  io.if_set("openings", create.openings);
  io.if_set("boards", create.boards, Range{1, max_entrants / 2});
  io.if_set("rules", create.rules);
  kind_fields(io, create);
  io.if_set("auto_ms", create.auto_break, Range{0, longest_break.count()});
  io.if_set("date", create.date);
}

void fields(auto& io, Is<admin::StartBoards> auto& start) {
  io.always("event", start.event);
  io.if_set("board", start.board);
}

void fields(auto& io, Is<admin::ScoreBoard> auto& score) {
  io.always("event", score.event);
  io.always("board", score.board);
  io.always("result", score.result);
  io.if_set("round", score.round);
  io.if_set("number", score.number);
}

// What is told of events

void fields(auto& io, Is<EventState> auto& event) {
  io.always("event", event.event);
  io.always("name", event.name);
  io.always("date", event.date);
  io.always("format", event.format);
  io.always("status", event.status);
  io.always("round", event.round);
  io.always("rounds", event.rounds);
  io.always("entrants", event.entrants);
  io.always("games", event.games);
  io.always("rules", event.rules);
  io.always("clock", event.clock);
  kind_fields(io, event);
  io.if_set("boards", event.boards);
  io.if_set("auto_ms", event.auto_break);
  io.if_set("paused", event.paused);
  io.always("edition", event.edition);
}

void fields(auto& io, Is<EventsPage> auto& page) {
  io.always("events", page.events);
  io.always("next", page.next);
}

void fields(auto& io, Is<Standing> auto& standing) {
  io.always("rank", standing.rank);
  io.always("id", standing.id);
  io.always("name", standing.name);
  io.always("points", standing.points);
  io.always("buchholz", standing.buchholz);
  io.always("sonneborn_berger", standing.sonneborn_berger);
  io.always("beads", standing.beads);
  io.if_set("left", standing.left);
}

void fields(auto& io, Is<Pairing> auto& pairing) {
  io.always("round", pairing.round);
  io.always("board", pairing.board);
  io.always("number", pairing.number);
  io.always("red", pairing.red);
  io.always("blue", pairing.blue);
  io.always("game", pairing.game);
  io.always("score", pairing.score);
  io.if_set("unplayed", pairing.unplayed);
  io.if_set("own_ruling", pairing.own_ruling);
  io.if_set("ready", pairing.ready);
  io.if_set("paused", pairing.paused);
}

void fields(auto& io, Is<StandingsPage, PairingsPage> auto& page) {
  io.always("event", page.event);
  io.always("edition", page.edition);
  if constexpr (requires { page.standings; }) io.always("standings", page.standings);
  if constexpr (requires { page.pairings; }) io.always("pairings", page.pairings);
  io.always("next", page.next);
}

void fields(auto& io, Is<Fixture> auto& fixture) {
  io.always("round", fixture.round);
  io.always("board", fixture.board);
  io.always("side", fixture.side);
  io.always("opponent", fixture.opponent);
  io.always("ready", fixture.ready);
  io.always("opponent_ready", fixture.opponent_ready);
  io.always("game", fixture.game);
}

void fields(auto& io, Is<Entry> auto& entry) {
  io.always("event", entry.event);
  io.always("name", entry.name);
  io.always("status", entry.status);
  io.always("entered", entry.entered);
  io.always("round", entry.round);
  io.always("fixture", entry.fixture);
  io.if_set("bye", entry.bye);
  io.if_set("paused", entry.paused);
}

}  // namespace battisi::protocol::wire
