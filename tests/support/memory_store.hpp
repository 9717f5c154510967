// A store in memory, for driving the referee without SQLite. The contract tests in tests/store hold
// it to the same promises as the real one.
#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <span>
#include <stdexcept>

#include "tests/support/memory_events.hpp"
#include "tests/support/memory_people.hpp"

namespace battisi::test {

class MemoryStore : MemoryPeople {
 public:
  explicit MemoryStore(records::PlayerId guests = 10000) : guests_(guests) {}

  void commit(const records::Save& save) {
    for (const records::Write& each : save.writes)
      std::visit([this](const auto& value) { write(value); }, each);
  }

  records::Found load(const records::Query& query) const {
    return std::visit([this](const auto& asked) -> records::Found { return find(asked); }, query);
  }

  records::Restored restart() {
    records::Restored restored{1, next_serial_, next_player_, {}, club};
    for (auto& [id, record] : games) {
      if (record.status == records::Status::playing) {
        record.status = records::Status::paused;
        record.pause = records::PauseKind::restart;
      }
      const bool two_gurus = record.seats_guru(Side::red) && record.seats_guru(Side::blue);
      if (!record.result &&
          (record.actions.empty() || record.practice || two_gurus || record.event_id))
        restored.unattended.push_back(record);
    }
    scores.restore(restored);
    return restored;
  }

  std::map<records::GameId, records::GameRecord> games;
  MemoryEvents scores;
  records::ClubSettings club;
  std::string pin = "0427";
  std::deque<records::AuditEntry> audit;

 private:
  using MemoryPeople::find;
  using MemoryPeople::write;

  void write(const records::NewActions& played) {
    records::GameRecord& record = games.at(played.game);
    if (record.seq != played.first_seq) throw std::logic_error{"actions were saved out of order"};
    record.actions.insert(record.actions.end(), played.actions.begin(), played.actions.end());
    record.seq += std::ssize(played.actions);
    record.spent = {};
  }

  void write(const records::GameRecord& record) {
    next_serial_ = std::max(next_serial_, record.serial + 1);
    if (!record.is_dropped()) {
      if (games.insert_or_assign(record.id, record).second) entries_.push_back(record.id);
      take_present_players(games[record.id]);
      return;
    }
    games.erase(record.id);
    for (const Side side : both_sides) {
      const auto player = record.player_at(side);
      if (player && *player < next_player_ - guests_) forget_if_guest(*player);
    }
  }

  void take_present_players(records::GameRecord& record) const {
    const auto update = [&](records::PlayerId& id, std::string& name) {
      const Player* now = present(id);
      if (now == nullptr) return;
      if (!record.result || now->record.id != id || std::ranges::count(now->former_names, name) > 0)
        name = now->record.name;
      id = now->record.id;
    };
    for (const Side side : both_sides) {
      if (record.player_at(side)) update(*record.seats[side]->player, record.seats[side]->name);
    }
    if (record.kept_for) update(record.kept_for->id, record.kept_for->name);
    if (const Player* ruler = present(record.ruled_by.value_or(0)))
      records::Reseating{*record.ruled_by, named(ruler->record)}.apply_to_ruling(record);
  }

  void write(const records::PlayerRecord& player) {
    for (; next_player_ <= player.id; ++next_player_) forget_if_guest(next_player_ - guests_);
    if (!removed_.contains(player.id) && players_.try_emplace(player.id, Player{player}).second)
      players_[player.id].record.is_organiser = false;
  }

  void write(const records::PlayerChange& change) {
    if (!players_.contains(change.player)) return;
    if (change.is_removed) return remove(change.player);
    Player& player = players_.at(change.player);
    records::PlayerRecord& record = player.record;
    player.code = change.code.value_or(player.code);
    record.name = change.name.value_or(record.name);
    if (change.token && std::exchange(record.token, *change.token) != change.token)
      player.next_token.reset();
    if (change.next_token) player.next_token = change.next_token;
    record.is_bot = change.is_bot.value_or(record.is_bot);
    record.is_organiser = change.is_organiser.value_or(record.is_organiser);
    record.is_banned = change.is_banned.value_or(record.is_banned);
    record.is_name_locked = change.is_name_locked.value_or(record.is_name_locked);
    player.is_kept |= change.card.has_value();
    for (auto& [id, other] : players_) {
      if (change.arrived_token && other.next_token == change.arrived_token) {
        std::string& replaced = other.lent_token.empty() ? other.record.token : other.lent_token;
        replaced = *std::exchange(other.next_token, std::nullopt);
      }
      for (const auto& [secret, given] :
           {std::pair{&other.card, &change.card}, std::pair{&other.card_token, &change.card_token},
            std::pair{&other.lent_token, &change.lent_token}}) {
        if (*given && other.merged_into.value_or(id) == change.player)
          *secret = other.merged_into ? "" : **given;
      }
      if (!change.token || other.merged_into != change.player) continue;
      other.record.token.clear();
      other.next_token.reset();
    }
    for (auto& [id, game] : games) {
      for (const Side side : both_sides) {
        if (change.name && !game.result && game.seats_player(side, change.player))
          game.seats[side]->name = record.name;
      }
    }
    update_scores();
  }

  void write(const records::Reseating& reseating) {
    for (const auto secret : {&Player::card, &Player::card_token}) {
      if (std::string& kept = players_.at(reseating.into.id).*secret; kept.empty())
        kept = players_.at(reseating.from).*secret;
    }
    players_.at(reseating.into.id).record.name = reseating.into.name;
    players_.at(reseating.into.id).former_names = reseating.former_names;
    for (auto& [id, game] : games) reseating.apply_to(game);
    for (auto& [id, player] : players_) {
      if (reseating.from == reseating.into.id || player.merged_into.value_or(id) != reseating.from)
        continue;
      player = {.record = {.id = id, .token = player.record.token},
                .next_token = player.next_token,
                .merged_into = reseating.into.id,
                .is_kept = true,
                .card = player.card,
                .card_token = player.card_token,
                .lent_token = player.lent_token};
    }
    for (auto& [id, event] : scores.events) reseat_entrant(event, reseating);
    update_scores();
  }

  void write(const records::EventChange& change) {
    scores.write(change);
    for (auto& [id, game] : games) {
      if (change.header && game.event_id == change.event) game.event = change.header->name;
    }
    for (const records::EntrantRecord& entrant : change.entrants)
      keep(records::parse_player_id(entrant.id).value_or(0));
    update_scores();
  }

  void write(const records::RatedResult& result) {
    if (!scores.write(result)) return;
    for (const Side side : both_sides) keep(result.entry.players[side]);
    update_scores();
  }

  void write(const records::EventGameResult& result) { scores.write(result); }
  void write(const records::NewSeason& season) { scores.write(season); }

  void update_scores() {
    scores.take_present([this](records::PlayerId id) {
      const Player* player = present(id);
      return player != nullptr ? &player->record : nullptr;
    });
  }

  void keep(records::PlayerId player) {
    if (players_.contains(player)) players_.at(player).is_kept = true;
  }

  void write(const records::ClubSettings& settings) { club = settings; }
  void write(const records::NewPin& made) { pin = made.digits; }

  void write(records::AuditEntry entry) {
    for (const auto& player : {entry.by, entry.player, entry.other}) {
      if (player) keep(player->id);
    }
    entry.number = audit.empty() ? 1 : audit.back().number + 1;
    audit.push_back(std::move(entry));
    if (std::ssize(audit) > records::max_audit_entries) audit.pop_front();
  }

  void write(const records::LatestGame& latest) { latest_[latest.player] = latest.game; }
  static void write(records::Probe /*probe*/) {}

  void forget_if_guest(records::PlayerId player) {
    const auto seats_them = [&](const auto& each) { return each.second.seats_player(player); };
    if (players_.contains(player) && !players_.at(player).is_kept &&
        std::ranges::none_of(games, seats_them))
      players_.erase(player);
  }

  template <class Query>
  typename Query::Answer find(const Query& query) const {
    return scores.find(query);
  }

  records::FoundLedger find(const records::LedgerQuery& query) const {
    records::FoundLedger found = scores.find(query);
    for (const auto& [id, player] : players_) {
      if (query.after == 0 && player.merged_into) found.successors[id] = *player.merged_into;
    }
    return found;
  }

  records::FoundGame find(const records::GameQuery& query) const {
    const auto found = games.find(query.game);
    return {found == games.end() ? std::nullopt : std::optional{found->second}};
  }

  records::FoundGameIds find(const records::HiddenGamesQuery& query) const {
    records::FoundGameIds found{query.among};
    std::erase_if(found.games, [&](const records::GameId& id) {
      return !games.contains(id) || games.at(id).listed || games.at(id).seats_player(query.viewer);
    });
    return found;
  }

  records::FoundPlayer find(const records::IdQuery& query) const {
    const Player* player = present(query.player);
    if (player == nullptr) return {};
    const records::PlayerId id = player->record.id;
    records::FoundPlayer found{.player = player->record,
                               .code = player->code,
                               .next_token = player->next_token,
                               .former_names = player->former_names,
                               .card = player->card,
                               .card_token = player->card_token,
                               .lent_token = player->lent_token};
    for (const auto& [game, record] : games) {
      if (!record.result && record.seats_player(id)) found.unfinished.push_back(record);
    }
    if (latest_.contains(id))
      found.latest_finished = find(records::GameQuery{latest_.at(id)}).record;
    return found;
  }

  records::FoundPlayer the_one_of(const std::vector<records::PlayerId>& ids) const {
    if (ids.size() == 1) return find(records::IdQuery{ids.front()});
    const auto shown =
        std::span{ids}.first(std::min(ids.size(), records::NameQuery::most_namesakes));
    return {.namesakes = {shown.begin(), shown.end()}};
  }

  records::FoundPlayer find(const records::PlayerQuery& query) const {
    const auto holder = holder_of(query.token);
    records::FoundPlayer found = find(records::IdQuery{holder ? holder->id : 0});
    found.player = holder;
    if (!players_where([&](const Player& each) { return each.next_token == query.token; }).empty())
      found.next_token = query.token;
    return found;
  }

  records::FoundPlayer find(const records::CodeQuery& query) const {
    const auto ids = players_where([&](const Player& each) {
      return !query.code.empty() && (each.code.text == query.code || each.card == query.code);
    });
    return ids.empty() ? records::FoundPlayer{} : find(records::IdQuery{ids.front()});
  }

  records::FoundPlayer find(const records::NameQuery& query) const {
    const auto exact = players_where(
        [&](const Player& each) { return !each.merged_into && each.record.name == query.name; });
    if (!exact.empty()) return the_one_of(exact);
    return the_one_of(players_where([&](const Player& each) {
      return !each.merged_into &&
             records::appearance_of(each.record.name) == records::appearance_of(query.name);
    }));
  }

  records::FoundPeople find(const records::WithoutGamesQuery& query) const {
    const auto seats_them = [&](const auto& each) {
      return each.second.seats_player(query.player);
    };
    const auto has_begun_with_them = [&](const auto& each) {
      const records::EventRecord& event = each.second;
      return (event.header.finished || event.round() > 0) &&
             event.find_entrant(records::player_id_text(query.player)) != nullptr;
    };
    if (std::ranges::any_of(games, seats_them) ||
        std::ranges::any_of(scores.events, has_begun_with_them))
      return {};
    return {people_where([&](const auto& each) { return each.id == query.player; })};
  }

  static protocol::LossesPage find(const records::LossesQuery& /*query*/) { return {}; }

  records::FoundAudit find(const records::AuditQuery& query) const {
    records::FoundAudit found;
    for (auto each = audit.rbegin(); each != audit.rend() && found.entries.size() < query.most;
         ++each) {
      if (!query.before || each->number < *query.before) found.entries.push_back(*each);
    }
    return found;
  }

  records::FoundList find(const records::ListQuery& query) const {
    records::FoundList found;
    std::int64_t entry = std::ssize(entries_);
    if (query.before_entry) entry = std::min(entry, *query.before_entry - 1);
    for (; entry > 0 && found.games.size() < query.most; --entry) {
      const auto game = games.find(entries_[static_cast<std::size_t>(entry - 1)]);
      if (game == games.end() || !is_listed_for(query, game->second)) continue;
      found.games.push_back({entry, game->second, static_cast<int>(game->second.actions.size())});
      found.games.back().record.actions.clear();
    }
    return found;
  }

  static bool is_listed_for(const records::ListQuery& query, const records::GameRecord& game) {
    if (query.every_unfinished) return !game.result;
    if (!game.is_in_lobby() && (game.practice || !game.seats_player(query.viewer))) return false;
    if (query.status && game.status != query.status) return false;
    if (query.name) {
      records::NameSearch::Words found;
      for (const auto& seat : {game.seats.red, game.seats.blue}) {
        if (!seat) continue;
        found |= query.name->words_in_name(seat->name);
        found |= query.name->words_in_level(seat->guru.value_or(""));
      }
      if (!query.name->is_met_by(found)) return false;
    }
    return !query.player || game.seats_player(*query.player);
  }

  records::PlayerId guests_;
  std::vector<records::GameId> entries_;
  std::map<records::PlayerId, records::GameId> latest_;
  std::int64_t next_serial_ = 0;
  records::PlayerId next_player_ = 1;
};

}  // namespace battisi::test
