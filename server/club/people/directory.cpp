#include "server/club/people/directory.hpp"

#include <algorithm>

#include "server/records/appearance.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

using protocol::PlayersPage;

protocol::Person person_of(const Directory& directory, const PlayerRecord& player,
                           bool is_for_organiser) {
  const Session* session = directory.sessions.of_player(player.id);
  const auto is_in_play = [](const LiveGame* game) {
    return game->is_stored() && game->match().status() == Status::playing;
  };
  protocol::Person person{
      .id = player_id_text(player.id),
      .name = player.name,
      .connected = session != nullptr && !session->is_unlisted,
      .playing = std::ranges::any_of(directory.games.of_player(player.id), is_in_play),
      .bot = player.is_bot,
      .organiser = if_true(player.is_organiser),
      .looks = looks_of(player.name)};
  if (const scoring::RatedPlayer* rated = directory.ratings.find(player.id)) {
    person.rating = rated->shown_rating();
    person.provisional = if_true(rated->is_provisional());
  }
  if (!is_for_organiser) return person;
  if (session != nullptr) person.address = session->address;
  person.banned = if_true(player.is_banned);
  person.added = if_true(player.was_added);
  person.name_locked = if_true(player.is_name_locked);
  return person;
}

PeopleQuery query_for(const auto& asked) {
  // One more shows that there is a next page.
  PeopleQuery query{.before = asked.cursor, .most = PlayersPage::most_players + 1};
  if (asked.name) query.name = appearance_of(*asked.name);
  return query;
}

Task<PlayersPage> page_of(const Directory& directory, const Asker& asker, PeopleQuery query,
                          bool only_online) {
  FoundPeople found;
  // A whole room asks this after a restart, when the store is busy with its hellos.
  if (only_online &&
      query == PeopleQuery{
                   .before = query.before, .with_banned = query.with_banned, .most = query.most}) {
    for (const Session* here :
         directory.sessions.newest_players(query.before, query.most, Sessions::Among::listed))
      found.players.push_back(*here->player);
  } else {
    if (only_online) {
      std::vector<PlayerId> here = directory.sessions.listed_players();
      if (query.among)
        std::erase_if(here,
                      [&](PlayerId id) { return !std::ranges::binary_search(*query.among, id); });
      query.among = std::move(here);
    }
    found = co_await asker.load("people", query);
  }
  // Just after a start, nobody would seem to have a rating.
  co_await succeeds(directory.ratings.until_up_to_date());
  PlayersPage page;
  const std::size_t count = std::min(found.players.size(), PlayersPage::most_players);
  for (std::size_t index = 0; index < count; ++index) {
    const PlayerRecord& player = found.players[index];
    page.players.push_back(person_of(directory, player, asker.acts_as_organiser()));
    if (const auto oldest = found.twin_of.find(player.id); oldest != found.twin_of.end())
      page.players.back().twin_of = player_id_text(oldest->second);
  }
  if (count < found.players.size()) page.next = found.players[count - 1].id;
  co_return page;
}

}  // namespace

Answer<request::Players> Directory::serve(const Asker& asker, const request::Players& asked) const {
  if (asked.follow) sessions.follow_people(asker.session(), *asked.follow);
  return page_of(*this, asker, query_for(asked), asked.online.value_or(false));
}

Answer<admin::Players> Directory::serve(const Asker& asker, const admin::Players& asked) const {
  PeopleQuery query = query_for(asked);
  query.with_banned = true;
  query.only_kept = asked.kept.value_or(false);
  query.only_twins = asked.twins.value_or(false);
  query.by_name = query.only_twins || asked.by_name.value_or(false);
  if (asked.listed.value_or(false)) {
    const auto& list = asker.session().list;
    query.among = list ? list->players : std::vector<PlayerId>();
  }
  if (asked.phone_of) {
    const FoundPlayer found = co_await asker.find_player(*asked.phone_of);
    query.phone_of = found.player->id;
  }
  co_return co_await page_of(*this, asker, std::move(query), asked.online.value_or(false));
}

void Directory::tell_gone(const NamedPlayer& player) const {
  const protocol::Person person{.id = player_id_text(player.id), .name = player.name, .gone = true};
  if (followers.has_any()) followers.tell(person.id, person);
}

void Directory::tell_followers(const PlayerRecord& player) const {
  if (followers.has_any())
    followers.tell(player_id_text(player.id), person_of(*this, player, false));
}

void Directory::tell_followers(PlayerId player) const {
  if (!followers.has_any()) return;
  if (const Session* session = sessions.of_player(player)) return tell_followers(*session->player);
  const PeopleQuery query{.among = std::vector{player}, .most = 1};
  jobs.load("an absent player", query, {}, [this, player](const FoundPeople* found) {
    // If they have come back, that has been told, and is newer.
    if (found != nullptr && !found->players.empty() && !sessions.connection_of(player))
      tell_followers(found->players.front());
  });
}

}  // namespace battisi::club
