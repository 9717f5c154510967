// The referee: a state machine from (now, input) to effects. It does no I/O and reads no clock,
// so the daemon and the seeded simulation drive the same code. One thread owns it.
#pragma once

#include <memory>

#include "server/referee/club_desk.hpp"
#include "server/referee/context.hpp"

namespace battisi::referee {

struct Census {
  std::size_t connections = 0;
  std::size_t players = 0;
  std::size_t games = 0;  // In memory; the next three count some of them.
  std::size_t waiting = 0;
  std::size_t playing = 0;
  std::size_t paused = 0;
  std::uint64_t actions_played = 0;  // Since the start, like the next.
  std::uint64_t games_finished = 0;
  bool storage_down = false;
  std::size_t open_events = 0;
  std::size_t running_events = 0;
};

class Referee {
 public:
  Referee(Settings settings, World world, Restored restored, Instant now, OpenClub open_club);
  ~Referee();

  // Games under way keep their rules and clocks, and open windows their ends.
  void reconfigure(Settings settings);

  // `address` is what PIN lockouts and shares are counted by. `phone` is a browser's cookie.
  void connected(Instant now, ConnectionId connection, std::string address, std::string phone = {});
  // One at a time for each connection: the next follows its Ready.
  void request(Instant now, ConnectionId connection, protocol::RequestLine request);
  // A connection of the operator's, and its one request. Call `disconnected` after its Ready.
  void operator_request(Instant now, ConnectionId connection, protocol::AnyAdminRequest asked);
  // For one that has been read and must wait before it is handed in: a move is timed from now.
  void request_waits(Instant now, ConnectionId connection, const protocol::RequestLine& request);
  void receipt(Instant now, ConnectionId connection);
  void disconnected(Instant now, ConnectionId connection);

  void saved(Instant now, JobId job, SaveOutcome outcome);
  void loaded(Instant now, JobId job, const Found& found);
  void deleted(Instant now, const Deleted& what);
  void searched(Instant now, SearchId search, SearchAnswer answer);
  // Without turns if the review failed.
  void reviewed(Instant now, ReviewAnswer answer);
  void computed(Instant now);
  void exported(Instant now, ConnectionId connection, ExportReply reply);

  // Call at next_deadline. Every other input also does first what time has made due.
  void tick(Instant now);
  std::optional<Instant> next_deadline() const;

  // The work for one input is bounded, as Settings::pacing says. This does a bounded part of what
  // is left: call it between other inputs, from the time that next_work gives. `has_room` says
  // whether a connection has taken most of what it was sent.
  void carry_on(Instant now, const std::function<bool(ConnectionId)>& has_room);
  std::optional<Instant> next_work() const;

  // Swaps the effects so far with `empty`, whose memory is used again.
  void take_effects(std::vector<Effect>& empty);

  Census census() const;
  std::optional<PlayerId> player_at(ConnectionId connection) const;

 private:
  struct Machine;
  std::unique_ptr<Machine> parts_;
};

}  // namespace battisi::referee
