#include "server/bots/game_seeker.hpp"

#include <algorithm>

namespace battisi::bots {
namespace {

constexpr Millis shortest_rest{1000};

bool is_in_play(const protocol::GameState* state) {
  return state->status == protocol::Status::playing;
}

bool may_pass(const protocol::Error& error) {
  using enum protocol::ErrorCode;
  return error.retry || error.code == timeout || error.code == storage_unavailable ||
         error.code == internal;
}

}  // namespace

GameSeeker::GameSeeker(const boost::asio::any_io_executor& executor, EnginePlayer& player,
                       GamesWanted wish, std::function<void(const std::string&)> say,
                       std::function<void()> on_change)
    : player_(player),
      wish_(std::move(wish)),
      say_(std::move(say)),
      on_change_(std::move(on_change)),
      rest_(executor) {}

// Entering again is how it learns of an end that it missed.
void GameSeeker::take_welcome() {
  challenges_.clear();
  has_asked_ = false;
}

void GameSeeker::take_news(const client::News& news) {
  if (const auto* challenge = std::get_if<protocol::Challenged>(&news)) {
    if (challenges_.size() < max_challenges) challenges_.push_back(challenge->game);
  } else if (const auto* closed = std::get_if<protocol::ChallengeClosed>(&news)) {
    std::erase(challenges_, closed->game);
  } else if (const auto* entry = std::get_if<protocol::Entry>(&news)) {
    if (has_entered_ && entry->event == wish_.event) take_entry(*entry);
  }
}

void GameSeeker::take_entry(const protocol::Entry& entry) {
  wish_.event = entry.event;
  if (is_over_) return;
  const bool is_finished = entry.status == protocol::EventStatus::finished;
  is_over_ = is_finished || !entry.entered;
  if (is_over_) return say_(is_finished ? entry.name + " has finished" : "out of " + entry.name);
  if (!std::exchange(has_entered_, true)) say_("entered " + entry.name);
}

void GameSeeker::take_result(const protocol::GameState& state) {
  if (state.result->reason != Reason::aborted) ++finished_;
  is_over_ |= state.game == wish_.join;
}

bool GameSeeker::is_done() const {
  if (wish_.games && finished_ >= *wish_.games) return true;
  return is_over_ && player_.is_up_to_date() && std::ranges::none_of(player_.games(), is_in_play);
}

// A paused game takes no room, since its other player may never return.
bool GameSeeker::has_room() const {
  const auto taken = finished_ + std::ranges::count_if(player_.games(), is_in_play);
  return !is_over_ && (!wish_.games || taken < *wish_.games);
}

bool GameSeeker::plays_the_guru() const {
  return std::ranges::any_of(player_.games(), [](const protocol::GameState* state) {
    return std::ranges::any_of(
        both_sides, [&](Side side) { return state->players[side] && state->players[side]->guru; });
  });
}

template <class Reply, class Take>
std::function<void(const Reply&)> GameSeeker::awaiting(Take take) {
  is_waiting_ = true;
  return [this, take = std::move(take)](const Reply& reply) {
    is_waiting_ = false;
    take(std::get_if<protocol::Error>(&reply), reply);
    on_change_();
  };
}

// One request at a time, and only while all its games are known, or it might start one too many.
void GameSeeker::act() {
  using protocol::MessageBody;
  namespace request = protocol::request;
  if (is_waiting_ || rest_.is_set() || !player_.is_up_to_date() || player_.engine().is_starting())
    return;
  client::Client& client = player_.client();
  const bool must_ask = !is_over_ && !std::exchange(has_asked_, true);
  if (wish_.level && has_room() && !plays_the_guru()) {
    const auto side = finished_ % 2 == 0 ? protocol::SideChoice::red : protocol::SideChoice::blue;
    client.send(request::Create{.level = wish_.level, .side = side, .pace = Millis{}},
                awaiting<MessageBody>([this](const protocol::Error* error, const auto& /*reply*/) {
                  if (error != nullptr) take_refusal(*error, "play the Guru");
                }));
  } else if (wish_.join && must_ask) {
    client.send(request::Join{wish_.join},
                awaiting<MessageBody>([this](const protocol::Error* error, const auto& reply) {
                  if (error != nullptr) return take_refusal(*error, "join " + *wish_.join);
                  const auto* state = std::get_if<protocol::GameState>(&reply);
                  if (state != nullptr && state->result && !std::exchange(is_over_, true))
                    say_("game " + state->game + " is already over");
                }));
  } else if (wish_.event && must_ask) {
    client.send_club(
        request::EnterEvent{*wish_.event},
        awaiting<client::ClubReply>([this](const protocol::Error* error, const auto& reply) {
          if (error != nullptr) return take_refusal(*error, "enter " + *wish_.event);
          if (const auto* entry = std::get_if<protocol::Entry>(&reply)) take_entry(*entry);
        }));
  } else if (!challenges_.empty()) {
    answer_challenge();
  }
}

void GameSeeker::answer_challenge() {
  const protocol::GameId game = challenges_.front();
  challenges_.pop_front();
  const auto take = [this, game](const protocol::Error* error, const auto& /*reply*/) {
    if (error != nullptr) say_("cannot answer the challenge to " + game + ": " + error->message);
  };
  if (has_room()) {
    player_.client().send(protocol::request::Join{game}, awaiting<protocol::MessageBody>(take));
  } else {
    player_.client().send_club(protocol::request::DeclineChallenge{game},
                               awaiting<client::ClubReply>(take));
  }
}

void GameSeeker::take_refusal(const protocol::Error& error, const std::string& wish) {
  if (may_pass(error)) {
    say_("will try again to " + wish + ": " + error.message);
    has_asked_ = false;
    rest_.set(std::max(shortest_rest, error.retry.value_or(Millis{})), on_change_);
  } else if (has_entered_) {
    say_(error.message);
    is_over_ = true;
  } else {
    refusal_ = "cannot " + wish + ": " + error.message;
  }
}

}  // namespace battisi::bots
