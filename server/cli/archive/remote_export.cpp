#include "server/cli/archive/remote_export.hpp"

#include <algorithm>
#include <iostream>

#include "server/archive/game_export.hpp"
#include "server/downloads/wire_filter.hpp"
#include "server/flags/command.hpp"
#include "server/report/phrases.hpp"
#include "server/terminal/progress.hpp"

namespace battisi::cli {
namespace {

using protocol::request::Export;

// One, unless more games are named than it takes.
std::vector<Export> requests_for(const std::vector<records::GameId>& named,
                                 const archive::Filter& filter) {
  if (named.empty()) return {downloads::request_for(filter)};
  std::vector<Export> requests;
  for (std::size_t index = 0; index < named.size(); ++index) {
    if (index % Export::most_games == 0) requests.emplace_back().games.emplace();
    requests.back().games->push_back(named[index]);
  }
  return requests;
}

}  // namespace

int export_from_server(const terminal::ServerChoice& server,
                       const std::vector<records::GameId>& named, const archive::Filter& filter,
                       protocol::GameFormat format) {
  client::BlockingClient client = terminal::connect_as_guest(server);
  const std::vector<std::string> features = client.connection().welcome.server.features;
  if (std::ranges::find(features, "export") == features.end())
    throw std::runtime_error{"that server is too old to export; upgrade it, or export on it"};
  terminal::Progress progress{"Exporting", true};
  if (named.empty()) {
    progress.say(
        "battisi: note: hidden games, events and ratings are left out. On the server itself, "
        "`battisi archive export` gives every game, and `battisi archive backup` everything.");
  }
  int status = 0;
  const auto leave_out = [&](const std::string& what) {
    progress.say("battisi: left out " + what);
    status = flags::exit_failure;
  };
  std::int64_t games = 0;
  const std::string heading = archive::export_heading(format);
  bool has_heading = false;
  const auto write = [&](const protocol::ExportPage& page) {
    const bool repeats_heading = std::exchange(has_heading, true) && page.text.starts_with(heading);
    std::cout << std::string_view{page.text}.substr(repeats_heading ? heading.size() : 0);
    for (const records::GameId& id : page.gone.value_or(std::vector<records::GameId>{}))
      leave_out("a game: the archive has no game " + printable(id));
    if (page.damaged) leave_out(report::counted(*page.damaged, "damaged game"));
    progress.update(std::nullopt, games += page.games);
    return std::cout.good();
  };
  for (Export& request : requests_for(named, filter)) {
    request.format = format;
    if (const auto error = client.each_page(request, write))
      throw std::runtime_error{"the export stopped after " + report::counted(games, "game") + ": " +
                               error->message};
  }
  return status;
}

}  // namespace battisi::cli
