// The referee's driver: it hands in what connections, the store and the Guru have to say, and
// carries out the effects. All of it runs on the game thread, and does no I/O of its own.
#pragma once

#include <deque>
#include <limits>
#include <map>
#include <unordered_map>

#include "server/loop/downloads.hpp"
#include "server/loop/metrics.hpp"
#include "server/loop/surroundings.hpp"
#include "server/net/hub.hpp"
#include "server/referee/referee.hpp"

namespace battisi::loop {

class GameLoop final : net::Handler {
 public:
  // A large commit is told in parts, with the sockets seen to in between.
  static constexpr std::size_t usual_saves_per_turn = 64;

  GameLoop(Surroundings& surroundings, const referee::Settings& settings,
           const net::HubLimits& limits, records::Restored restored,
           std::size_t saves_per_turn = usual_saves_per_turn);

  net::Hub& hub() { return hub_; }
  referee::Census census() const { return referee_.census(); }
  const Metrics& metrics() const { return metrics_; }
  // Why the latest commit failed, if it did.
  const std::optional<std::string>& save_failure() const { return save_failure_; }

  void reconfigure(const referee::Settings& settings, const net::HubLimits& limits);
  // `reply` gets the line of the answer.
  void ask_as_operator(protocol::AnyAdminRequest request, std::function<void(std::string)> reply);
  void deleted(const records::Deleted& what);
  // Tells every client, and takes no more requests.
  void stop();

  // The answers of its surroundings.
  void on_timer();
  void saved(const CommitResult& result);
  void loaded(const LoadResult& result);
  void searched(referee::SearchId id, referee::SearchAnswer answer);
  void reviewed(referee::ReviewAnswer answer);
  void computed();
  void exported(ExportResult result);

 private:
  referee::Instant now() override { return surroundings_.now(); }
  void connected(const net::Connection& connection) override;
  void request(net::ConnectionId connection, protocol::RequestLine request) override;
  void request_waits(net::ConnectionId connection, const protocol::RequestLine& request) override;
  void receipt(net::ConnectionId connection) override { referee_.receipt(now(), connection); }
  void disconnected(net::ConnectionId connection) override;
  void turned_away(const net::Connection& connection, std::string_view why) override;
  void wake() override;

  void pump();
  void send_all();
  bool carry_out_effects();
  bool carry_out_effects_so_far();
  void carry_out(referee::Effect& effect);
  void deliver(const referee::Send& send);
  void deliver(const referee::SendState& send);
  void finish_request(referee::ConnectionId connection);
  void publish(const referee::Publish& publish);
  void hand_in_saved();
  void log(referee::Severity severity, std::string_view event, std::string detail = {});

  Surroundings& surroundings_;
  std::size_t saves_per_turn_;
  Metrics metrics_;
  referee::Referee referee_;
  net::Hub hub_;
  Downloads downloads_{surroundings_, hub_, referee_};
  std::vector<referee::Effect> effects_;
  std::vector<records::Save> saves_;
  std::deque<std::pair<records::JobId, records::SaveOutcome>> saved_;  // And not yet handed in.
  std::unordered_map<referee::SearchId, referee::Instant> searching_since_;
  // The operator's connections count down from the top, and the hub's up from 1.
  referee::ConnectionId last_operator_ = std::numeric_limits<referee::ConnectionId>::max();
  std::map<referee::ConnectionId, std::function<void(std::string)>> operators_;
  std::optional<std::string> save_failure_;
  referee::Instant timer_due_ = referee::Instant::max();
  bool pump_posted_ = false;
  bool stopping_ = false;
};

}  // namespace battisi::loop
