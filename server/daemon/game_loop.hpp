// The referee's driver: it hands in what connections, the store and the Guru have to say, and
// carries out the effects. All of it runs on the game thread.
#pragma once

#include <unordered_map>

#include "server/daemon/config.hpp"
#include "server/daemon/guru_pool.hpp"
#include "server/daemon/load_thread.hpp"
#include "server/daemon/metrics.hpp"
#include "server/daemon/storage_standing.hpp"
#include "server/daemon/store_thread.hpp"

namespace battisi::daemon {

// The event loop, as the game loop needs it.
struct Scheduler {
  std::function<void(std::function<void()>)> post;  // From any thread.
  std::function<void(referee::Instant)> set_timer;  // For GameLoop::on_timer; replaces the last.
  std::function<void()> all_closed;                 // After GameLoop::stop.
  std::function<void(std::string)> pin_changed;     // By an organiser.
};

class GameLoop final : net::Handler {
 public:
  // A large commit is told in parts, with the sockets seen to in between.
  static constexpr std::size_t saves_per_turn = 64;

  GameLoop(const Config& config, const referee::Settings& settings,
           std::unique_ptr<store::Store> store, Scheduler scheduler, Log& log,
           StorageStanding& standing);

  net::Hub& hub() { return hub_; }
  GuruPool& gurus() { return gurus_; }
  referee::Census census() const { return referee_.census(); }
  const Metrics& metrics() const { return metrics_; }
  // Why storage is not working, if it is not.
  std::optional<std::string> storage_problem();

  void reconfigure(const referee::Settings& settings, const net::HubLimits& limits);
  void send_errand(StoreThread::Errand errand) { store_thread_.send(std::move(errand)); }
  // `reply` gets the line of the answer.
  void ask_as_operator(protocol::AnyAdminRequest request, std::function<void(std::string)> reply);

  void on_timer();

  // Tells every client, and takes no more requests.
  void stop();
  // False if the store has not closed by `deadline`.
  bool finish(referee::Instant deadline);

 private:
  referee::Instant now() override { return std::chrono::steady_clock::now(); }
  void connected(net::ConnectionId connection, const net::Address& peer) override;
  void request(net::ConnectionId connection, protocol::ServedRequest request) override;
  void request_waits(net::ConnectionId connection, const protocol::ServedRequest& request) override;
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
  void finish_request(referee::ConnectionId connection);
  void publish(const referee::Publish& publish);
  void compute(std::function<void()> work);
  void hand_in_saved();
  void take(const StoreResults& results);
  void take(LoadResult result);
  void take(referee::SearchId id, referee::SearchAnswer answer);

  Scheduler scheduler_;
  Log& log_;
  StorageStanding& standing_;
  Metrics metrics_;
  referee::Referee referee_;
  net::Hub hub_;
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
  // Last, so that their threads end before anything that they call into.
  LoadThread load_thread_;
  StoreThread store_thread_;
  GuruPool gurus_;
  std::jthread computing_;
};

}  // namespace battisi::daemon
