#include "server/referee/games/game_lists.hpp"

#include "battisi/engine/text.hpp"
#include "server/records/event_records.hpp"
#include "server/records/name_search.hpp"
#include "server/records/views.hpp"
#include "server/referee/news/views.hpp"

namespace battisi::referee {

using protocol::GamesPage;

namespace {

records::NameSearch search_for(const request::List& list, const std::vector<std::string>& levels) {
  records::NameSearch search{*list.name};
  for (std::size_t index = 0; index < levels.size(); ++index) {
    search.call_level(levels[index], records::guru_entrant_name(levels[index]));
    if (list.guru_names && index < list.guru_names->size())
      search.call_level(levels[index], (*list.guru_names)[index]);
  }
  return search;
}

}  // namespace

void GameLists::list(Session& session, const request::List& list) {
  if (list.follow) sessions_.follow_lobby(session, *list.follow);
  ListQuery query{.viewer = session.player->id,
                  .status = list.status,
                  .before_entry = list.cursor,
                  .most = GamesPage::most_games + 1};  // One more shows that there is a next page.
  if (list.name) query.name = search_for(list, context_.settings.server.levels);
  if (list.player) {
    query.player = parse_player_id(*list.player);
    if (!query.player) {
      return sessions_.refuse(
          session,
          refusal(cause::bad_field, "player must be an id such as p7, not " + excerpt(*list.player),
                  {.field = "player"}));
    }
  }
  sessions_.load_for(session, "a list", query, [this](Session& asker, const FoundList& found) {
    sessions_.reply(asker, page_of(found));
  });
}

protocol::Listing GameLists::current_listing(const GameSummary& summary) const {
  const LiveGame* live = games_.find(summary.record.id);
  protocol::Listing listing = live != nullptr && live->is_stored()
                                  ? listing_of(live->match(), context_)
                                  : listing_of(summary.record, summary.ply);
  for (const Side side : both_sides) {
    if (auto& seat = listing.players[side]; seat && !seat->looks)
      seat->looks = looks_of_seats(summary.record)[side];
    // The store may have a seat filled that the referee has yet to hear of.
    if (const auto player = summary.record.player_at(side); player && listing.players[side])
      listing.players[side]->connected = sessions_.connection_of(*player).has_value();
  }
  return listing;
}

GamesPage GameLists::page_of(const FoundList& found) const {
  GamesPage page{.next = found.unsearched_before};
  std::size_t bytes = 0;
  for (const GameSummary& summary : found.games) {
    protocol::Listing listing = current_listing(summary);
    bytes += listing.size_bound();
    const bool is_full =
        page.games.size() == GamesPage::most_games || bytes > GamesPage::most_bytes;
    if (is_full && !page.games.empty()) {
      page.next = found.games[page.games.size() - 1].entry;
      break;
    }
    page.games.push_back(std::move(listing));
  }
  return page;
}

}  // namespace battisi::referee
