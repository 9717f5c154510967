#include "server/bots/contest_runner.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <deque>

#include "server/bots/contest_organiser.hpp"
#include "server/bots/engine_player.hpp"
#include "server/os/stop_signals.hpp"

namespace battisi::bots {
namespace {

// Each engine takes seven, so 256 need more than the usual 1,024.
void allow_more_descriptors() {
  constexpr rlim_t wanted = 4096;
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= wanted) return;
  limit.rlim_cur = std::min(wanted, limit.rlim_max);
  ::setrlimit(RLIMIT_NOFILE, &limit);
}

class ContestRunner {
 public:
  explicit ContestRunner(const ContestSetup& contest)
      : contest_(contest),
        organiser_(io_.get_executor(), options_for(contest.organiser_token),
                   {contest.legs, [this] { io_.stop(); },
                    [this](const std::string& trouble) { fail(trouble); }}) {}

  std::optional<std::string> run() {
    for (const int signal : os::stop_signals()) signals_.add(signal);
    signals_.add(SIGTSTP);  // The server's clocks would run on.
    signals_.async_wait([this](auto /*error*/, int /*signal*/) { io_.stop(); });
    server_lifeline_.async_wait(
        boost::asio::posix::stream_descriptor::wait_read, [this](auto /*error*/) {
          fail("its server has stopped (" + ending_text(contest_.server_process.ending()) + ")");
        });
    for (const Contestant& contestant : contest_.contestants) logs_.emplace_back(contestant.log);
    for (const std::vector<std::string>& lane : contest_.tokens) {
      for (std::size_t index = 0; index < lane.size(); ++index) add_seat(index, lane[index]);
    }
    open_when_ready();
    io_.run();
    return trouble_;
  }

 private:
  struct Seat {
    std::string token;
    std::optional<EnginePlayer> player;
  };

  enum class Phase : std::uint8_t { starting_engines, connecting, playing };

  client::Options options_for(const std::string& token) const {
    return {.addresses = {contest_.server}, .token = token, .wait_for_server = true};
  }

  void add_seat(std::size_t index, const std::string& token) {
    Seat& seat = seats_.emplace_back();
    seat.token = token;
    const auto on_result = [this, index](const protocol::GameState& state, const auto& fault) {
      organiser_.forget(state.game);
      if (fault) contest_.on_fault(index, state.game, *fault);
    };
    seat.player.emplace(
        io_.get_executor(), reaper_, logs_[index].log, contest_.contestants[index].engine,
        EnginePlayer::WhileStarting::wait,
        EnginePlayer::Handlers{.on_event = [this](const auto& event) { look_for_trouble(event); },
                               .on_result = on_result,
                               .on_change = [this, &seat] { look_at(*seat.player); }});
  }

  // Connecting lets the games of an earlier run go on, and the first round starts whoever is there.
  void open_when_ready() {
    const auto all = [this](auto holds) {
      return std::ranges::all_of(seats_, [&](const Seat& seat) { return holds(*seat.player); });
    };
    if (phase_ == Phase::starting_engines &&
        all([](const EnginePlayer& player) { return !player.engine().is_starting(); })) {
      phase_ = Phase::connecting;
      for (Seat& seat : seats_) seat.player->connect(options_for(seat.token));
    }
    if (phase_ == Phase::connecting &&
        all([](const EnginePlayer& player) { return player.is_up_to_date(); })) {
      phase_ = Phase::playing;
      organiser_.begin(contest_.tokens.size());
    }
  }

  // A board's next game starts at once, and one fault should not cost an engine that game too.
  void look_at(const EnginePlayer& player) {
    if (phase_ != Phase::playing) open_when_ready();
    for (const protocol::GameState* game : player.games()) {
      if (game->pause == protocol::Pause::storage) return fail("the server cannot save");
      if (game->pause != protocol::Pause::restart && plays(game->you, game->position.turn))
        organiser_.hold(*game, player.engine().is_starting());
    }
  }

  void look_for_trouble(const client::Event& event) {
    if (const auto* closed = std::get_if<client::Closed>(&event)) fail(closed->reason);
    if (const auto* refused = std::get_if<client::Refused>(&event)) fail(refused->error.message);
  }

  void fail(const std::string& trouble) {
    trouble_ = trouble_.value_or(trouble);
    io_.stop();
  }

  const ContestSetup& contest_;
  Reaper reaper_;
  boost::asio::io_context io_{1};
  boost::asio::signal_set signals_{io_};
  boost::asio::posix::stream_descriptor server_lifeline_{io_,
                                                         ::dup(contest_.server_process.lifeline())};
  ContestOrganiser organiser_;
  std::deque<EngineLogFile> logs_;  // The copies of an engine share one.
  std::deque<Seat> seats_;
  Phase phase_ = Phase::starting_engines;
  std::optional<std::string> trouble_;
};

}  // namespace

std::optional<std::string> play_contest(const ContestSetup& setup) {
  std::signal(SIGPIPE, SIG_IGN);
  allow_more_descriptors();
  return ContestRunner{setup}.run();
}

}  // namespace battisi::bots
