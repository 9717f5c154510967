#include "server/cli/contest/private_server.hpp"

#include <fmt/core.h>

#include <thread>

#include "battisi/client/blocking_client.hpp"
#include "battisi/engine/text.hpp"
#include "server/cli/admin_output.hpp"
#include "server/control/ask_daemon.hpp"
#include "server/store/data_folder.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::cli {
namespace {

constexpr int most_guru_threads = 64;
// Each lane has one, and makes the next while its last may still be counted.
constexpr int most_events = 2 * most_boards;
constexpr std::size_t longest_greeting = 200;

// The one that was built or installed with this program, if there is one.
std::string daemon_program() {
  std::error_code ignored;
  const auto beside =
      std::filesystem::read_symlink(os::own_program, ignored).parent_path() / "battisid";
  return beside.is_absolute() && exists(beside, ignored) ? beside.string() : "battisid";
}

}  // namespace

void wait_for_earlier_server(const ContestFolder& folder) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 3s;
  while (exists(folder.data())) {
    try {
      const store::DataFolder unused{folder.data()};
      return;
    } catch (const store::StoreError& error) {
      if (error.cause != store::StoreError::Cause::in_use ||
          std::chrono::steady_clock::now() > deadline)
        throw;
    }
    std::this_thread::sleep_for(20ms);
  }
}

// Building endgame tables would take time from the engines.
PrivateServer::PrivateServer(const ContestFolder& folder, int concurrency) : folder_(folder) {
  const std::string threads = std::to_string(std::min(concurrency, most_guru_threads));
  const os::OpenFile nothing{"/dev/null", O_RDONLY};
  const os::OpenFile log{folder.server_log(), O_WRONLY | O_CREAT | O_TRUNC};
  auto output = os::Pipe::open();
  process_.emplace(reaper_,
                   bots::SupervisedProcess::Launch{
                       {daemon_program(), "--data-dir=" + absolute(folder.data()).string(),
                        "--listen=" + address_.host, "--port=0", "--no-mdns", "--name=Contest",
                        "--rate=0", "--tables=0", "--backups=0", "--log-level=warn",
                        "--guru-threads=" + threads, "--max-events=" + std::to_string(most_events)},
                       nothing.descriptor(),
                       output.writer.number(),
                       log.descriptor()});
  output.writer.close();
  // "listening on 127.0.0.1:PORT"
  const std::string greeting = os::read_line(output.reader.number(), longest_greeting).text;
  const auto port = parse_integer(greeting.substr(greeting.rfind(':') + 1), 1, UINT16_MAX);
  if (!port) {
    throw std::runtime_error{fmt::format("battisid did not start ({}): see {}",
                                         ending_text(process_->ending()),
                                         folder.server_log().string())};
  }
  address_.port = static_cast<std::uint16_t>(*port);
}

template <class Reply>
Reply PrivateServer::ask(const protocol::AnyAdminRequest& request) const {
  const auto line = control::ask_as_operator(folder_.data(), request);
  if (!line) throw std::runtime_error{"battisid has stopped: see " + folder_.server_log().string()};
  return granted_as<Reply>(*line);
}

protocol::Welcome PrivateServer::add_player(const std::string& name,
                                            const std::optional<std::string>& pin) const {
  try {
    return client::BlockingClient{{.addresses = {address_}, .name = name, .pin = pin, .bot = true}}
        .connection()
        .welcome;
  } catch (const client::ConnectError& error) {
    throw std::runtime_error{fmt::format("cannot enter {}: {}", excerpt(name), error.what())};
  }
}

void PrivateServer::make_players(const std::vector<Entrant>& entrants, int lanes,
                                 ContestPlan& plan) const {
  using namespace protocol;
  const auto pin = ask<DoorState>(admin::Door{}).pin;
  for (int lane = 0; lane < lanes; ++lane) {
    Words& tokens = plan.tokens.emplace_back();
    std::vector<std::string>& players = plan.players.emplace_back();
    for (const Entrant& entrant : entrants) {
      if (entrant.is_guru()) {
        players.push_back(entrant.command);
        continue;
      }
      const Welcome welcome = add_player(entrant.name, pin);
      players.push_back(welcome.player.id);
      tokens[entrant.name] = welcome.token;
    }
  }
  const Welcome organiser = add_player("Contest", pin);
  plan.organiser_token = organiser.token;
  ask<Done>(admin::Grant{organiser.player.id});
  ask<DoorState>(admin::Door{.open = false});
}

}  // namespace battisi::cli
