// The fields of the club's requests and messages, as fields.hpp has those of games.
#pragma once

#include "battisi/protocol/club.hpp"
#include "fields.hpp"

namespace battisi::protocol::wire {

// People

void fields(auto& io, Is<request::Players, admin::Players> auto& players) {
  io.if_set("name", players.name);
  io.if_set("online", players.online);
  io.if_set("cursor", players.cursor);
  if constexpr (requires { players.follow; }) io.if_set("follow", players.follow);
  if constexpr (requires { players.kept; }) io.if_set("kept", players.kept);
}

void fields(auto& io, Is<request::Challenge> auto& challenge) {
  io.always("player", challenge.player);
  fields(io, challenge.terms);
}

void fields(
    auto& io,
    Is<request::DeclineChallenge, ChallengeClosed, admin::Pause, admin::Resume> auto& about) {
  io.always("game", about.game);
}

void fields(auto& io, Is<request::Recovery> auto& recovery) {
  io.if_set("revoke", recovery.revoke);
}

void fields(auto& io, Is<Person> auto& person) {
  io.always("id", person.id);
  io.always("name", person.name);
  io.always("connected", person.connected);
  io.always("playing", person.playing);
  io.always("bot", person.bot);
  io.always("rating", person.rating);
  io.if_set("provisional", person.provisional);
  io.if_set("organiser", person.organiser);
  io.if_set("address", person.address);
  io.if_set("banned", person.banned);
  io.if_set("added", person.added);
}

void fields(auto& io, Is<PlayersPage> auto& page) {
  io.always("players", page.players);
  io.always("next", page.next);
}

void fields(auto& io, Is<Challenged> auto& challenge) {
  io.always("game", challenge.game);
  io.always("from", challenge.from);
  io.always("side", challenge.side);
  io.always("rules", challenge.rules);
  io.always("clock", challenge.clock);
  io.if_set("start", challenge.start);
  io.if_set("patient", challenge.patient);
  kind_fields(io, challenge.kind);
}

void fields(auto& io, Is<RecoveryCode> auto& recovery) {
  io.always("code", recovery.code);
  io.if_set("token", recovery.token);
}

// Reviews

void fields(auto& io, Is<ReviewedTurn> auto& turn) {
  io.always("side", turn.side);
  io.always("score", turn.score);
  io.if_set("mistake", turn.mistake);
  io.if_set("beads", turn.beads);
  io.if_set("better", turn.better);
}

void fields(auto& io, Is<ReviewPage> auto& page) {
  io.always("game", page.game);
  io.always("done", page.done);
  io.always("from", page.from);
  io.always("turns", page.turns);
  io.always("next", page.next);
}

void fields(auto& io, Is<request::Review> auto& review) {
  io.always("game", review.game);
  io.if_set("from", review.from);
}

// Organisers' requests

void fields(auto& io, Is<request::Organise> auto& organise) { io.always("key", organise.key); }

void fields(auto& /*io*/, Is<admin::Key, admin::Pin, admin::Season> auto& /*empty*/) {}

void fields(auto& io, Is<admin::Games, admin::Log> auto& page) { io.if_set("cursor", page.cursor); }

void fields(auto& io, Is<admin::Grant, admin::Revoke, admin::Kick, admin::Ban, admin::Unban,
                         admin::Code, admin::Rename, admin::Merge> auto& about) {
  io.always("player", about.player);
  if constexpr (requires { about.name; }) io.always("name", about.name);
  if constexpr (requires { about.into; }) io.always("into", about.into);
}

void fields(auto& io, Is<admin::Door> auto& door) { io.if_set("open", door.open); }

void fields(auto& io, Is<admin::Add> auto& add) { io.always("name", add.name); }

void fields(auto& io, Is<admin::Pair> auto& pair) {
  io.always("red", pair.red);
  io.always("blue", pair.blue);
  io.if_set("rules", pair.rules);
  io.if_set("clock", pair.clock);
  io.if_set("patient", pair.patient);
  kind_fields(io, pair);
}

void fields(auto& io, Is<admin::SetResult> auto& set) {
  io.always("game", set.game);
  io.always("result", set.result);
}

void fields(auto& io, Is<admin::Time> auto& time) {
  constexpr auto longest = std::chrono::floor<std::chrono::seconds>(TimeControl::longest).count();
  io.always("game", time.game);
  io.always("side", time.side);
  io.always("seconds", time.seconds, Range{-longest, longest});
}

void fields(auto& io, Is<admin::Announce, Announcement> auto& announcement) {
  io.always("text", announcement.text);
}

// What comes of them

void fields(auto& io, Is<Done> auto& done) {
  io.if_set("player", done.player);
  io.if_set("game", done.game);
  io.if_set("code", done.code);
  io.if_set("key", done.key);
  io.if_set("event", done.event);
}

void fields(auto& io, Is<DoorState> auto& door) {
  io.always("open", door.open);
  io.always("pin", door.pin);
}

void fields(auto& io, Is<LogEntry> auto& entry) {
  io.always("number", entry.number);
  io.always("time", entry.time);
  io.always("by", entry.by);
  io.always("action", entry.action);
  io.if_set("player", entry.player);
  io.if_set("other", entry.other);
  io.if_set("game", entry.game);
  io.if_set("detail", entry.detail);
  io.if_set("event", entry.event);
}

void fields(auto& io, Is<LogPage> auto& page) {
  io.always("entries", page.entries);
  io.always("next", page.next);
}

void fields(auto& io, Is<Notice> auto& notice) {
  io.always("action", notice.action);
  io.if_set("player", notice.player);
  io.if_set("game", notice.game);
  io.if_set("event", notice.event);
}

}  // namespace battisi::protocol::wire
