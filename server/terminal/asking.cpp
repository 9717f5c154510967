#include "server/terminal/asking.hpp"

#include <iostream>
#include <set>

namespace battisi::terminal {

report::EventReport ask_for_report(client::BlockingClient& client, const std::string& id_or_name,
                                   std::optional<int> round) {
  using namespace protocol;
  constexpr int most_tries = 3;
  report::EventReport report{granted<EventState>(client, request::Event{id_or_name})};
  const EventState& event = report.state;
  if (round > event.round)
    throw std::runtime_error{"round " + std::to_string(*round) + " has not been paired"};
  // A round's games keep their order, so pages of different editions will do.
  if (event.round > 0) {
    for_each_page(client, request::Pairings{event.event, round.value_or(event.round)},
                  [&](const PairingsPage& page) {
                    report.pairings.insert(report.pairings.end(), page.pairings.begin(),
                                           page.pairings.end());
                  });
  }
  for (int tries = 0; tries < most_tries; ++tries) {
    report.standings.clear();
    std::set<std::string> entrants;
    std::set<std::int64_t> editions;
    const auto take = [&](const StandingsPage& page) {
      for (const Standing& each : page.standings) {
        if (entrants.insert(each.id).second) report.standings.push_back(each);
      }
      editions.insert(page.edition);
    };
    for_each_page(client, request::Standings{event.event}, take);
    if (editions.size() == 1) return report;
  }
  std::cerr << "Results kept coming in, so the standings may be out of order or lack someone.\n";
  return report;
}

}  // namespace battisi::terminal
