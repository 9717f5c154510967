#include "server/club/ratings.hpp"

#include "server/club/paging.hpp"
#include "server/club/player_lookup.hpp"

namespace battisi::club {

Ratings::Ratings(Parts& referee, const Restored& restored)
    : referee_(referee), season_(restored.season), last_number_(restored.last_in_ledger) {
  if (last_number_ > 0) fold_afresh();
}

// Keeping in step

// Saves are committed in the order asked, so the numbers are in the ledger's order.
RatedResult Ratings::entry_for(std::string subject, BySide<PlayerId> players, const Score& score,
                               RatedResult::Kind kind) {
  const auto red_score = score == Score{} ? std::nullopt : std::optional{score.red};
  return {{++last_number_, std::move(subject), players, red_score, season_}, kind};
}

void Ratings::committed(const Write& write) {
  if (const auto* season = write.get_if<NewSeason>()) season_ = season->season;
  if (const auto* merge = write.get_if<Reseating>(); merge && merge->from != merge->into.id) {
    merged_[merge->from] = merge->into.id;
    if (fresh_ || find(merge->from) != nullptr) fold_afresh();
  }
  const auto* result = write.get_if<RatedResult>();
  if (result == nullptr) return;
  if (result->kind != RatedResult::Kind::first) return fold_afresh();
  if (!fresh_) return add(result->entry);
  if (is_loading_) committed_meanwhile_.push_back(result->entry);
}

void Ratings::add(LedgerEntry entry) {
  if (entry.number <= table_.last_added()) return;  // A load saw it before its commit was told.
  for (const Side side : both_sides) {
    while (merged_.contains(entry.players[side]))
      entry.players[side] = merged_.at(entry.players[side]);
  }
  table_.add(entry);
}

void Ratings::fold_afresh() {
  fresh_.emplace();
  is_load_stale_ = is_loading_;
  if (!is_loading_) load_more();
}

void Ratings::load_more() {
  is_loading_ = true;
  retry_at_.reset();
  committed_meanwhile_.clear();
  referee_.jobs.load("the ledger", LedgerQuery{fresh_->last_added(), entries_at_once},
                     [this](const FoundLedger* found) { take(found); });
}

void Ratings::take(const FoundLedger* found) {
  is_loading_ = false;
  if (std::exchange(is_load_stale_, false)) return load_more();
  if (found == nullptr) {
    retry_at_ = referee_.context.now + retry_interval;
    return tell_waiting(false);
  }
  for (const LedgerEntry& entry : found->entries) fresh_->add(entry);
  if (found->entries.size() == entries_at_once) return load_more();
  table_ = *std::exchange(fresh_, std::nullopt);
  for (const LedgerEntry& entry : std::exchange(committed_meanwhile_, {})) add(entry);
  tell_waiting(true);
}

void Ratings::keep_time() {
  if (retry_at_ && *retry_at_ <= referee_.context.now) load_more();
}

void Ratings::when_up_to_date(Then then) {
  if (!fresh_) return then(true);
  waiting_.push_back(std::move(then));
}

void Ratings::tell_waiting(bool is_up_to_date) {
  for (const Then& then : std::exchange(waiting_, {})) then(is_up_to_date);
}

// Showing them

void Ratings::add_to_seats(const GameRecord& record, protocol::Seats& seats) const {
  for (const Side side : both_sides) {
    const scoring::RatedPlayer* player = find(record.player_at(side).value_or(0));
    if (player == nullptr) continue;
    seats[side]->rating = player->shown_rating();
    seats[side]->provisional = if_true(player->is_provisional());
    if (const auto* step = record.result && !fresh_ ? player->step_of(record.id) : nullptr) {
      seats[side]->rating = step->rating;
      seats[side]->rating_change = step->change;
    }
  }
}

void Ratings::serve(Session& session, const request::Ratings& asked) {
  if (asked.from.value_or(0) > 0) return reply_with_ladder(session, asked);
  awaiting_ladder_.push_back(session.id);
  if (!is_ranking_) rank_players();
}

// The store has the names, and knows who is banned or deleted. All who ask meanwhile share a load.
void Ratings::rank_players() {
  is_ranking_ = true;
  const auto finish = [this,
                       askers = std::exchange(awaiting_ladder_, {})](const FoundPeople* found) {
    if (found != nullptr)
      ladders_ = {table_.ladder(found->players, false), table_.ladder(found->players, true)};
    for (const ConnectionId id : askers) {
      Session* asker = referee_.sessions.find(id);
      if (asker == nullptr) continue;
      if (found == nullptr) {
        referee_.sessions.refuse(*asker, storage_unavailable());
      } else {
        const auto& asked = asker->request->body.get<protocol::AnyClubRequest>();
        reply_with_ladder(*asker, asked.get<request::Ratings>());
      }
    }
    is_ranking_ = false;
    if (!awaiting_ladder_.empty()) rank_players();
  };
  when_up_to_date([this, finish](bool is_up_to_date) {
    if (!is_up_to_date) return finish(nullptr);
    PeopleQuery query{.among = table_.players_of(season_)};
    query.most = query.among->size();
    referee_.jobs.load("the ladder", std::move(query), finish);
  });
}

void Ratings::reply_with_ladder(Session& session, const request::Ratings& asked) {
  const auto& ladder = ladders_[asked.bots.value_or(false) ? 1 : 0];
  const PageRange range{asked.from, protocol::RatingsPage::most_players, ladder.size()};
  referee_.sessions.reply(session, protocol::RatingsPage{season_, range.of(ladder), range.next});
}

void Ratings::serve(Session& session, const request::RatingHistory& asked) {
  const std::uint32_t from = asked.from.value_or(0);
  if (!asked.player) return reply_with_history(session.id, named(*session.player), from);
  look_up_player(referee_, *asked.player,
                 [this, id = session.id, from](const Expected<FoundPlayer, Error>& found) {
                   if (found) return reply_with_history(id, named(*found->player), from);
                   if (Session* asker = referee_.sessions.find(id))
                     referee_.sessions.refuse(*asker, found.error());
                 });
}

void Ratings::reply_with_history(ConnectionId asker, const NamedPlayer& player,
                                 std::uint32_t from) {
  when_up_to_date([this, asker, player, from](bool is_up_to_date) {
    Session* session = referee_.sessions.find(asker);
    if (session == nullptr) return;
    if (!is_up_to_date) return referee_.sessions.refuse(*session, storage_unavailable());
    protocol::RatingHistoryPage page{public_player(player)};
    if (const scoring::RatedPlayer* rated = find(player.id)) {
      const PageRange range{from, protocol::RatingHistoryPage::most_steps, rated->steps.size()};
      for (std::size_t age = range.first; age < range.end; ++age)
        page.steps.push_back(rated->steps[rated->steps.size() - 1 - age].shown());
      page.games = rated->games;
      page.next = range.next;
    }
    referee_.sessions.reply(*session, std::move(page));
  });
}

}  // namespace battisi::club
