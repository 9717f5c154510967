// `battisi events`: a server's events, or one of them.
#include <iostream>
#include <memory>

#include "server/records/records.hpp"
#include "server/report/event_text.hpp"
#include "server/terminal/asking.hpp"
#include "server/terminal/commands.hpp"
#include "server/terminal/connect.hpp"
#include "server/terminal/progress.hpp"

namespace battisi::terminal {
namespace {

struct EventsOptions {
  ServerChoice server;
  std::optional<std::string> event;
  std::optional<int> round;
  bool json = false;
};

// An event's id may stand alone, and so may a name that no host could have.
flags::Option server_or_event_option(EventsOptions& options) {
  flags::Option option = server_option("SERVER", options.server);
  option.set = [as_server = option.set,
                as_event = flags::text(options.event)](std::string_view text) {
    const bool is_event = records::parse_event_id(text) || trimmed(text).find(' ') != text.npos;
    return is_event ? as_event(text) : as_server(text);
  };
  return option;
}

// An old club's come no faster than the server's rate allows.
std::vector<protocol::EventState> all_events(client::BlockingClient& client) {
  std::vector<protocol::EventState> events;
  Progress progress{"Listing"};
  for_each_page(client, protocol::request::Events{}, [&](const protocol::EventsPage& page) {
    events.insert(events.end(), page.events.begin(), page.events.end());
    progress.update(std::nullopt);
  });
  return events;
}

int run_events(const EventsOptions& options) {
  if (options.round && !options.event) throw flags::UsageError{"--round needs an EVENT"};
  client::BlockingClient client = connect_as_guest(options.server);
  if (options.event) {
    std::cout << report_text(ask_for_report(client, *options.event, options.round), options.json);
    return 0;
  }
  report::print_events(all_events(client), options.json);
  return 0;
}

}  // namespace

flags::Command events_command() {
  const auto options = std::make_shared<EventsOptions>();
  return {.name = "events",
          .help = "List a server's events, or show one's pairings and standings",
          .options = {server_or_event_option(*options),
                      {"EVENT", "", "An id such as e1, or a name that only one has",
                       flags::text(options->event)},
                      pin_option(options->server),
                      {"--round", "N", "Show this round's pairings (default: the latest)",
                       flags::number(options->round, 1, report::max_round_number)},
                      flags::json_option(options->json)},
          .run = [options] { return run_events(*options); }};
}

}  // namespace battisi::terminal
