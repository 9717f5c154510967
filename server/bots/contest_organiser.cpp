#include "server/bots/contest_organiser.hpp"

namespace battisi::bots {

ContestOrganiser::ContestOrganiser(const boost::asio::any_io_executor& executor,
                                   client::Options options, Handlers handlers)
    : handlers_(std::move(handlers)),
      client_(executor, std::move(options), [this](const client::Event& heard) {
        if (std::holds_alternative<client::Connected>(heard)) follow();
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
    if (const auto* error = std::get_if<protocol::Error>(&reply))
      return handlers_.on_trouble(error->message);
    if (const auto* wanted = std::get_if<Reply>(&reply); wanted != nullptr && then) then(*wanted);
  });
}

void ContestOrganiser::begin(std::size_t lanes) {
  busy_lanes_ = lanes;
  for (std::size_t lane = 0; lane < lanes; ++lane) give_next_leg(lane);
}

// What changed while it was not following is asked for.
void ContestOrganiser::follow() {
  using protocol::EventState;
  ask<protocol::EventsPage>(protocol::request::Events{.follow = true});
  for (const auto& [event, leg] : legs_)
    ask<EventState>(protocol::request::Event{event}, [this](const auto& state) { take(state); });
}

void ContestOrganiser::give_next_leg(std::size_t lane) {
  const std::optional<Leg> leg = handlers_.legs.next(lane);
  if (!leg) {
    if (--busy_lanes_ == 0) handlers_.on_finish();
    return;
  }
  const auto take_up = [this, lane, players = leg->players](const std::string& event) {
    legs_[event] = {lane, players};
    start(event);
  };
  if (!leg->event.empty()) return take_up(leg->event);
  ask<protocol::Done>(leg->terms, [take_up](const auto& done) { take_up(done.event.value()); });
}

// An earlier run may have got any way into this.
void ContestOrganiser::start(const std::string& event) {
  ask<protocol::EventState>(protocol::request::Event{event}, [this](const auto& state) {
    if (state.status != protocol::EventStatus::open) return take(state);
    if (state.entrants == 0)
      ask<protocol::Done>(
          protocol::admin::EnterPlayers{state.event, legs_.at(state.event).players});
    ask<protocol::Done>(protocol::admin::NextRound{state.event});
  });
}

void ContestOrganiser::take(const protocol::EventState& state) {
  const auto found = legs_.find(state.event);
  if (found == legs_.end() || state.status == protocol::EventStatus::open) return;
  if (state.status == protocol::EventStatus::finished) {
    const std::size_t lane = found->second.lane;
    legs_.erase(found);
    handlers_.legs.on_finish(state.event);
    tell_progress();
    return give_next_leg(lane);
  }
  recount(state.event);
}

// One count at a time, and one more if the leg changes meanwhile.
void ContestOrganiser::recount(const std::string& event) {
  LegInPlay& leg = legs_.at(event);
  leg.is_count_stale = std::exchange(leg.is_counting, true);
  if (!leg.is_count_stale) count_from(event, leg.settled_pairings, leg.settled_games);
}

void ContestOrganiser::count_from(const std::string& event, std::uint32_t from, int finished) {
  const auto count = [this, event, from, finished](const protocol::PairingsPage& page) mutable {
    if (!legs_.contains(event)) return;
    LegInPlay& leg = legs_.at(event);
    for (const protocol::Pairing& pairing : page.pairings) {
      if (pairing.blue && pairing.score) ++finished;
      if (from++ != leg.settled_pairings || !pairing.score) continue;
      leg.settled_pairings = from;
      leg.settled_games = finished;
    }
    if (page.next) return count_from(event, *page.next, finished);
    leg.finished_games = finished;
    tell_progress();
    leg.is_counting = false;
    if (leg.is_count_stale) recount(event);
  };
  ask<protocol::PairingsPage>(protocol::request::Pairings{.event = event, .from = from}, count);
}

void ContestOrganiser::tell_progress() const {
  int finished = 0;
  for (const auto& [event, leg] : legs_) finished += leg.finished_games;
  handlers_.legs.on_progress(finished);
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
