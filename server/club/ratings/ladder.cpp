#include "server/club/ratings/ladder.hpp"

#include <algorithm>

#include "server/club/paging.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

using protocol::RatingHistoryPage;
using protocol::RatingsPage;

// The store has the names, and knows who is banned or deleted. All share a load until they change.
Later<Ladder::Ranked> Ladder::ranked() {
  if (std::exchange(ranked_edition_, ratings_.edition()) == ratings_.edition()) return ranked_;
  ranked_ = {};
  PeopleQuery query{.among = ratings_.table().players_of(ratings_.season())};
  query.most = query.among->size();
  jobs_.load("the ladder", std::move(query), {}, [this, give = ranked_](const FoundPeople* found) {
    if (found == nullptr) {
      ranked_edition_ = 0;
      return give(nullptr);
    }
    const scoring::RatingTable& table = ratings_.table();
    give(std::make_shared<Ranked::element_type>(
        std::array{table.ladder(found->players, false), table.ladder(found->players, true)}));
  });
  return ranked_;
}

Answer<request::Ratings> Ladder::serve(const Asker& /*asker*/, const request::Ratings& asked) {
  co_await ratings_.until_up_to_date();
  const Ranked ladders = co_await ranked();
  if (!ladders) refuse(storage_unavailable());
  const auto& ladder = (*ladders)[asked.bots.value_or(false) ? 1 : 0];
  const PageRange range{asked.from, RatingsPage::most_players, ladder.size()};
  co_return RatingsPage{ratings_.season(), range.of(ladder), range.next};
}

Answer<request::RatingHistory> Ladder::serve(const Asker& asker,
                                             const request::RatingHistory& asked) const {
  HiddenGamesQuery query{asker.player().id};
  FoundPlayer found{asker.player()};
  if (asked.player) found = co_await asker.find_player(*asked.player);
  co_await ratings_.until_up_to_date();
  RatingHistoryPage page{public_player(named(*found.player))};
  const scoring::RatedPlayer* rated = ratings_.find(found.player->id);
  if (rated == nullptr) co_return page;

  const PageRange range{asked.from, RatingHistoryPage::most_steps, rated->steps.size()};
  page.games = rated->games;
  page.provisional = if_true(rated->is_provisional());
  page.next = range.next;
  for (std::size_t age = range.first; age < range.end; ++age) {
    page.steps.push_back(rated->steps[rated->steps.size() - 1 - age].shown());
    if (const auto& game = page.steps.back().game) query.among.push_back(*game);
  }
  if (query.viewer == found.player->id) co_return page;
  // A game's id is all that it takes to read it.
  const FoundGameIds hidden = co_await asker.load("hidden games", query);
  for (protocol::RatingStep& step : page.steps) {
    if (std::ranges::count(hidden.games, step.game) > 0) step.game.reset();
  }
  co_return page;
}

}  // namespace battisi::club
