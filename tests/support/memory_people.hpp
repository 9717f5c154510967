// The part of the store in memory that knows of players and phones, and nothing of games.
#pragma once

#include <algorithm>
#include <list>
#include <map>
#include <set>

#include "server/records/appearance.hpp"
#include "server/records/club_records.hpp"

namespace battisi::test {

class MemoryPeople {
 protected:
  struct Player {
    records::PlayerRecord record;
    records::Code code;
    std::optional<std::string> next_token;
    std::vector<std::string> former_names;
    std::optional<records::PlayerId> merged_into;
    bool is_kept = false;
    std::string card{};
    std::string card_token{};
    std::string lent_token{};
  };

  const Player* present(records::PlayerId id) const {
    const auto known = players_.find(id);
    return known == players_.end() ? nullptr : &players_.at(known->second.merged_into.value_or(id));
  }

  std::vector<records::PlayerId> players_where(const auto& is_wanted) const {
    std::vector<records::PlayerId> ids;
    for (const auto& [id, player] : players_) {
      if (is_wanted(player)) ids.push_back(id);
    }
    return ids;
  }

  void remove(records::PlayerId player) {
    for (const records::PlayerId id : players_where([&](const Player& each) {
           return each.merged_into.value_or(each.record.id) == player;
         })) {
      players_.erase(id);
      removed_.insert(id);
    }
  }

  void write(records::PhoneUse use) {
    if (present(use.player) == nullptr) return;
    use.player = present(use.player)->record.id;
    std::int64_t of_phone = 1;
    std::int64_t of_player = 1;
    phones_.remove_if(
        [&](const auto& each) { return each.phone == use.phone && is_of(each, use.player); });
    phones_.remove_if([&](const auto& each) {
      return (each.phone == use.phone && ++of_phone > records::max_players_of_phone) ||
             (is_of(each, use.player) && ++of_player > records::max_phones_of_player);
    });
    phones_.push_front(std::move(use));
  }

  bool is_of(const records::PhoneUse& use, records::PlayerId player) const {
    return present(use.player) != nullptr && present(use.player)->record.id == player;
  }

  std::optional<records::PlayerRecord> holder_of(const std::string& token) const {
    for (const auto& [id, each] : players_) {
      const bool is_next = each.next_token == token;
      const bool is_own = each.record.token == token || (is_next && each.lent_token.empty());
      const bool is_plain = is_next || each.card_token == token || each.lent_token == token;
      if (token.empty() || !(is_own || is_plain)) continue;
      records::PlayerRecord holder = present(id)->record;
      holder.token = token;
      holder.has_plain_token = !is_own;
      return holder;
    }
    return std::nullopt;
  }

  // Oldest first, without their tokens.
  std::vector<records::PlayerRecord> people_where(const auto& is_wanted) const {
    std::vector<records::PlayerRecord> people;
    for (const auto& [id, player] : players_) {
      if (!player.merged_into && is_wanted(player.record))
        people.emplace_back(player.record).token.clear();
    }
    return people;
  }

  std::vector<records::PlayerRecord> called(const std::string& appearance) const {
    return people_where(
        [&](const auto& each) { return records::appearance_of(each.name) == appearance; });
  }

  bool share_a_phone(records::PlayerId one, records::PlayerId other) const {
    return one != other && std::ranges::any_of(phones_, [&](const auto& first) {
             return is_of(first, one) && std::ranges::any_of(phones_, [&](const auto& second) {
                      return second.phone == first.phone && is_of(second, other);
                    });
           });
  }

  records::FoundPeople find(const records::PeopleQuery& query) const {
    const auto place = [&](records::PlayerId id) {
      if (!query.by_name) return std::pair{std::string{}, -id};
      return std::pair{
          players_.contains(id) ? records::appearance_of(players_.at(id).record.name) : "", id};
    };
    auto people = people_where([&](const records::PlayerRecord& each) {
      return (!query.before || place(each.id) > place(*query.before)) &&
             (!query.among || std::ranges::binary_search(*query.among, each.id)) &&
             (!query.name ||
              records::appearance_of(each.name).find(*query.name) != std::string::npos) &&
             (!each.is_banned || query.with_banned) &&
             (!query.only_kept || each.is_organiser || each.is_banned || each.was_added) &&
             (!query.phone_of || share_a_phone(*query.phone_of, each.id));
    });
    std::ranges::sort(people, {}, [&](const auto& each) { return place(each.id); });
    records::FoundPeople found;
    for (const records::PlayerRecord& each : people) {
      if (found.players.size() == query.most) break;
      if (query.only_twins) {
        auto twins = called(records::appearance_of(each.name));
        std::erase_if(twins, [](const auto& twin) { return twin.is_banned; });
        if (each.is_banned || twins.size() < 2) continue;
        if (twins.front().id != each.id) found.twin_of[each.id] = twins.front().id;
      }
      found.players.push_back(each);
    }
    return found;
  }

  records::FoundPeople find(const records::NamesakesQuery& query) const {
    records::FoundPeople found;
    for (const std::string& name : query.names) {
      auto namesakes = called(name);
      std::ranges::stable_partition(namesakes, &records::PlayerRecord::is_organiser);
      namesakes.resize(std::min(namesakes.size(), records::NameQuery::most_namesakes));
      found.players.insert(found.players.end(), namesakes.begin(), namesakes.end());
    }
    return found;
  }

  records::FoundPeople find(const records::PhoneQuery& query) const {
    records::FoundPeople found;
    std::set<records::PlayerId> seen;
    for (const records::PhoneUse& use : phones_) {
      if (use.phone != query.phone || present(use.player) == nullptr ||
          !seen.insert(present(use.player)->record.id).second)
        continue;
      if (const auto player = holder_of(use.token.value_or(""))) found.players.push_back(*player);
    }
    return found;
  }

  std::map<records::PlayerId, Player> players_;
  std::set<records::PlayerId> removed_;
  std::list<records::PhoneUse> phones_;  // The latest first.
};

}  // namespace battisi::test
