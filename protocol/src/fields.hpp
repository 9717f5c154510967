// The fields of every object on the wire, stated once for the encoder and the decoder.
//
//   io.always(key, field)   null stands for an empty optional
//   io.if_set(key, field)   an empty optional is left out
//   io.only_these()         in a request, any other key is an error
#pragma once

#include <concepts>
#include <type_traits>

#include "battisi/protocol/messages.hpp"
#include "battisi/protocol/requests.hpp"

namespace battisi::protocol::wire {

struct Range {
  std::int64_t least = std::numeric_limits<std::int64_t>::min();
  std::int64_t most = std::numeric_limits<std::int64_t>::max();
};

// Const for the encoder, mutable for the decoder.
template <class T, class... Wanted>
concept Is = (std::same_as<std::remove_const_t<T>, Wanted> || ...);

void fields(auto& /*io*/, Is<Ping, Pong, Unknown, request::Bye> auto& /*empty*/) {}

void fields(auto& io, Is<Rules, RuleChoices> auto& rules) {
  io.if_set("forced_capture", rules.forced_capture);
  io.if_set("forced_chain", rules.forced_chain);
  io.if_set("first", rules.first);
  io.if_set("capture_target", rules.capture_target, Range{1, beads_per_side});
  io.if_set("draw_turns", rules.draw_turns, Range{min_draw_turns, max_draw_turns});
  io.if_set("stall", rules.stall);
  io.only_these();
}

void fields(auto& io, Is<TimeControl> auto& control) {
  constexpr auto longest = TimeControl::longest.count();
  io.always("base_ms", control.base, Range{TimeControl::shortest_base.count(), longest});
  io.if_set("increment_ms", control.increment, Range{0, longest});
  io.only_these();
}

// Requests

void fields(auto& io, Is<request::Hello> auto& hello) {
  io.if_set("name", hello.name);
  io.pin(hello.pin);
  io.if_set("token", hello.token);
  io.if_set("code", hello.code);
  io.if_set("bot", hello.bot);
  io.if_set("says_ready", hello.says_ready);
  io.if_set("unlisted", hello.unlisted);
}

void fields(auto& io, Is<EventBoard> auto& event) {
  io.always("id", event.id);
  io.always("name", event.name);
  io.always("round", event.round);
  io.always("board", event.board);
}

// Of a request or of a message.
void kind_fields(auto& io, auto& kind) {
  constexpr auto longest = TimeControl::longest.count();
  if constexpr (requires { kind.strict; }) io.if_set("strict", kind.strict);
  io.if_set("rated", kind.rated);
  io.if_set("no_show_ms", kind.no_show, Range{TimeControl::shortest_base.count(), longest});
  io.if_set("turn_ms", kind.turn_limit, Range{shortest_turn_limit.count(), longest});
  if constexpr (requires { kind.nodes; }) io.if_set("nodes", kind.nodes, Range{1, max_guru_nodes});
  if constexpr (requires { kind.ruling; }) {
    io.if_set("ruling", kind.ruling);
    io.if_set("own_ruling", kind.own_ruling);
    io.if_set("event", kind.event);
  }
}

void fields(auto& io, Is<request::Create> auto& create) {
  io.if_set("opponent", create.opponent);
  io.if_set("level", create.level);
  io.if_set("side", create.side);
  io.if_set("rules", create.rules);
  io.if_set("clock", create.clock);
  io.if_set("position", create.position);
  io.if_set("listed", create.listed);
  io.if_set("practice", create.practice);
  io.if_set("think_ms", create.think, Range{0, TimeControl::longest.count()});
  io.if_set("pace_ms", create.pace, Range{0, longest_pace.count()});
  io.if_set("seed", create.seed);
  io.if_set("patient", create.patient);
  kind_fields(io, create);
}

void fields(auto& io, Is<request::Join> auto& join) {
  io.if_set("game", join.game);
  io.if_set("patient", join.patient);
}

void fields(auto& io, Is<request::SeatGuru> auto& seat) {
  io.always("game", seat.game);
  io.if_set("level", seat.level);
}

void fields(auto& io, Is<request::Move, request::EndChain, request::Turn> auto& action) {
  io.always("game", action.game);
  io.always("seq", action.seq);
  if constexpr (requires { action.path; }) io.always("path", action.path);
  if constexpr (requires { action.from; }) {
    io.always("from", action.from);
    io.always("to", action.to);
  }
}

void fields(auto& io, Is<request::Resign> auto& resign) {
  io.always("game", resign.game);
  io.if_set("ruling", resign.ruling);
}

void fields(auto& io, Is<request::Abort, request::Claim, request::Resume, request::Sync,
                         request::Watch, request::Unwatch, request::Hint> auto& about) {
  io.always("game", about.game);
}

void fields(auto& io, Is<request::Offer, request::Accept, request::Decline> auto& offer) {
  io.always("game", offer.game);
  io.always("kind", offer.kind);
  io.if_set("seq", offer.seq);
}

void fields(auto& io, Is<request::History, request::Record> auto& page) {
  io.always("game", page.game);
  io.if_set("from", page.from);
}

void fields(auto& io, Is<request::List> auto& list) {
  io.if_set("status", list.status);
  io.if_set("player", list.player);
  io.if_set("cursor", list.cursor);
  io.if_set("follow", list.follow);
  io.if_set("name", list.name);
}

// The server's messages

void fields(auto& io, Is<Player> auto& player) {
  io.always("id", player.id);
  io.always("name", player.name);
}

void fields(auto& io, Is<ServerInfo> auto& server) {
  io.always("id", server.id);
  io.always("name", server.name);
  io.always("version", server.version);
  io.always("levels", server.levels);
  io.if_set("features", server.features);
  io.if_set("pin_stamp", server.pin_stamp);
  io.if_set("level_ratings", server.level_ratings);
}

void fields(auto& io, Is<Limits> auto& limits) {
  io.always("line_bytes", limits.line_bytes);
  io.always("messages_per_second", limits.messages_per_second);
  io.always("ping_ms", limits.ping);
  io.always("missed_pings", limits.missed_pings);
  io.always("reconnect_ms", limits.reconnect);
}

void fields(auto& io, Is<Defaults> auto& defaults) {
  io.always("rules", defaults.rules);
  io.always("clock", defaults.clock);
}

void fields(auto& io, Is<Welcome> auto& welcome) {
  io.always("player", welcome.player);
  io.always("token", welcome.token);
  io.always("server", welcome.server);
  io.always("limits", welcome.limits);
  io.always("defaults", welcome.defaults);
  io.always("games", welcome.games);
  io.if_set("organiser", welcome.organiser);
}

void fields(auto& io, Is<Seat> auto& seat) {
  io.always("id", seat.id);
  io.always("name", seat.name);
  io.always("guru", seat.guru);
  io.always("connected", seat.connected);
  io.always("reconnect_ms", seat.reconnect);
  io.if_set("bot", seat.bot);
  io.if_set("nodes", seat.nodes);
  io.if_set("rating", seat.rating);
  io.if_set("provisional", seat.provisional);
  io.if_set("rating_change", seat.rating_change);
}

void fields(auto& io, Is<Seats> auto& seats) {
  io.always("red", seats.red);
  io.always("blue", seats.blue);
}

void fields(auto& io, Is<Clock> auto& clock) {
  fields(io, clock.control);
  io.always("red_ms", clock.left.red);
  io.always("blue_ms", clock.left.blue);
  io.always("running", clock.running);
}

void fields(auto& io, Is<OpenOffer> auto& offer) {
  io.always("kind", offer.kind);
  io.always("by", offer.by);
}

void fields(auto& io, Is<Result> auto& result) {
  io.always("winner", result.winner);
  io.always("reason", result.reason);
}

void fields(auto& io, Is<Turn> auto& turn) {
  io.always("side", turn.side);
  io.always("path", turn.path);
  io.always("captured", turn.captured);
}

void fields(auto& io, Is<GameState> auto& state) {
  io.always("game", state.game);
  io.always("status", state.status);
  io.always("you", state.you);
  io.always("seq", state.seq);
  io.always("ply", state.ply);
  io.board_turn_and_quiet(state.position);
  io.always("chain", state.chain);
  io.always("legal", state.legal);
  io.always("can_end_chain", state.can_end_chain);
  io.always("last", state.last);
  io.always("players", state.players);
  io.always("rules", state.rules);
  io.always("clock", state.clock);
  io.always("offer", state.offer);
  io.always("pause", state.pause);
  io.always("claim_ms", state.claim);
  io.always("result", state.result);
  io.always("rematch", state.rematch);
  io.if_set("abort_ms", state.abort);
  io.if_set("patient", state.patient);
  kind_fields(io, state.kind);
  io.if_set("listed", state.listed);
  io.if_set("paused_by_organiser", state.paused_by_organiser);
  io.if_set("declined", state.declined);
  io.if_set("turn_left_ms", state.turn_left);
  io.if_set("kept_for", state.kept_for);
}

void fields(auto& io, Is<TimedTurn> auto& timed) {
  fields(io, timed.turn);
  io.always("ms", timed.time);
}

void fields(auto& io, Is<HistoryPage> auto& page) {
  io.always("game", page.game);
  io.always("start", page.start);
  io.always("from", page.from);
  io.always("turns", page.turns);
  io.always("next", page.next);
}

void fields(auto& io, Is<RecordPage> auto& page) {
  io.always("game", page.game);
  io.always("text", page.text);
  io.always("next", page.next);
}

void fields(auto& io, Is<Listing> auto& listing) {
  io.always("game", listing.game);
  io.always("status", listing.status);
  io.always("players", listing.players);
  io.always("rules", listing.rules);
  io.always("clock", listing.clock);
  io.always("ply", listing.ply);
  io.always("result", listing.result);
  io.always("created", listing.created);
  io.if_set("patient", listing.patient);
  kind_fields(io, listing.kind);
  io.if_set("start", listing.start);
}

void fields(auto& io, Is<GamesPage> auto& page) {
  io.always("games", page.games);
  io.always("next", page.next);
}

void fields(auto& io, Is<Hint> auto& hint) {
  io.always("game", hint.game);
  io.always("seq", hint.seq);
  io.always("path", hint.path);
  io.always("score", hint.score);
  io.always("threatened", hint.threatened);
}

void fields(auto& io, Is<Error> auto& error) {
  io.always("code", error.code);
  io.always("message", error.message);
  io.if_set("game", error.game);
  io.if_set("tries_left", error.tries_left);
  io.if_set("retry_ms", error.retry);
  io.if_set("cause", error.cause);
  io.if_set("limit", error.limit);
  io.if_set("field", error.field);
  io.if_set("player", error.player);
}

}  // namespace battisi::protocol::wire
