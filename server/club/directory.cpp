#include "server/club/directory.hpp"

#include <algorithm>

#include "server/records/appearance.hpp"

namespace battisi::club {
namespace {

using protocol::PlayersPage;

template <class Request>
PeopleQuery query_for(const Request& asked) {
  // One more shows that there is a next page.
  PeopleQuery query{.before = asked.cursor, .most = PlayersPage::most_players + 1};
  if (asked.name) query.name = appearance_of(*asked.name);
  return query;
}

}  // namespace

void Directory::list(Session& session, const request::Players& asked) {
  if (asked.follow) referee_.sessions.follow_people(session, *asked.follow);
  answer(session, query_for(asked), asked.online.value_or(false), false);
}

void Directory::list_for_organiser(Session& session, const admin::Players& asked) {
  PeopleQuery query = query_for(asked);
  query.with_banned = true;
  query.only_kept = asked.kept.value_or(false);
  answer(session, std::move(query), asked.online.value_or(false), true);
}

void Directory::answer(Session& session, PeopleQuery query, bool only_online,
                       bool is_for_organiser) {
  // A whole room asks this after a restart, when the store is busy with its hellos.
  if (only_online && !query.name && !query.only_kept) {
    std::vector<PlayerRecord> players;
    for (const Session* here :
         referee_.sessions.newest_players(query.before, query.most, Sessions::Among::listed))
      players.push_back(*here->player);
    return referee_.sessions.reply(session, page_of(players, is_for_organiser));
  }
  if (only_online) query.among = referee_.sessions.listed_players();
  referee_.sessions.load_for(session, "people", std::move(query),
                             [this, is_for_organiser](Session& asker, const FoundPeople& found) {
                               referee_.sessions.reply(asker,
                                                       page_of(found.players, is_for_organiser));
                             });
}

protocol::Person Directory::person_of(const PlayerRecord& player, bool is_for_organiser) {
  const Session* session = referee_.sessions.of_player(player.id);
  const auto is_in_play = [](const LiveGame* game) {
    return game->is_stored() && game->match().status() == Status::playing;
  };
  protocol::Person person{
      .id = player_id_text(player.id),
      .name = player.name,
      .connected = session != nullptr && !session->is_unlisted,
      .playing = std::ranges::any_of(referee_.games.of_player(player.id), is_in_play),
      .bot = player.is_bot,
      .organiser = if_true(player.is_organiser)};
  if (const scoring::RatedPlayer* rated = ratings_.find(player.id)) {
    person.rating = rated->shown_rating();
    person.provisional = if_true(rated->is_provisional());
  }
  if (!is_for_organiser) return person;
  if (session != nullptr) person.address = session->address;
  person.banned = if_true(player.is_banned);
  person.added = if_true(player.was_added);
  return person;
}

protocol::PlayersPage Directory::page_of(const std::vector<PlayerRecord>& players,
                                         bool is_for_organiser) {
  PlayersPage page;
  const std::size_t count = std::min(players.size(), PlayersPage::most_players);
  for (std::size_t index = 0; index < count; ++index)
    page.players.push_back(person_of(players[index], is_for_organiser));
  if (count < players.size()) page.next = players[count - 1].id;
  return page;
}

void Directory::tell_followers(const PlayerRecord& player) {
  if (referee_.people_followers.has_any())
    referee_.people_followers.tell(player_id_text(player.id), person_of(player, false));
}

void Directory::tell_followers(PlayerId player) {
  if (!referee_.people_followers.has_any()) return;
  if (const Session* session = referee_.sessions.of_player(player))
    return tell_followers(*session->player);
  const PeopleQuery query{.among = std::vector{player}, .most = 1};
  referee_.jobs.load("an absent player", query, [this, player](const FoundPeople* found) {
    // If they have come back, that has been told, and is newer.
    if (found != nullptr && !found->players.empty() && !referee_.sessions.connection_of(player))
      tell_followers(found->players.front());
  });
}

}  // namespace battisi::club
