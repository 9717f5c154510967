#include "server/cli/archive/remote_export.hpp"

#include <algorithm>
#include <iostream>

#include "battisi/engine/record_reader.hpp"
#include "server/cli/progress.hpp"
#include "server/flags/command.hpp"
#include "server/terminal/asking.hpp"

namespace battisi::cli {
namespace {

using client::BlockingClient;
using records::GameId;

// As much of a game as a filter looks at.
records::GameRecord summary_of(const protocol::Listing& listing) {
  records::GameRecord game{
      .id = listing.game, .created = {listing.created}, .result = listing.result};
  for (const Side side : both_sides) {
    if (const auto& seat = listing.players[side])
      game.seats[side] = {records::parse_player_id(seat->id.value_or("")), seat->name, seat->guru};
  }
  if (const auto& event = listing.kind.event) {
    game.event_id = records::parse_event_id(event->id);
    game.event = event->name;
  }
  return game;
}

// The server lists the newest first, so the ids alone are gathered and then turned round.
std::vector<GameId> matching_games(BlockingClient& client, const archive::Filter& filter) {
  Progress progress{"Listing"};
  protocol::request::List request;
  if (!filter.players.empty() && filter.players.front().id)
    request.player = records::player_id_text(*filter.players.front().id);
  std::vector<GameId> games;
  const auto take = [&](const protocol::GamesPage& page) {
    for (const protocol::Listing& listing : page.games) {
      if ((listing.ply > 0 || listing.result) && filter.matches(summary_of(listing)))
        games.push_back(listing.game);
    }
    progress.update(std::nullopt, std::ssize(games));
  };
  terminal::for_each_page<protocol::GamesPage>(client, request, &protocol::request::List::cursor,
                                               take);
  std::ranges::reverse(games);
  return games;
}

Expected<std::string> record_pieces(BlockingClient& client, const GameId& game) {
  std::string text;
  protocol::request::Record request{game};
  do {
    const auto page = client.ask<protocol::RecordPage>(request);
    if (!page && page.error().code == protocol::ErrorCode::no_such_game)
      return Problem{page.error().message};
    if (!page) throw std::runtime_error{"cannot fetch game " + game + ": " + page.error().message};
    text += page->text;
    if (text.size() > max_record_bytes || (page->next && page->text.empty()))
      return Problem{"its record does not end within 1 MiB"};
    request.from = page->next;
  } while (request.from);
  return text;
}

// A game in play can change between two pieces, and then they do not fit together.
Expected<std::string> checked_record(BlockingClient& client, const GameId& game) {
  constexpr int most_tries = 3;
  for (int tries = 1;; ++tries) {
    auto text = record_pieces(client, game);
    if (!text) return text;
    const auto record = parse_record(*text);
    if (record) return record_text(*record);
    if (tries == most_tries) return Problem{record.error().text()};
  }
}

}  // namespace

int export_from_server(const terminal::ServerChoice& server, const std::vector<GameId>& named,
                       const archive::Filter& filter) {
  BlockingClient client = terminal::connect_as_guest(server);
  const std::vector<GameId> games = named.empty() ? matching_games(client, filter) : named;
  Progress progress{"Exporting", true};
  if (named.empty()) {
    progress.say(
        "battisi: note: hidden games, events and ratings are left out. On the server itself, "
        "`battisi archive export` gives every game, and `battisi archive backup` everything.");
  }
  int status = 0;
  for (std::size_t done = 0; done < games.size() && std::cout; ++done) {
    progress.update(static_cast<double>(done) / static_cast<double>(games.size()), done);
    if (const auto text = checked_record(client, games[done])) {
      std::cout << *text << '\n';
    } else {
      progress.say("battisi: left out a game: " + games[done] + ": " + text.error().message);
      status = flags::exit_failure;
    }
  }
  return status;
}

}  // namespace battisi::cli
