// bot HOST PORT PIN [LEVEL]: plays one game, against anyone or the Guru at LEVEL.
#include <battisi/client/blocking_client.hpp>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>

using namespace battisi;
namespace request = protocol::request;

Hop choose(const std::vector<Hop>& legal) {
  for (const Hop hop : legal) {
    if (hop.over()) return hop;
  }
  return legal[std::random_device{}() % legal.size()];
}

int main(int argc, char** argv) try {
  const auto port = static_cast<std::uint16_t>(argc == 4 || argc == 5 ? std::atoi(argv[2]) : 0);
  if (port == 0) throw std::runtime_error{"usage: bot HOST PORT PIN [LEVEL]"};
  client::Options options{.addresses = {{argv[1], port}}, .name = "C++ bot", .pin = argv[3]};
  if (std::string token; std::ifstream{"cpp-bot.token"} >> token) options.token = token;
  client::BlockingClient bot{options};
  const protocol::Welcome welcome = bot.connection().welcome;
  std::ofstream{"cpp-bot.token"} << welcome.token;
  permissions("cpp-bot.token", std::filesystem::perms{0600});

  request::Body start = request::Join{};
  if (argc == 5) start = request::Create{.level = argv[4], .pace = protocol::Millis{0}};
  for (const protocol::GameId& id : welcome.games) {
    if (auto old = bot.ask(request::Sync{id}); old && !old->result) start = request::Join{id};
  }
  auto state = bot.ask(start);
  if (!state) throw std::runtime_error{state.error().message};
  while (!state->result) {
    const client::Event event = bot.next();
    if (const auto* turn = std::get_if<client::YourMove>(&event))
      bot.send(turn->game.move(choose(turn->game.state.legal)));
    if (const auto* news = std::get_if<client::GameChanged>(&event);
        news && news->game.state.game == state->game)
      state = news->game.state;
    if (const auto* gone = std::get_if<client::GameGone>(&event))
      throw std::runtime_error{gone->reason};
    if (const auto* end = std::get_if<client::Closed>(&event))
      throw std::runtime_error{end->reason};
  }
  const auto [winner, reason] = *state->result;
  std::cout << state->game << ' ' << (winner ? name_of(*winner) : "nobody")
            << " wins: " << name_of(reason) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
