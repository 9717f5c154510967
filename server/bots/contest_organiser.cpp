#include "server/bots/contest_organiser.hpp"

namespace battisi::bots {
namespace {

// A knockout's ties add to them.
int games_in(const protocol::EventState& event) {
  const int entrants = event.entrants;
  switch (event.format) {
    case protocol::EventFormat::round_robin: return entrants * (entrants - 1) / 2 * event.games;
    case protocol::EventFormat::swiss: return entrants / 2 * event.rounds.value_or(1) * event.games;
    case protocol::EventFormat::knockout: break;
  }
  return (entrants - 1) * event.games;
}

}  // namespace

ContestOrganiser::ContestOrganiser(const boost::asio::any_io_executor& executor,
                                   client::Options options, std::string event, Handlers handlers)
    : event_(std::move(event)),
      handlers_(std::move(handlers)),
      client_(executor, std::move(options), [this](const client::Event& heard) {
        if (std::holds_alternative<client::Connected>(heard) && has_begun_) follow();
        if (const auto* closed = std::get_if<client::Closed>(&heard))
          handlers_.on_trouble(closed->reason);
      }) {
  client_.on_news([this](const client::News& news) {
    if (const auto* state = std::get_if<protocol::EventState>(&news)) take(*state);
  });
}

template <class Reply>
void ContestOrganiser::ask(const protocol::ClubRequest& request,
                           std::function<void(const Reply&)> then) {
  client_.send_club(request, [this, then = std::move(then)](const client::ClubReply& reply) {
    if (const auto* wanted = std::get_if<Reply>(&reply)) return then(*wanted);
    // After a broken link it starts over.
    is_counting_ = false;
    const auto* error = std::get_if<protocol::Error>(&reply);
    if (error != nullptr && error->code != protocol::ErrorCode::timeout)
      handlers_.on_trouble(error->message);
  });
}

void ContestOrganiser::begin() {
  if (!std::exchange(has_begun_, true) && client_.is_online()) follow();
}

void ContestOrganiser::follow() {
  using protocol::EventState;
  ask<protocol::EventsPage>(protocol::request::Events{.follow = true}, [](const auto& /*page*/) {});
  ask<EventState>(protocol::request::Event{event_}, [this](const EventState& state) {
    if (state.status != protocol::EventStatus::open) return take(state);
    ask<protocol::Done>(protocol::admin::NextRound{event_}, [](const auto& /*done*/) {});
  });
}

void ContestOrganiser::take(const protocol::EventState& state) {
  if (state.event != event_) return;
  state_ = state;
  if (state.status == protocol::EventStatus::finished) return handlers_.on_finish();
  is_count_stale_ = std::exchange(is_counting_, true);
  if (!is_count_stale_) count_from(settled_pairings_, settled_games_);
}

void ContestOrganiser::count_from(std::uint32_t from, int finished) {
  const auto count = [this, from, finished](const protocol::PairingsPage& page) mutable {
    for (const protocol::Pairing& pairing : page.pairings) {
      if (pairing.blue && pairing.score) ++finished;
      if (from++ != settled_pairings_ || !pairing.score) continue;
      settled_pairings_ = from;
      settled_games_ = finished;
    }
    if (page.next) return count_from(*page.next, finished);
    handlers_.on_progress(finished, std::max(games_in(state_), finished));
    is_counting_ = false;
    if (is_count_stale_) take(state_);
  };
  ask<protocol::PairingsPage>(protocol::request::Pairings{.event = event_, .from = from}, count);
}

// A refusal means that the game has ended meanwhile.
void ContestOrganiser::hold(const protocol::GameState& game, bool must_wait) {
  // An earlier run may have left it paused.
  bool& is_held = held_.try_emplace(game.game, game.paused_by_organiser.has_value()).first->second;
  if (std::exchange(is_held, must_wait) == must_wait) return;
  namespace admin = protocol::admin;
  const auto take_reply = [this](const client::ClubReply& reply) {
    const auto* error = std::get_if<protocol::Error>(&reply);
    if (error != nullptr && error->code == protocol::ErrorCode::storage_unavailable)
      handlers_.on_trouble(error->message);
  };
  if (must_wait) return client_.send_club(admin::Pause{game.game}, take_reply);
  client_.send_club(admin::Resume{game.game}, take_reply);
}

}  // namespace battisi::bots
