#include "server/club/game_actions.hpp"

#include <fmt/core.h>

#include "server/club/player_lookup.hpp"

namespace battisi::club {
namespace {

constexpr Millis time_to_fold_ledger = std::chrono::seconds{10};

std::optional<NamedPlayer> person_in(const Occupant& occupant) {
  const auto* person = std::get_if<PersonSeat>(&occupant);
  return person != nullptr ? std::optional{NamedPlayer{person->id, person->name}} : std::nullopt;
}

}  // namespace

// Pairing

void GameActions::find_occupant(const std::string& who, std::function<void(Occupant)> then) {
  if (const std::string lower = lower_case(trimmed(who)); lower.starts_with(guru_prefix))
    return then(GuruSeat{lower.substr(guru_prefix.size())});
  errands_.find_player(who, [this, then = std::move(then)](const FoundPlayer& found) {
    if (found.player->is_banned) return errands_.refuse(is_banned(*found.player));
    if (found.unfinished.size() >= max_games_per_player)
      return errands_.refuse(too_many_games_of(found.player->id));
    then(seat_of(*found.player));
  });
}

void GameActions::act(Deed deed, const admin::Pair& pair) {
  find_occupant(pair.red, [this, deed = std::move(deed), pair](const Occupant& red) {
    find_occupant(pair.blue, [this, deed, pair, red](const Occupant& blue) {
      GameDescription description = terms_of(pair, referee_.context.settings);
      description.seats = {red, blue};
      start(deed, description);
    });
  });
}

void GameActions::start(Deed deed, const GameDescription& description) {
  deed.player = person_in(description.seats.red);
  deed.other = person_in(description.seats.blue);
  if (deed.player && deed.other && deed.player->id == deed.other->id)
    return errands_.refuse(refusal(cause::same_player, "a pairing needs two players"));
  auto error = referee_.new_games.check(description);
  if (!error) error = referee_.lobby.check_room_on_server();
  if (error) return errands_.refuse(*std::move(error));
  for (const Side side : both_sides) {
    if (const auto* guru = std::get_if<GuruSeat>(&description.seats[side]))
      deed.detail =
          fmt::format("{}{}{}", deed.detail ? *deed.detail + " " : "", guru_prefix, guru->level);
  }
  GameRecord record = referee_.new_games.make_record(description);
  deed.game = record.id;
  Occasion occasion{.also = {deed},
                    .after = errands_.if_committed([this, deed, record] { report(deed, record); })};
  referee_.changes.create(std::move(record), std::move(occasion));
}

// Changing a game

void GameActions::act(Deed deed, const admin::SetResult& set) {
  deed.detail = name_of(set.result);
  find_game(set.game, [this, deed, verdict = set.result](const LiveGame& game) {
    const auto event = game.match().record().event_id;
    if (!event) return set_result(deed, game.id(), verdict);
    event_steps_.find_for(
        deed, event_id_text(*event),
        [this, id = game.id(), verdict](const Deed& in_event, const EventPointer& found) {
          const PairingRecord* pairing = found->record.find_game(id);
          if (auto error =
                  pairing != nullptr ? check_may_score(found->record, *pairing) : std::nullopt)
            return errands_.refuse(*std::move(error));
          set_result(in_event, id, verdict);
        });
  });
}

void GameActions::set_result(Deed deed, const std::string& game_id, protocol::Verdict verdict) {
  Decide decide = [this, verdict, by = deed.by](const Match& match) {
    return with_result(match, verdict, by, referee_.context.now);
  };
  revise(std::move(deed), game_id, std::move(decide));
}

void GameActions::act(Deed deed, const admin::Pause& pause) {
  revise(std::move(deed), pause.game,
         [this](const Match& match) { return with_pause(match, referee_.context.now); });
}

void GameActions::act(Deed deed, const admin::Resume& resume) {
  revise(std::move(deed), resume.game, without_pause);
}

void GameActions::act(Deed deed, const admin::Time& time) {
  deed.detail = fmt::format("{} {:+}", name_of(time.side), time.seconds);
  revise(std::move(deed), time.game, [this, time](const Match& match) {
    return with_added_time(match, time.side, std::chrono::seconds{time.seconds},
                           referee_.context.now);
  });
}

void GameActions::find_game(const std::string& game_id,
                            const std::function<void(LiveGame&)>& then) {
  const auto id = parse_game_id(trimmed(game_id));
  if (!id) return errands_.refuse(not_a_game_id(game_id));
  if (LiveGame* game = referee_.games.find(*id)) return then(*game);
  errands_.load("a game", GameQuery{*id}, [this, id, then](FoundGame found) {
    if (const GameRecord* dropped = referee_.recent.find_dropped(*id)) found.record = *dropped;
    if (!found.record) return errands_.refuse(unknown_game(*id));
    LiveGame* game = referee_.changes.adopt(*std::move(found.record));
    if (game == nullptr) return errands_.refuse(failed_inside());
    then(*game);
  });
}

void GameActions::revise(Deed deed, const std::string& game_id, Decide decide) {
  find_game(game_id, [this, deed = std::move(deed), decide = std::move(decide)](LiveGame& game) {
    referee_.holds.hold({&game},
                        [this, deed, decide, id = game.id()](const std::vector<LiveGame*>& held) {
                          if (held.empty()) return errands_.refuse(unknown_game(id));
                          Revised revised = decide(held.front()->match());
                          if (revised) return save(deed, *held.front(), *std::move(revised));
                          referee_.changes.release(*held.front());
                          Error error = revised.error();
                          error.game = id;
                          errands_.refuse(std::move(error));
                        });
  });
}

void GameActions::save(Deed deed, LiveGame& held, GameRecord record) {
  deed.game = record.id;
  std::vector<Write> also{deed};
  const bool is_correction = held.match().record().result.has_value();
  // So that a player who is away is shown it when they return.
  if (is_correction) referee_.recent.game_ending(record, also);
  if (is_correction) results_.correcting(record, also);
  if (is_correction && record.rated) held.keep_until(referee_.context.now + time_to_fold_ledger);
  referee_.changes.revise_held({{&held, std::move(record)}}, std::move(also),
                               errands_.if_committed([this, deed, &held, is_correction] {
                                 if (is_correction) referee_.audience.tell_lobby(held.match());
                                 report_once_scored(deed, held.match().record(), is_correction);
                               }));
}

// So that whoever has the reply finds the ratings and the event's pairings up to date.
void GameActions::report_once_scored(const Deed& deed, const GameRecord& record,
                                     bool is_correction) {
  const auto finish = [this, deed, record] {
    if (!record.event_id) return report(deed, record);
    director_.catch_up_all([this, deed, record] { report(deed, record); });
  };
  if (!is_correction || !record.rated) return finish();
  ratings_.when_up_to_date([this, record, finish](bool /*is_up_to_date*/) {
    // Only now is it known what the game changed.
    if (const LiveGame* game = referee_.games.find(record.id))
      referee_.audience.broadcast(game->match());
    finish();
  });
}

void GameActions::report(const Deed& deed, const GameRecord& record) {
  const auto red = record.player_at(Side::red);
  const auto blue = record.player_at(Side::blue);
  const auto event = deed.event ? std::optional{event_id_text(*deed.event)} : std::nullopt;
  const protocol::Notice notice{.action = deed.action, .game = record.id, .event = event};
  if (red) notify(referee_, *red, notice);
  if (blue && blue != red) notify(referee_, *blue, notice);
  report_done(referee_, errands_, deed, protocol::Done{.game = record.id, .event = event});
}

}  // namespace battisi::club
