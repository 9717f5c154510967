#include "server/referee/match/transitions.hpp"

#include <cassert>

namespace battisi::referee {

GameRecord finished(GameRecord record, Ending result) {
  assert(!record.result && "a game ends once");
  record.status = Status::finished;
  record.pause.reset();
  record.result = result;
  return record;
}

GameRecord aborted(GameRecord record) {
  return finished(std::move(record), Result{std::nullopt, Reason::aborted});
}

GameRecord paused(GameRecord record, PauseKind pause) {
  assert(record.status == Status::playing);
  record.status = Status::paused;
  record.pause = pause;
  return record;
}

GameRecord resumed(GameRecord record) {
  assert(!record.result && record.status != Status::waiting);
  record.status = Status::playing;
  record.pause.reset();
  ++record.seq;
  return record;
}

GameRecord forfeited(const Match& match, Side loser, Reason reason, Instant now) {
  if (!match.has_moved(loser)) return aborted(match.revision(now));
  return finished(match.revision(now), Result{other(loser), reason});
}

}  // namespace battisi::referee
