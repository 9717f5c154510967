// The referee with a fake clock, a store in memory, and clients that speak JSON.
#pragma once

#include <doctest/doctest.h>

#include <deque>
#include <map>
#include <set>

#include "battisi/engine/random.hpp"
#include "server/referee/referee.hpp"
#include "tests/support/memory_store.hpp"

namespace battisi::test {

using referee::ConnectionId;

struct Rig {
  using DiskJob =
      std::variant<records::Save, records::Load, referee::Compute, referee::StartExport>;

  // Red and Blue are connected, and sit in `game`.
  explicit Rig(std::string_view create_fields = "");

  ConnectionId connect(const std::string& address = "10.0.0.1");
  ConnectionId newcomer(const std::string& address = "127.0.0.1");
  ConnectionId come_back(ConnectionId before);
  void drop(ConnectionId connection);
  void give_receipt(ConnectionId connection);

  // `fields` follow the type and the game's id. Gives the error's code, "ok", or "" if no reply.
  std::string ask(ConnectionId from, std::string_view type, std::string_view fields = "");
  // These give the cause of an error, if it has one. The last is the operator's.
  std::string ask(ConnectionId from, protocol::AnyClubRequest request);
  std::string ask(ConnectionId from, protocol::AnyAdminRequest request) {
    return ask(from, protocol::AnyClubRequest{std::move(request)});
  }
  std::string operate(protocol::AnyAdminRequest request);
  std::string outcome_for(ConnectionId connection);
  // Those of this type that a connection has been sent, oldest first.
  template <class Type>
  std::vector<Type> heard(ConnectionId connection) {
    std::vector<Type> chosen;
    for (const protocol::AnyMessage& message : messages[connection]) {
      if (const auto* each = message.get_if<Type>()) chosen.push_back(*each);
    }
    return chosen;
  }
  protocol::Done done() { return heard<protocol::Done>(latest_operator).at(0); }
  // Tells the referee that this has been read, and waits.
  void read(ConnectionId from, std::string_view type, std::string_view fields);
  // At the seq that this connection last saw.
  std::string move(ConnectionId from, int start, int end);

  void wait(records::Millis time);
  // Moves the clock without the timer firing.
  void slip(records::Millis time) { now += time; }
  void answer_search(const Path& path);
  void restart();
  void run_effects();
  // While the disk is stalled. The first does those that are queued, and those that follow from
  // them.
  void do_loads();
  void do_job(const DiskJob& job);
  void carry_out(const std::vector<referee::Effect>& effects);
  void hear(ConnectionId to, const protocol::MessageLine& message);
  protocol::RequestLine request_of(std::string_view type, std::string_view fields) const;

  referee::Settings settings{.server = {.levels = {"easy"}}, .pin = "0427"};  // At each restart.
  referee::Instant now;
  Random random{1};
  MemoryStore store;
  std::optional<referee::Referee> referee;
  bool disk_works = true;
  bool disk_stalled = false;
  bool leaves_work_for_later = false;
  std::deque<DiskJob> disk_queue;
  std::map<std::string_view, int> loads_done;  // By their purpose.

  std::map<ConnectionId, protocol::GameState> seen;  // The latest state that each was sent.
  std::map<ConnectionId, protocol::Error> errors;
  std::map<ConnectionId, std::string> replies;
  std::map<ConnectionId, std::string> tokens;
  std::map<ConnectionId, std::string> ids;  // Of their players.
  std::map<ConnectionId, std::vector<protocol::AnyMessage>> messages;
  std::vector<referee::StartSearch> searches;
  std::deque<referee::StartReview> reviews;
  std::map<ConnectionId, int> requests_done;
  std::map<ConnectionId, std::map<protocol::GameId, protocol::Status>> lobbies;
  std::map<ConnectionId, protocol::AnyMessage> latest_replies;
  std::set<ConnectionId> without_room;
  std::set<ConnectionId> closed;
  std::set<ConnectionId> asked_for_receipt;
  std::size_t most_messages_at_once = 0;  // For one input.
  std::vector<std::string> refusals_logged;
  std::vector<std::string> failures_logged;

  ConnectionId last_connection = 0;
  ConnectionId latest_operator = 0;
  ConnectionId red = 0;
  ConnectionId blue = 0;
  protocol::GameId game;
};

inline void both_move(Rig& rig) {
  REQUIRE(rig.move(rig.red, 19, 24) == "ok");
  REQUIRE(rig.move(rig.blue, 25, 20) == "ok");
}

}  // namespace battisi::test
