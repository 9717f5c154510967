#include "server/referee/games/lobby.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>

#include "server/referee/match/decisions.hpp"
#include "server/referee/match/transitions.hpp"
#include "server/referee/news/views.hpp"

namespace battisi::referee {
namespace {

using protocol::Opponent;
using protocol::SideChoice;

// The player is saved too, in case the store has forgotten a guest who sat idle.
SaveExtras asked_by(const Session& session) {
  return {.sender = session.id, .also = {*session.player}};
}

GuruSeat guru_at(const std::optional<std::string>& level) { return {level.value_or("medium")}; }

std::optional<Error> check_free_seat(const Match& match) {
  if (match.record().seats.red && match.record().seats.blue)
    return Error{ErrorCode::game_full, "both seats are taken"};
  if (match.status() != Status::waiting) return not_playing(match);
  return std::nullopt;
}

bool has_usual_terms(const GameRecord& record, const Settings& settings) {
  return record.rules == settings.default_rules && record.clock == settings.default_clock &&
         record.start == opening_for(record) && !record.strict && !record.turn_limit;
}

}  // namespace

Error too_many_games_of(PlayerId player, std::size_t limit) {
  return refusal(cause::player_games,
                 fmt::format("a player may have {} unfinished games, and {} has that many", limit,
                             player_id_text(player)),
                 {.limit = limit, .player = player_id_text(player)});
}

std::optional<Error> Lobby::check_room_for(PlayerId player, const LiveGame* except) {
  const auto counts = [&](const LiveGame* game) {
    if (game == except || (game->match().record().event_id && !game->match().record().result))
      return false;
    const Match& match = game->match();
    if (match.status() != Status::finished) return true;
    return match.offer() && match.record().seats_player(match.offer()->by, player);
  };
  if (std::cmp_less(std::ranges::count_if(games_.of_player(player), counts), max_games_per_player))
    return std::nullopt;
  return too_many_games_of(player);
}

std::optional<Error> Lobby::check_may_use_guru(PlayerId player) {
  for (const LiveGame* game : games_.of_player(player)) {
    const GameRecord& record = game->match().record();
    if (record.strict && !record.result && record.status != Status::waiting) {
      return refusal(
          cause::in_strict_game,
          fmt::format("the Guru is not for you while you sit in the strict game {}", record.id));
    }
  }
  return std::nullopt;
}

std::optional<Error> Lobby::check_room_on_server() const {
  if (games_.size() < context_.settings.max_games) return std::nullopt;
  return refusal(cause::server_games,
                 fmt::format("the server is at its limit of {} games", context_.settings.max_games),
                 {.limit = context_.settings.max_games});
}

// A merge has found that they share no game, which must still hold when it is committed.
std::optional<Error> Lobby::check_are_two(PlayerId player, std::optional<PlayerId> opponent) const {
  if (!opponent || !jobs_.is_merging(player, *opponent)) return std::nullopt;
  return refusal(cause::same_player, "an organiser is making one player of you two");
}

void Lobby::charge_to(const Session& session, const GameId& game) {
  games_.find(game)->match().charge_to(shares_.place_for(session.address));
}

GameDescription Lobby::describe(const PlayerRecord& creator, const request::Create& create) const {
  GameDescription description = terms_of(create, context_.settings);
  description.start = create.position;
  description.seed = create.seed ? *create.seed : new_games_.random_seed();
  description.think = create.think;
  description.pace = create.pace.value_or(protocol::default_pace);
  description.listed = create.listed.value_or(true);
  description.practice = create.practice.value_or(false);
  Side side = create.side == SideChoice::blue ? Side::blue : Side::red;
  if (create.side == SideChoice::random) side = toss(*description.seed, Coin::side);
  const Opponent opponent =
      create.opponent.value_or(create.level ? Opponent::guru : Opponent::open);
  description.seats[side] = seat_of(creator);
  if (opponent == Opponent::guru) description.seats[other(side)] = guru_at(create.level);
  if (opponent == Opponent::self) description.seats[other(side)] = seat_of(creator);
  return description;
}

std::optional<Error> Lobby::create(Session& session, const request::Create& create,
                                   std::optional<NamedPlayer> kept_for) {
  if (auto error = create.level ? new_games_.check_level(*create.level) : std::nullopt)
    return error;
  GameDescription description = describe(*session.player, create);
  if (auto error = kept_for ? check_are_two(session.player->id, kept_for->id) : std::nullopt)
    return error;
  description.kept_for = std::move(kept_for);
  if (auto error = new_games_.check(description)) return error;
  const bool has_guru = std::holds_alternative<GuruSeat>(description.seats.red) ||
                        std::holds_alternative<GuruSeat>(description.seats.blue);
  if (auto error = has_guru ? check_may_use_guru(session.player->id) : std::nullopt) return error;
  if (auto error = check_room_for(session.player->id)) return error;
  if (auto error = check_room_on_server()) return error;
  if (auto error = shares_.take_new_game(session.address)) return error;
  charge_to(session, new_games_.start(description, asked_by(session)));
  return std::nullopt;
}

// The oldest game of someone else who is connected, or else the oldest of the player's own.
LiveGame* Lobby::choose_for_quick_join(PlayerId player, bool patient) const {
  LiveGame* own = nullptr;
  for (const auto& [serial, game] : games_.with_free_seat()) {
    const GameRecord& record = game->match().record();
    if (!record.listed || !has_usual_terms(record, context_.settings)) continue;
    if (record.patient && !patient) continue;
    const PlayerId host = record.host();
    if (host != player && sessions_.connection_of(host)) return game;
    if (host == player && own == nullptr) own = game;
  }
  return own;
}

std::optional<Error> Lobby::quick_join(Session& session, bool patient) {
  LiveGame* chosen = choose_for_quick_join(session.player->id, patient);
  if (chosen == nullptr) return create(session, {.patient = patient});
  if (chosen->can_serve()) return join(session, *chosen);
  chosen->add_waiting(session.id);  // It will choose afresh.
  return std::nullopt;
}

void Lobby::begin_with(Session& session, LiveGame& game, const Occupant& occupant) {
  GameRecord record = game.match().record();
  fill_seat(record, record.seats.red ? Side::blue : Side::red, occupant);
  record.kept_for.reset();
  record.status = Status::playing;
  changes_.revise(game, std::move(record), asked_by(session));
}

std::optional<Error> Lobby::join(Session& session, LiveGame& game) {
  if (const auto you = game.match().seat_of(session.player->id)) {
    sessions_.reply(session, state_of(game.match(), you, context_));
    return std::nullopt;
  }
  if (auto error = check_free_seat(game.match())) return error;
  if (const auto& kept_for = game.match().record().kept_for;
      kept_for && kept_for->id != session.player->id)
    return Error{ErrorCode::game_full, "the free seat is kept for someone else"};
  if (game.match().record().patient && !game.match().is_anyone_connected())
    return refusal(cause::host_absent, "the host is away; join when they are back");
  if (auto error = check_are_two(session.player->id, game.match().record().host())) return error;
  if (auto error = check_room_for(session.player->id)) return error;
  begin_with(session, game, seat_of(*session.player));
  return std::nullopt;
}

std::optional<Error> Lobby::seat_guru(Session& session, LiveGame& game,
                                      const std::optional<std::string>& level) {
  if (auto error = level ? new_games_.check_level(*level) : std::nullopt) return error;
  if (auto error = check_free_seat(game.match())) return error;
  if (game.match().record().rated) return not_ratable("level", "is between two players");
  if (auto error = check_may_use_guru(session.player->id)) return error;
  begin_with(session, game, guru_at(level));
  return std::nullopt;
}

void Lobby::decline(Session& session, LiveGame& game, StoreJobs::AfterSave after) {
  GameRecord record = game.match().record();
  if (record.result)
    return sessions_.reply(session, state_of(game.match(), std::nullopt, context_));
  record.declined = true;
  changes_.revise(game, aborted(std::move(record)),
                  {.sender = session.id, .after = std::move(after)});
}

// As they are called now.
const PlayerRecord& Lobby::player_at(const Match& match, Side side) const {
  const auto connection = match.presence(side).connection();
  assert(connection && "an offer lapses when its maker leaves");
  return *sessions_.find(*connection)->player;
}

GameDescription Lobby::describe_rematch(const Match& old) const {
  const GameRecord& record = old.record();
  GameDescription description{
      .rules = record.rules,
      .clock = record.clock,
      .think = record.guru.think,
      .pace = record.guru.pace,
      .listed = record.listed,
      .practice = record.practice,
      .patient = record.patient,
      .strict = record.strict,
      .no_show = record.no_show,
      .turn_limit = record.turn_limit,
      .nodes = {record.guru.nodes.blue, record.guru.nodes.red},
      .rated = record.rated && !record.has_set_position() && old.is_between_people()};
  const bool tosses_again = record.rules.first == First::toss && !record.has_set_position();
  if (!tosses_again) description.start = record.start;
  for (const Side side : both_sides) {
    Occupant& swapped = description.seats[other(side)];
    if (record.seats_guru(side)) {
      swapped = GuruSeat{*record.seats[side]->guru};
    } else {
      swapped = seat_of(player_at(old, side));
    }
  }
  return description;
}

std::optional<Error> Lobby::rematch(Session& session, LiveGame& game) {
  SaveExtras extras{.sender = session.id};
  for (const Side side : both_sides) {
    if (game.match().record().seats_guru(side)) {
      if (auto error = check_may_use_guru(session.player->id)) return error;
      continue;
    }
    const PlayerRecord& player = player_at(game.match(), side);
    if (auto error = check_are_two(session.player->id, player.id)) return error;
    if (auto error = check_room_for(player.id, &game)) return error;
    extras.also.emplace_back(player);  // As in asked_by.
  }
  if (auto error = check_room_on_server()) return error;
  if (auto error = shares_.take_new_game(session.address)) return error;
  extras.after = [this, &game](SaveOutcome /*outcome*/) {
    if (const auto& rematch = game.match().record().rematch)
      recent_.note_rematch(game.id(), *rematch);
  };
  charge_to(session,
            new_games_.start_rematch(game, describe_rematch(game.match()), std::move(extras)));
  return std::nullopt;
}

}  // namespace battisi::referee
