#include "server/referee/referee.hpp"

#include <algorithm>
#include <cassert>

#include "server/referee/parts.hpp"

namespace battisi::referee {

struct Referee::Machine : Parts {
  using Parts::Parts;

  void settle() {
    do {
      while (const auto waiting = upkeep.settle()) {
        if (Session* session = sessions.find(*waiting)) requests.serve(*session);
      }
    } while (club->settle());
  }

  // A deadline that has passed comes before the input, whichever the driver noticed first.
  template <class Input>
  void take(Instant now, Input input) {
    context.now = std::max(context.now, now);  // A reading that is out of order must cost nothing.
    // A backlog that was there already is carry_on's.
    const bool may_take_backlog = !games.has_backlog();
    alarms.ring(context.now);
    upkeep.look_at_time();
    if (may_take_backlog) games.take_from_backlog(context.settings.pacing.games_at_once);
    settle();
    input();
    settle();
  }

  // The connection may have gone, or been replaced, while its input was on the way.
  template <class Input>
  void take_for(Instant now, ConnectionId connection, Input input) {
    take(now, [&] {
      if (Session* session = sessions.find(connection)) input(*session);
    });
  }

  std::unique_ptr<ClubDesk> club;
};

Referee::Referee(Settings settings, World world, Restored restored, Instant now, OpenClub open_club)
    : parts_(std::make_unique<Machine>(
          Context{std::move(settings), std::move(world), now, restored.club}, restored)) {
  parts_->club = open_club(*parts_, restored);
  parts_->context.club = parts_->club.get();
  for (GameRecord& record : restored.unattended) parts_->changes.adopt(std::move(record));
  parts_->settle();
}

Referee::~Referee() = default;

void Referee::reconfigure(Settings settings) {
  parts_->context.settings = std::move(settings);
  if (parts_->pin_guard.set_pin(parts_->context.settings.pin))
    parts_->broadcasts.tell(protocol::Notice{"pin"});
}

void Referee::connected(Instant now, ConnectionId connection, std::string address,
                        std::string phone) {
  parts_->take(now,
               [&] { parts_->sessions.open(connection, std::move(address), std::move(phone)); });
}

void Referee::request(Instant now, ConnectionId connection, protocol::RequestLine request) {
  parts_->take_for(now, connection, [&](Session& session) {
    assert(!session.request && "a connection has one request in flight");
    session.request = std::make_unique<protocol::RequestLine>(std::move(request));
    parts_->game_requests.note_timely_offer(session, *session.request);
    parts_->requests.serve(session);
  });
}

void Referee::operator_request(Instant now, ConnectionId connection,
                               protocol::AnyAdminRequest asked) {
  connected(now, connection, "the operator");
  parts_->sessions.find(connection)->is_operator = true;
  request(now, connection, {protocol::AnyClubRequest{std::move(asked)}});
}

void Referee::request_waits(Instant now, ConnectionId connection,
                            const protocol::RequestLine& request) {
  parts_->take_for(now, connection,
                   [&](Session& session) { parts_->game_requests.note_waiting(session, request); });
}

void Referee::receipt(Instant now, ConnectionId connection) {
  parts_->take_for(now, connection, [](Session& session) {
    if (const auto then = std::exchange(session.after_receipt, nullptr)) (*then)();
  });
}

void Referee::disconnected(Instant now, ConnectionId connection) {
  parts_->searches.cancel_for(connection);
  parts_->take_for(now, connection, [&](Session& session) { parts_->reception.goodbye(session); });
}

void Referee::saved(Instant now, JobId job, SaveOutcome outcome) {
  parts_->take(now, [&] {
    parts_->jobs.saved(job, outcome);
    if (outcome == SaveOutcome::disk_failed) parts_->storage.save_failed();
  });
}

void Referee::loaded(Instant now, JobId job, const Found& found) {
  parts_->take(now, [&] { parts_->jobs.loaded(job, found); });
}

void Referee::deleted(Instant now, const Deleted& what) {
  parts_->take(now, [&] { std::visit([&](const auto& id) { parts_->edits.deleted(id); }, what); });
}

void Referee::searched(Instant now, SearchId search, SearchAnswer answer) {
  parts_->take(now, [&] { parts_->searches.answered(search, std::move(answer)); });
}

void Referee::reviewed(Instant now, ReviewAnswer answer) {
  parts_->take(now, [&] { parts_->reviews.take(std::move(answer)); });
}

void Referee::computed(Instant now) {
  parts_->take(now, [&] { parts_->computations.computed(); });
}

void Referee::exported(Instant now, ConnectionId connection, ExportReply reply) {
  parts_->take_for(now, connection, [&](Session& session) {
    if (!reply) return parts_->sessions.refuse(session, reply.error());
    parts_->sessions.reply(session, *std::move(reply));
  });
}

void Referee::tick(Instant now) {
  parts_->take(now, [] {});
}

std::optional<Instant> Referee::next_deadline() const {
  return earlier_of(parts_->upkeep.next_deadline(), parts_->alarms.next());
}

void Referee::carry_on(Instant now, const std::function<bool(ConnectionId)>& has_room) {
  const bool had_backlog = parts_->games.has_backlog();
  parts_->take(now, [&] {
    if (had_backlog) parts_->games.take_from_backlog(parts_->context.settings.pacing.games_at_once);
    parts_->broadcasts.carry_on();
  });
  parts_->watchers.carry_on();
  parts_->lobby_followers.carry_on(has_room);
  parts_->people_followers.carry_on(has_room);
  parts_->event_followers.carry_on(has_room);
}

std::optional<Instant> Referee::next_work() const {
  if (parts_->games.has_backlog() || parts_->watchers.are_behind() ||
      parts_->broadcasts.are_behind())
    return parts_->context.now;
  return earlier_of(
      parts_->lobby_followers.next_due(),
      earlier_of(parts_->people_followers.next_due(), parts_->event_followers.next_due()));
}

std::optional<PlayerId> Referee::player_at(ConnectionId connection) const {
  const Session* session = parts_->sessions.find(connection);
  return session != nullptr && session->player ? std::optional{session->player->id} : std::nullopt;
}

void Referee::take_effects(std::vector<Effect>& empty) {
  assert(empty.empty());
  empty.swap(parts_->context.effects);
}

Census Referee::census() const {
  Census census{.connections = parts_->sessions.size(),
                .players = parts_->sessions.players(),
                .games = parts_->games.size(),
                .actions_played = parts_->changes.actions_played(),
                .games_finished = parts_->changes.games_finished(),
                .storage_down = parts_->storage.is_down(),
                .open_events = parts_->club->count_events(protocol::EventStatus::open),
                .running_events = parts_->club->count_events(protocol::EventStatus::running)};
  for (const LiveGame* game : parts_->games.all()) {
    const Status status = game->match().status();
    census.waiting += status == Status::waiting ? 1 : 0;
    census.playing += status == Status::playing ? 1 : 0;
    census.paused += status == Status::paused ? 1 : 0;
  }
  return census;
}

}  // namespace battisi::referee
