#include "server/referee/guru/hints.hpp"

#include <algorithm>

namespace battisi::referee {

void Hints::give(const Session& session, LiveGame& game) {
  changes_.count_hint(game, session.id,
                      [this, &game](Session& asker) { start_search(asker.id, game.match()); });
}

void Hints::start_search(ConnectionId connection, const Match& match) {
  const GameRecord& record = match.record();
  protocol::Hint hint{record.id, record.seq};
  for (const Point point : PointsOf{match.state().position().threatened()})
    hint.threatened.push_back(point);
  StartSearch search{
      .game = match.game(),
      .seed = static_cast<std::uint64_t>(record.guru.seed),
      .time_limit = std::min(thinking_time, record.guru.think.value_or(thinking_time)),
      .asker = record.player_at(match.state().turn()).value_or(0)};
  searches_.start_for(connection, std::move(search), [this, connection, hint](SearchAnswer answer) {
    finish(connection, hint, std::move(answer));
  });
}

void Hints::finish(ConnectionId connection, protocol::Hint hint, SearchAnswer answer) {
  Session* session = sessions_.find(connection);
  if (session == nullptr) return;
  if (answer.path.empty()) return sessions_.refuse(*session, failed_inside());
  hint.path = std::move(answer.path);
  hint.score = answer.score;
  sessions_.reply(*session, std::move(hint));
}

}  // namespace battisi::referee
