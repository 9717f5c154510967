// The client's club calls, as docs/clients.md shows them, against a daemon.
#pragma once

#include <battisi/client/blocking_client.hpp>
#include <battisi/client/client.hpp>
#include <battisi/engine/notation.hpp>
#include <boost/asio/io_context.hpp>
#include <thread>

#include "checks.hpp"

namespace released::club_calls {

using namespace battisi;
using namespace battisi::client;
using namespace std::chrono_literals;
namespace admin = protocol::admin;
namespace request = protocol::request;

constexpr protocol::TimeControl ten_minutes{10min, 0s};

// Passes over other news.
template <class Wanted>
Wanted hear(BlockingClient& client) {
  for (;;) {
    const News news = client.next_news(30s).value();
    if (const auto* wanted = std::get_if<Wanted>(&news)) return *wanted;
  }
}

inline GameCopy own_turn(BlockingClient& client) {
  for (;;) {
    const Event event = client.next(30s).value();
    if (const auto* turn = std::get_if<YourMove>(&event)) return turn->game;
  }
}

inline protocol::GameId play_a_challenge(BlockingClient& teacher, BlockingClient& bot) {
  const request::Challenge challenge{"Partner", {.clock = ten_minutes, .rated = true}};
  const protocol::GameId game = teacher.ask_club<protocol::GameState>(challenge)->game;
  require(hear<protocol::Challenged>(bot).game == game && bot.news_descriptor() >= 0);
  bot.send(request::Join{game});
  require(teacher.ask(own_turn(teacher).turn(*parse_path("c4-c5")))->kind.rated == true);
  require(bot.ask(own_turn(bot).turn(*parse_path("c6xc4")))->ply == 2);
  require(teacher.ask_club(admin::SetResult{game, protocol::Verdict::red})->game == game);
  require(hear<protocol::Notice>(bot).action == "result");
  return game;
}

inline void read_about(BlockingClient& bot, const protocol::GameId& game) {
  std::size_t turns = 0;
  for (std::optional<std::uint32_t> from = 0; from;) {
    const auto page = bot.ask_club<protocol::ReviewPage>(request::Review{game, from});
    if (!page) throw std::runtime_error{page.error().message};
    turns += page->turns.size();
    if (page->turns.empty()) std::this_thread::sleep_for(protocol::ReviewPage::wait_when_empty);
    from = page->next;
  }
  require(turns == 2);
  const auto ladder = bot.ask_club<protocol::RatingsPage>(request::Ratings{.bots = true});
  require(ladder->players.at(0).rating == 1338);
  const auto history = bot.ask_club<protocol::RatingHistoryPage>(request::RatingHistory{});
  require(history->steps.at(0).game == game);
}

inline void hold_an_event(BlockingClient& teacher, BlockingClient& bot) {
  require(teacher.ask_club<protocol::EventsPage>(request::Events{.follow = true})->events.empty());
  const admin::CreateEvent terms{"Cup", protocol::EventFormat::knockout, ten_minutes};
  const std::string event = teacher.ask_club(terms)->event.value();
  require(hear<protocol::EventState>(teacher).event == event);
  require(bot.ask_club<protocol::Entry>(request::EnterEvent{event})->entered);
  require(teacher.ask_club(admin::EnterPlayers{event, {"Teacher"}})->event == event);
  require(teacher.ask_club(admin::NextRound{event})->event == event);
  while (!hear<protocol::Entry>(bot).fixture) {
  }
  require(bot.ask_club<protocol::Entry>(request::ReadyForBoard{event})->fixture.value().ready);
  require(teacher.ask_club(admin::ScoreBoard{event, 1, protocol::Verdict::red})->event == event);
  const auto pairings = bot.ask_club<protocol::PairingsPage>(request::Pairings{event});
  const auto standings = bot.ask_club<protocol::StandingsPage>(request::Standings{event});
  require(standings->standings.at(0).id == pairings->pairings.at(0).red);
  require(standings->standings.at(0).points == protocol::Points{2});
  const auto state = bot.ask_club<protocol::EventState>(request::Event{event});
  require(state->status == protocol::EventStatus::finished);
}

inline void change_device(BlockingClient& bot, Options options) {
  const auto recovery = bot.ask_club<protocol::RecoveryCode>(request::Recovery{.revoke = true});
  require(recovery->token.has_value());
  options.code = recovery->code;
  require(BlockingClient{options}.connection().welcome.player == bot.connection().welcome.player);
}

inline void run_a_club(Options options, const std::string& key) {
  options.says_ready = true;
  options.name = "Teacher";
  BlockingClient teacher{options};
  options.name = "Partner";
  options.bot = true;
  BlockingClient bot{options};

  require(bot.ask_club(admin::Season{}).error().cause == "not_organiser");
  const ClubReply reply = teacher.ask_club_later(request::Organise{key}).get();
  require(std::holds_alternative<protocol::Done>(reply));
  read_about(bot, play_a_challenge(teacher, bot));
  hold_an_event(teacher, bot);
  require(teacher.ask_club<protocol::DoorState>(admin::Door{})->open);
  require(!teacher.ask_club<protocol::LogPage>(admin::Log{})->entries.empty());
  const protocol::ClubRequest announce = admin::Request{admin::Announce{"Tea"}};
  require(teacher.ask_club(announce) && hear<protocol::Announcement>(bot).text == "Tea");
  change_device(bot, options);
}

inline void use_callbacks(Options options) {
  boost::asio::io_context context;
  Client client{context.get_executor(), options, [](const Event& /*event*/) {}};
  options.name = "Newcomer";
  std::optional<BlockingClient> newcomer;
  const Client::ClubReplyHandler on_reply = [&](const ClubReply& reply) {
    if (std::holds_alternative<protocol::PlayersPage>(reply)) newcomer.emplace(options);
  };
  bool heard = false;
  const Client::NewsHandler on_news = [&](const News& news) {
    const auto* person = std::get_if<protocol::Person>(&news);
    if (person == nullptr || person->name != "Newcomer") return;
    heard = true;
    client.close();
  };
  client.on_news(on_news);
  client.send_club(request::Ratings{});
  client.send_club(request::Players{.follow = true}, on_reply);
  context.run_for(30s);
  require(heard);
}

}  // namespace released::club_calls
