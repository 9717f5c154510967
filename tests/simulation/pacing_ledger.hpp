// The simulation's auditor for how much one turn of the loop sends.
#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "server/referee/context.hpp"
#include "tests/simulation/ledger.hpp"

namespace battisi::test {

class PacingLedger {
 public:
  explicit PacingLedger(referee::Pacing pacing = {}) : pacing_(pacing) {}

  void input() { ++cause_.inputs; }

  // An organiser may act on all of a player's games, and an event starts its boards together.
  void reported(const records::Save& save) {
    cause_.is_about_many |= std::ranges::any_of(save.writes, [](const records::Write& write) {
      return holds<records::AuditEntry, records::EventChange>(write);
    });
  }

  // A player's own games go together.
  void logged(const referee::Note& note) {
    cause_.is_about_many |= note.event == "player arrived" || note.event == "player left" ||
                            note.event == "organiser acted";
  }

  void told(LinkId link, const protocol::AnyMessage& body, std::string_view line, bool is_reply) {
    if (is_reply) {
      ++sent_.replies;
    } else if (const auto* state = body.get_if<protocol::GameState>();
               state != nullptr && state->you) {
      sent_.games.insert(state->game);
    } else if (state != nullptr) {
      sent_.watchers[std::string{line}].insert(link);
    } else if (is_news_for_all(body)) {
      ++sent_.news[protocol::type_of(body)];
    }
  }

  void turn_ended(std::size_t unseen_replies) {
    const Sent sent = std::exchange(sent_, {});
    for (const auto& [type, count] : sent.news)
      require(count <= pacing_.readers_at_once * pacing_.listings_at_once,
              "followers are told a little at a time");
    std::size_t in_crowds = 0;
    for (const auto& [line, links] : sent.watchers)
      in_crowds += links.size() - std::min(links.size(), pacing_.few_watchers);
    require(in_crowds <= pacing_.readers_at_once, "a crowd is told a little at a time");
    // Each input, and the turn itself, takes a part of the backlog. A save may hold two games, and
    // each request is about one.
    const std::size_t most = pacing_.games_at_once + cause_.inputs * (pacing_.games_at_once + 2) +
                             sent.replies + unseen_replies;
    require(cause_.is_about_many || sent.games.size() <= most, "games are seen to a few at a time");
  }

  void settled() { cause_ = {}; }

 private:
  static bool is_news_for_all(const protocol::AnyMessage& body) {
    using namespace protocol;
    if (const auto* notice = body.get_if<Notice>())
      return !notice->player && !notice->game && !notice->event;
    return body.is<Listing, Person, EventState, Announcement>();
  }

  // What has happened since the loop last had nothing to do.
  struct Cause {
    std::size_t inputs = 0;
    bool is_about_many = false;
  };

  // In this turn.
  struct Sent {
    std::size_t replies = 0;
    std::set<records::GameId> games;
    std::map<std::string, std::set<LinkId>> watchers;  // By the line that they got.
    std::map<std::string_view, std::size_t> news;      // By its type.
  };

  referee::Pacing pacing_;
  Cause cause_;
  Sent sent_;
};

}  // namespace battisi::test
