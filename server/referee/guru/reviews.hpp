// Reviews of finished games. All who ask about a game share one, and the Guru is given a few turns
// of one review at a time.
#pragma once

#include <map>

#include "server/referee/games/live_games.hpp"
#include "server/referee/sessions/sessions.hpp"

namespace battisi::referee {

class Reviews {
 public:
  static constexpr std::uint32_t turns_at_once = 8;
  // Each counts from the latest request for the review.
  static constexpr Millis wanted_for = std::chrono::seconds{20};
  static constexpr Millis kept_for = std::chrono::minutes{30};
  // Of those under way.
  static constexpr std::size_t most_of_player = 3;
  static constexpr std::size_t most_of_address = 100;
  static constexpr std::size_t most_under_way = 200;
  static constexpr std::size_t most_turns_of_address = 50'000;
  // Of all that are kept.
  static constexpr std::size_t most_kept = 256;
  static constexpr std::size_t most_turns = 100'000;

  explicit Reviews(Context& context) : context_(context) {}

  // The game must be finished. This begins its review, or takes it up again, where that is needed.
  Expected<protocol::ReviewPage, Error> page_for(const Session& session, const Match& match,
                                                 std::uint32_t from);
  // The answer to the latest StartReview.
  void take(ReviewAnswer answer);

 private:
  struct Review {
    std::shared_ptr<const Game> game;  // Until it is done, or has failed.
    std::uint32_t length = 0;          // In turns.
    std::optional<Result> result;
    std::vector<protocol::ReviewedTurn> turns;
    protocol::KeyTurns key_turns;  // Once it is done.
    Instant last_asked;
    PlayerId player = 0;  // Who set it under way, and from where.
    std::string address;
    std::uint64_t last_portion = 0;  // Of all that the Guru was given, counting from 1.

    bool is_done() const { return turns.size() == length; }
  };

  bool is_under_way(const Review& review) const;
  std::optional<Error> check_room(const Session& session, std::uint32_t length) const;
  void make_room(std::uint32_t length);
  void start_next_portion();

  Context& context_;
  std::map<GameId, Review> reviews_;
  std::optional<GameId> with_the_guru_;
  std::uint64_t portions_ = 0;
};

}  // namespace battisi::referee
