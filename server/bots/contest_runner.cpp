#include "server/bots/contest_runner.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <deque>

#include "server/bots/contest_organiser.hpp"
#include "server/bots/engine_player.hpp"
#include "server/os/open_file.hpp"
#include "server/os/stop_signals.hpp"

namespace battisi::bots {
namespace {

// Each entrant takes seven, so 256 need more than the usual 1,024.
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
        organiser_(io_.get_executor(), options_for(contest.organiser_token), contest.event,
                   {contest.on_progress, [this] { io_.stop(); },
                    [this](const std::string& trouble) { fail(trouble); }}) {}

  std::optional<std::string> run() {
    for (const int signal : os::stop_signals()) signals_.add(signal);
    signals_.add(SIGTSTP);  // The server's clocks would run on.
    signals_.async_wait([this](auto /*error*/, int /*signal*/) { io_.stop(); });
    server_lifeline_.async_wait(
        boost::asio::posix::stream_descriptor::wait_read, [this](auto /*error*/) {
          fail("its server has stopped (" + ending_text(contest_.server_process.ending()) + ")");
        });
    for (std::size_t index = 0; index < contest_.contestants.size(); ++index) add_seat(index);
    open_when_ready();
    io_.run();
    return trouble_;
  }

 private:
  struct Seat {
    explicit Seat(const std::filesystem::path& path)
        : file(path, O_WRONLY | O_CREAT | O_APPEND),
          log(file.descriptor(), static_cast<std::size_t>(std::filesystem::file_size(path))) {}

    os::OpenFile file;
    EngineLog log;
    std::optional<EnginePlayer> player;
  };

  enum class Phase : std::uint8_t { starting_engines, connecting, playing };

  client::Options options_for(const std::string& token) const {
    return {.addresses = {contest_.server}, .token = token, .wait_for_server = true};
  }

  void add_seat(std::size_t index) {
    const Contestant& contestant = contest_.contestants[index];
    Seat& seat = seats_.emplace_back(contestant.log);
    const auto on_result = [this, index](const protocol::GameState& state, const auto& fault) {
      organiser_.forget(state.game);
      if (fault) contest_.on_fault(index, state.game, *fault);
    };
    seat.player.emplace(
        io_.get_executor(), reaper_, seat.log,
        EngineSettings{contestant.command, contest_.working_folder, contest_.startup},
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
      for (std::size_t index = 0; index < seats_.size(); ++index)
        seats_[index].player->connect(options_for(contest_.contestants[index].token));
    }
    if (phase_ == Phase::connecting &&
        all([](const EnginePlayer& player) { return player.is_up_to_date(); })) {
      phase_ = Phase::playing;
      organiser_.begin();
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
