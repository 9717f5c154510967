// Fetches a game's review as the server makes it, and never waits.
#pragma once

#include <chrono>
#include <future>

#include "battisi/client/blocking_client.hpp"
#include "server/terminal/review_wording.hpp"

namespace battisi::terminal {

class ReviewReader {
 public:
  ReviewReader(client::BlockingClient& client, protocol::GameId game, std::vector<Turn> played)
      : client_(client), game_(std::move(game)), review_{.played = std::move(played)} {}

  // Takes a page that has come, or asks for the next. A busy server is asked again for a while;
  // any other refusal is given back at once.
  std::optional<protocol::Error> read_on();

  const protocol::GameId& game() const { return game_; }
  const ReviewedGame& review() const { return review_; }
  bool is_done() const { return is_done_; }

 private:
  std::optional<protocol::Error> take(const protocol::ReviewPage& page);

  client::BlockingClient& client_;
  protocol::GameId game_;
  ReviewedGame review_;
  std::future<client::ClubReply> reply_;
  std::chrono::steady_clock::time_point next_request_;
  int refusals_ = 0;  // In a row.
  bool is_done_ = false;
};

}  // namespace battisi::terminal
