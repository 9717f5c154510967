#include "server/terminal/event_reader.hpp"

#include <algorithm>
#include <iostream>
#include <set>

namespace battisi::terminal {
namespace {

using namespace protocol;

// These end the reading, whatever a server sends.
constexpr std::size_t most_events_read = 100000;
constexpr std::size_t most_pairings_read = std::size_t{max_entrants} * (max_games_of_pairing + 1);

template <class Reply>
Reply granted_page(client::BlockingClient& client, const ClubRequest& request) {
  auto reply = client.ask_club<Reply>(request);
  if (!reply) throw std::runtime_error{reply.error().message};
  return *std::move(reply);
}

// False if they changed meanwhile, so that someone may be missing or out of place.
bool read_standings(client::BlockingClient& client, report::EventReport& report) {
  report.standings.clear();
  std::set<std::string> entrants;
  std::set<std::int64_t> editions;
  request::Standings asked{report.state.event};
  for (int pages = 0; pages < max_entrants && (pages == 0 || asked.from); ++pages) {
    const auto page = granted_page<StandingsPage>(client, asked);
    for (const Standing& each : page.standings) {
      if (entrants.insert(each.id).second) report.standings.push_back(each);
    }
    editions.insert(page.edition);
    asked.from = page.next;
  }
  return editions.size() == 1;
}

// A round's games keep their order, so pages of different editions will do.
std::vector<Pairing> read_pairings(client::BlockingClient& client, request::Pairings asked) {
  std::vector<Pairing> pairings;
  do {
    const auto page = granted_page<PairingsPage>(client, asked);
    pairings.insert(pairings.end(), page.pairings.begin(), page.pairings.end());
    asked.from = page.pairings.empty() ? std::nullopt : page.next;
  } while (asked.from && pairings.size() < most_pairings_read);
  return pairings;
}

}  // namespace

void check_has_events(const client::BlockingClient& client) {
  const std::vector<std::string> features = client.connection().welcome.server.features;
  if (std::ranges::find(features, "events") == features.end())
    throw std::runtime_error{"this server is too old to have events"};
}

std::vector<EventState> ask_for_events(client::BlockingClient& client) {
  std::vector<EventState> events;
  request::Events asked;
  do {
    const auto page = granted_page<EventsPage>(client, asked);
    events.insert(events.end(), page.events.begin(), page.events.end());
    asked.cursor = page.events.empty() ? std::nullopt : page.next;
  } while (asked.cursor && events.size() < most_events_read);
  return events;
}

report::EventReport ask_for_report(client::BlockingClient& client, const std::string& id_or_name,
                                   std::optional<int> round) {
  constexpr int most_tries = 3;
  report::EventReport report{granted_page<EventState>(client, request::Event{id_or_name})};
  if (round > report.state.round)
    throw std::runtime_error{"round " + std::to_string(*round) + " has not been paired"};
  if (report.state.round > 0)
    report.pairings =
        read_pairings(client, {report.state.event, round.value_or(report.state.round)});
  for (int tries = 0; tries < most_tries; ++tries) {
    if (read_standings(client, report)) return report;
  }
  std::cerr << "Results kept coming in, so the standings may be out of order or lack someone.\n";
  return report;
}

}  // namespace battisi::terminal
