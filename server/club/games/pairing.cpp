#include "server/club/games/pairing.hpp"

#include <fmt/core.h>

#include "battisi/engine/text.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

Task<Occupant> find_occupant(const Asker& asker, const std::string& who) {
  if (const auto level = level_of(lower_case(trimmed(who)))) co_return GuruSeat{*level};
  const FoundPlayer found = co_await asker.find_player(who);
  refuse_if_banned(*found.player);
  if (found.unfinished.size() >= max_games_per_player) refuse(too_many_games_of(found.player->id));
  co_return seat_of(*found.player);
}

void name_seats(AuditEntry& entry, const BySide<Occupant>& seats) {
  for (const Side side : both_sides) {
    if (const auto* person = std::get_if<PersonSeat>(&seats[side]))
      (side == Side::red ? entry.player : entry.other) = {person->id, person->name};
    if (const auto* guru = std::get_if<GuruSeat>(&seats[side]))
      entry.detail =
          fmt::format("{}{}{}", entry.detail ? *entry.detail + " " : "", guru_prefix, guru->level);
  }
}

}  // namespace

Answer<admin::Pair> Pairing::serve(const Asker& asker, const admin::Pair& pair) const {
  Errand errand = co_await errands.begin(asker);
  AuditEntry& entry = errand.entry;
  GameDescription description = terms_of(pair, context.settings);
  description.seats.red = co_await find_occupant(asker, pair.red);
  description.seats.blue = co_await find_occupant(asker, pair.blue);
  name_seats(entry, description.seats);
  if (entry.player && entry.other && entry.player->id == entry.other->id)
    refuse(refusal(cause::same_player, "a pairing needs two players"));
  refuse_if(new_games.check(description));
  refuse_if(lobby.check_room_on_server());
  const std::vector<GameRecord> game{new_games.make_record(description)};
  entry.game = game[0].id;
  co_await edits.create(game, entry);
  co_return report_on_game(sessions, entry, game[0]);
}

Answer<admin::Games> Pairing::serve(const Asker& asker, const admin::Games& games) const {
  // One more shows that there is a next page.
  const ListQuery query{.before_entry = games.cursor,
                        .most = protocol::GamesPage::most_games + 1,
                        .every_unfinished = true};
  const FoundList found = co_await asker.load("unfinished games", query);
  co_return lists.page_of(found);
}

Done report_on_game(Sessions& sessions, const AuditEntry& entry, const GameRecord& record) {
  const auto red = record.player_at(Side::red);
  const auto blue = record.player_at(Side::blue);
  const auto event = entry.event ? std::optional{event_id_text(*entry.event)} : std::nullopt;
  const protocol::Notice notice{.action = entry.action, .game = record.id, .event = event};
  if (red) sessions.push_to_player(*red, notice);
  if (blue && blue != red) sessions.push_to_player(*blue, notice);
  return {.game = record.id, .event = event};
}

}  // namespace battisi::club
