// `battisi bot`: keeps an engine on a server.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <filesystem>
#include <iostream>

#include "battisi/protocol/player_name.hpp"
#include "server/bots/commands.hpp"
#include "server/bots/game_seeker.hpp"
#include "server/os/stop_signals.hpp"
#include "server/report/phrases.hpp"
#include "server/terminal/connect.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::bots {
namespace {

constexpr int max_wished_games = 1'000'000;

struct BotOptions {
  terminal::ServerChoice server{.visitor = terminal::Visitor::program};
  std::optional<std::string> name;
  GamesWanted wish;
  EngineSettings engine{.startup = usual_startup};
};

void say(const std::string& sentence) { std::cerr << "battisi: " + printable(sentence) + '\n'; }

// "my_bot" for `python3 my_bot.py`, and for `./my_bot --depth 3`.
std::string name_from(const std::vector<std::string>& command) {
  const auto is_file = [](const std::string& word) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(word, ignored);
  };
  const auto script = std::find_if(command.begin() + 1, command.end(), is_file);
  const std::string stem =
      std::filesystem::path{script == command.end() ? command[0] : *script}.stem();
  const auto name = protocol::checked_name(utf8_prefix(stem, protocol::max_name_code_points));
  return name ? *name : "Bot";
}

Side own_side(const protocol::GameState& state) {
  return plays(state.you, Side::red) ? Side::red : Side::blue;
}

// "as red against Guru (easy)"
std::string seats_text(const protocol::GameState& state) {
  const Side side = own_side(state);
  return fmt::format("as {} against {}", name_of(side),
                     terminal::seat_text(state.players, other(side)));
}

// "K7QM2X won as red against Guru (easy): captured_all"
std::string result_line(const protocol::GameState& state) {
  const auto& [winner, reason] = *state.result;
  if (reason == Reason::aborted) return fmt::format("{} aborted {}", state.game, seats_text(state));
  const char* outcome = winner == own_side(state) ? "won" : "lost";
  return fmt::format("{} {} {}: {}", state.game, winner ? outcome : "drew", seats_text(state),
                     state.kind.ruling ? name_of(*state.kind.ruling) : name_of(reason));
}

class Bot {
 public:
  explicit Bot(const BotOptions& options)
      : player_(io_.get_executor(), reaper_, log_, options.engine, EnginePlayer::WhileStarting::ask,
                {[this](const auto& event) { take(event); },
                 [this](const auto& state) { begin_game(state); },
                 [this](const auto& state, const auto& fault) { end_game(state, fault); },
                 [this] { act(); }}),
        seeker_(io_.get_executor(), player_, options.wish, say, [this] { act(); }) {}

  // Until now Ctrl-C has ended the program as usual, at a prompt too. The supervisor clears up.
  int run(client::Options options) {
    boost::asio::signal_set signals{io_};
    for (const int signal : os::stop_signals()) signals.add(signal);
    signals.async_wait([this](auto /*error*/, int /*signal*/) { stop(0); });
    player_.connect(std::move(options));
    player_.client().on_news([this](const client::News& news) {
      if (const auto* told = std::get_if<protocol::Announcement>(&news))
        say("announcement: " + told->text);
      seeker_.take_news(news);
      act();
    });
    io_.run();
    if (problem_) throw std::runtime_error{*problem_};
    return status_;
  }

  // Connecting may start a clock.
  void wait_for_engine(const std::string& program) {
    while (player_.engine().is_starting()) io_.run_one();
    io_.restart();
    const auto& fault = player_.engine().fault();
    if (fault && fault->never_ran)
      throw std::runtime_error{fmt::format("{} {}", excerpt(program), fault->text())};
    if (fault) say("the engine " + fault->text());
  }

 private:
  void take(const client::Event& event) {
    if (const auto* connected = std::get_if<client::Connected>(&event)) {
      const protocol::Welcome& welcome = connected->welcome;
      say(fmt::format("connected to {} as {}", welcome.server.name,
                      report::player_text(welcome.player)));
      terminal::remember_player(*connected, terminal::Visitor::program);
      seeker_.take_welcome();
    } else if (const auto* lost = std::get_if<client::Disconnected>(&event)) {
      say(lost->reason + "; trying to return");
    } else if (const auto* gone = std::get_if<client::GameGone>(&event)) {
      say("game " + gone->game + " is gone: " + gone->reason);
    } else if (const auto* refused = std::get_if<client::Refused>(&event)) {
      say("the server says: " + refused->error.message);
    } else if (const auto* closed = std::get_if<client::Closed>(&event)) {
      fail(closed->reason +
           (terminal::has_twin(*closed) ? " (two bots at once need two names: see --name)" : ""));
    }
  }

  void begin_game(const protocol::GameState& state) {
    log_.renew();
    say(fmt::format("game {}: playing {}", state.game, seats_text(state)));
  }

  void end_game(const protocol::GameState& state, const std::optional<Fault>& fault) {
    if (!(std::cout << result_line(state) << '\n' << std::flush)) stop(flags::exit_failure);
    has_engine_failed_ |= fault && state.kind.ruling == protocol::RulingKind::engine_failed;
    seeker_.take_result(state);
  }

  void act() {
    if (seeker_.refusal()) return fail(*seeker_.refusal());
    if (seeker_.is_done()) return stop(has_engine_failed_ ? flags::exit_failure : 0);
    seeker_.act();
  }

  void fail(std::string problem) {
    problem_ = std::move(problem);
    io_.stop();
  }

  void stop(int status) {
    status_ = status;
    io_.stop();
  }

  Reaper reaper_;
  EngineLog log_{STDERR_FILENO};
  boost::asio::io_context io_{1};
  EnginePlayer player_;
  GameSeeker seeker_;
  bool has_engine_failed_ = false;
  int status_ = 0;
  std::optional<std::string> problem_;
};

// Finding the server, its PIN and the token are as for a person. The bot then comes again itself.
client::Options introduce(const BotOptions& options) {
  const terminal::ServerChoice& choice = options.server;
  const client::Connected first =
      terminal::connect_as_player(choice, options.name.value_or(name_from(options.engine.command)))
          .connection();
  client::Options known{.addresses = {first.address},
                        .pin = choice.pin,
                        .token = first.welcome.token,
                        .wait_for_server = true};
  if (!choice.server) known.server_id = first.welcome.server.id;
  if (choice.server && !known.pin) known.pin = choice.server->pin;
  return known;
}

int run_bot(BotOptions options) {
  GamesWanted& wish = options.wish;
  if (std::ranges::count(std::array{!!wish.level, !!wish.join, !!wish.event}, true) > 1)
    throw flags::UsageError{"give only one of --level, --join and --event"};
  if (wish.level) {
    wish.level = lower_case(*wish.level);
    wish.games = wish.games.value_or(1);
  }
  if (wish.join) std::ranges::transform(*wish.join, wish.join->begin(), ::toupper);
  std::signal(SIGPIPE, SIG_IGN);
  Bot bot{options};
  bot.wait_for_engine(options.engine.command.front());
  return bot.run(introduce(options));
}

}  // namespace

flags::Option startup_option(std::chrono::milliseconds& startup) {
  constexpr Millis longest = std::chrono::minutes{10};
  return {"--startup-ms", "N", "Start an engine this long before it is needed (default: 1000)",
          flags::number(startup, 0, longest.count())};
}

flags::Command bot_command() {
  const auto options = std::make_shared<BotOptions>();
  GamesWanted& wish = options->wish;
  return {
      .name = "bot",
      .help = "Keep an engine, a program that reads and prints lines, playing on a server",
      .options =
          {terminal::server_option("SERVER", options->server),
           {"COMMAND", "", "After --, the engine and its arguments",
            flags::appended(options->engine.command, flags::as_given), flags::Occurs::after_dashes},
           terminal::pin_option(options->server),
           {"--name", "NAME", "The player's name (default: that of the engine's file)",
            flags::parsed(options->name, protocol::checked_name)},
           {"--level", "L", "Play the Guru at this level, such as easy", flags::text(wish.level)},
           {"--join", "GAME", "Sit down at this game, and stop after it", flags::text(wish.join)},
           {"--event", "EVENT", "Enter this event, and stop when it ends", flags::text(wish.event)},
           {"--games", "N", "Stop after N games (default: never, or 1 with --level)",
            flags::number(wish.games, 1, max_wished_games)},
           startup_option(options->engine.startup)},
      .run = [options] { return run_bot(*options); }};
}

}  // namespace battisi::bots
