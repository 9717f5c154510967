// The Guru's side of its games: asking for a search, and playing the answer one hop at a time.
#pragma once

#include "server/referee/games/changes.hpp"
#include "server/referee/guru/searches.hpp"

namespace battisi::referee {

class GuruTurns {
 public:
  GuruTurns(Context& context, LiveGames& games, Changes& changes, Searches& searches)
      : context_(context), games_(games), changes_(changes), searches_(searches) {}

  // Call whenever the match may have changed. It forgets a turn that the game has left behind.
  void forget_if_stale(const Match& match);
  // Starts to think, or plays the hop that is due. Throws if the referee refuses that hop.
  void act(LiveGame& game);

  // Set while it has its answer and only waits for the pace, which is not charged to its clock.
  std::optional<Instant> next_hop(const Match& match) const;

 private:
  enum class Stage : std::uint8_t { thinking, pacing };

  struct TurnInProgress {
    Stage stage = Stage::thinking;
    std::int64_t seq = 0;  // The game's, for which the rest holds.
    SearchId search = 0;
    Instant next_hop;
    Path path;  // What is left to play.
    std::uint32_t nodes = 0;
  };

  void start_thinking(LiveGame& game);
  void take_answer(LiveGame& game, SearchAnswer answer);
  void hop(LiveGame& game, const TurnInProgress& turn);
  void hopped(const Match& match);

  Context& context_;
  LiveGames& games_;
  Changes& changes_;
  Searches& searches_;
  // A game with a turn in progress is in play, and so stays in memory.
  std::unordered_map<GameId, TurnInProgress> turns_;
};

}  // namespace battisi::referee
