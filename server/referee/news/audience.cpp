#include "server/referee/news/audience.hpp"

#include "battisi/engine/notation.hpp"
#include "server/records/views.hpp"
#include "server/referee/club_desk.hpp"
#include "server/referee/news/views.hpp"

namespace battisi::referee {
namespace {

std::string seat_text(const std::optional<SeatRecord>& seat) {
  if (!seat) return "free";
  return seat->guru ? "guru:" + *seat->guru : player_id_text(seat->player.value_or(0));
}

Note status_note(const Match& match, std::optional<Status> before) {
  const GameRecord& record = match.record();
  Note note{
      .game = record.id,
      .detail = "red " + seat_text(record.seats.red) + ", blue " + seat_text(record.seats.blue),
      .address = std::string{match.address()}};
  switch (match.status()) {
    case Status::waiting: note.event = "table opened"; break;
    case Status::playing:
      note.event = before == Status::paused ? "game resumed" : "game started";
      break;
    case Status::paused:
      note.event = "game paused";
      note.detail.append(", ").append(name_of(*match.pause()));
      break;
    case Status::finished:
      note.event = "game ended";
      note.detail.append(", ")
          .append(score_text(public_result(record)))
          .append(" ")
          .append(record.result->reason ? name_of(*record.result->reason) : "organiser");
      break;
  }
  return note;
}

}  // namespace

protocol::GameState Audience::state_for(const Match& match, const Session& session) const {
  return state_of(match, match.seat_of(session.player->id), context_);
}

// It is too large for malloc's quick way, so the latest is used again if nobody else holds it.
std::shared_ptr<const SharedState> Audience::shared_state_of(const Match& match) {
  if (latest_.use_count() != 1) latest_ = std::make_shared<SharedState>();
  latest_->text.reset();
  latest_->state = state_of(match, context_);
  return latest_;
}

void Audience::broadcast(const Match& match, std::optional<ConnectionId> except) {
  if (match.is_anyone_connected() || watchers_.has_any(match.id()))
    tell_all(match, shared_state_of(match), except);
}

void Audience::answer_and_broadcast(const Match& match, Session* sender) {
  if (sender == nullptr) return broadcast(match);
  const auto shared = shared_state_of(match);
  sessions_.reply(*sender, shared,
                  own_view_of(match, match.seat_of(sender->player->id), context_.now));
  tell_all(match, shared, sender->id);
}

void Audience::tell_all(const Match& match, const std::shared_ptr<const SharedState>& shared,
                        std::optional<ConnectionId> except) {
  using protocol::You;
  const auto red = match.presence(Side::red).connection();
  const auto blue = match.presence(Side::blue).connection();
  const auto send = [&](std::optional<ConnectionId> to, You you) {
    if (to && to != except)
      context_.emit(SendState{*to, shared, own_view_of(match, you, context_.now)});
  };
  send(red, red == blue ? You::both : You::red);
  if (blue != red) send(blue, You::blue);
  if (watchers_.has_any(match.id())) watchers_.tell(shared, {red, blue});
}

void Audience::announce(const Match& match, std::optional<Status> before) {
  context_.emit(status_note(match, before));
  tell_lobby(match);
  if (match.status() == Status::waiting && match.record().kept_for) tell_challenged(match);
  context_.club->status_changed(match, before);
}

void Audience::tell_lobby(const Match& match) {
  if (match.record().is_in_lobby() && followers_.has_any())
    followers_.tell(match.id(), listing_of(match, context_));
}

void Audience::tell_challenged(const Match& match) {
  sessions_.push_to_player(match.record().kept_for.value().id, challenge_of(match.record()));
}

}  // namespace battisi::referee
