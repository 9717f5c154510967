#include "tests/simulation/auditor.hpp"

#include <algorithm>

namespace battisi::test {

using namespace referee;

// The wire

void Auditor::opened(LinkId link) {
  talks_[link];
  pacing_.input();
}

// A link that goes deaf is still served, and its welcome is never seen.
std::optional<PlayerId> Auditor::claimed_by(const request::Hello& hello) const {
  const auto named = hello.key ? hello.name : hello.remembered;
  const Found found = named        ? disk_.load(IdQuery{parse_player_id(*named).value()})
                      : hello.code ? disk_.load(CodeQuery{*hello.code})
                                   : disk_.load(PlayerQuery{hello.token.value_or("")});
  const auto& player = std::get<FoundPlayer>(found).player;
  return player ? std::optional{player->id} : std::nullopt;
}

void Auditor::asked(LinkId link, protocol::RequestLine request) {
  Talk& talk = talks_.at(link);
  if (request.body.is<protocol::Ping>()) {
    talk.pings.insert(request.id.value());
    return;
  }
  if (const auto* hello = request.body.get_if<request::Hello>(); hello != nullptr && !talk.player)
    talk.player = claimed_by(*hello);
  if (talk.player) games_.asked(link, *talk.player, request);
  talk.unanswered.push_back({std::move(request), now_, club_.audit_entries()});
}

void Auditor::told(LinkId link, const protocol::MessageLine& message, std::string_view line) {
  Talk& talk = talks_.at(link);
  require(!talk.has_had_last_word, "nothing follows an error that closes");
  const auto* error = message.body.get_if<Error>();
  talk.has_had_last_word = error != nullptr && is_closing(error->code);
  if (talk.has_had_last_word) {
    owed_last_word_.erase(link);
    ++tally_.faults[std::string{name_of(error->code)}];
  }
  const bool is_reply = message.re || (error != nullptr && error->code == ErrorCode::bad_json);
  const auto* state = message.body.get_if<protocol::GameState>();
  // Whoever was wrong about a game is sent its state, as a part of the reply.
  const bool was_just_refused = std::exchange(talk.was_just_refused, error != nullptr);
  pacing_.told(link, message.body, line, is_reply || (state != nullptr && was_just_refused));
  if (is_reply) take_reply(link, talk, message);
  if (state != nullptr) {
    require(talk.is_welcomed, "games are shown only after a welcome");
    games_.shown(*state, *talk.player);
  }
  if (events_.shown(message.body))
    ++tally_.club[std::string{protocol::type_of(message.body)} + " checked"];
}

void Auditor::take_reply(LinkId link, Talk& talk, const protocol::MessageLine& reply) {
  if (reply.body.is<protocol::Pong>())
    return require(talk.pings.erase(*reply.re) == 1, "a ping gets one pong");
  require(!talk.unanswered.empty() && talk.unanswered.front().request.id == reply.re,
          "each request gets one reply, in order");
  const Asked asked = std::move(talk.unanswered.front());
  talk.unanswered.pop_front();
  if (reply.re) games_.answered(link, *reply.re);
  if (const auto* hello = asked.request.body.get_if<request::Hello>())
    check_hello(talk, *hello, reply.body);

  const auto* club = asked.request.body.get_if<protocol::AnyClubRequest>();
  const auto* order = club != nullptr ? club->get_if<protocol::AnyAdminRequest>() : nullptr;
  const auto* done = reply.body.get_if<protocol::Done>();
  const auto* code = reply.body.get_if<protocol::RecoveryCode>();
  if ((done != nullptr && done->token) || (code != nullptr && code->token)) talk.is_plain = false;
  require(order == nullptr || !talk.is_plain || reply.body.is<Error>(),
          "a card or a cookie gives no role");
  if (order == nullptr || done == nullptr) return;
  club_.done(*order, *done, asked.audit_entries,
             last_lost_save_ > asked.when - std::chrono::seconds{5});
}

void Auditor::check_hello(Talk& talk, const request::Hello& hello,
                          const protocol::AnyMessage& reply) {
  if (const auto* welcome = reply.get_if<protocol::Welcome>()) {
    const bool has_card = hello.code && hello.code->size() == protocol::card_length;
    require(!has_card || talk.player, "a card that was replaced lets nobody in");
    club_.welcomed(*welcome, hello);
    if (hello.code) ++tally_.club[has_card ? "card used" : "code used"];
    if (hello.remembered) ++tally_.club["cookie used"];
    talk.is_plain = has_card || hello.remembered;
    talk.player = parse_player_id(welcome->player.id);
    require(talk.player.has_value(), "a welcome names a player by id");
    talk.is_welcomed = true;
    return;
  }
  if (!talk.is_welcomed) talk.player.reset();
}

void Auditor::went_deaf(LinkId link) {
  talks_.at(link).is_deaf = true;
  owed_last_word_.erase(link);
}

void Auditor::closed(LinkId link) {
  talks_.at(link).is_closed = true;
  pacing_.input();
}

void Auditor::check_that_nobody_is_left_waiting() const {
  for (const auto& [link, talk] : talks_) {
    if (talk.unanswered.empty() || talk.is_deaf ||
        now_ < talk.unanswered.front().when + std::chrono::minutes{2})
      continue;
    throw std::logic_error{"each request gets a reply, but link " + std::to_string(link) +
                           " has none to its " +
                           std::string{protocol::type_of(talk.unanswered.front().request.body)}};
  }
}

// The disk

void Auditor::saving(const Save& save) {
  games_.saving(save, now_);
  club_.saving(save);
}

void Auditor::committing(const Save& save) {
  ++unreported_commits_;
  games_.committing(save);
  club_.committing(save);
  events_.committing(save);
}

void Auditor::reported(const Save& save, SaveOutcome outcome) {
  games_.reported(save, outcome, now_);
  answer_came();
  pacing_.reported(save);
  if (outcome != SaveOutcome::committed) {
    last_lost_save_ = now_;
    return;
  }
  --unreported_commits_;
  club_.reported(save);
}

// The daemon

void Auditor::started(const Pacing& pacing) {
  talks_.clear();
  owed_last_word_.clear();
  unreported_commits_ = 0;
  turn_due_since_.reset();
  games_.restarted(disk_.games);
  club_.restarted();
  events_.heard();
  pacing_ = PacingLedger{pacing};
  ends_before_this_life_ = ends_checked_ = games_.games_ended();
}

void Auditor::logged(const Note& note) {
  pacing_.logged(note);
  for (const char* why : {"not reading", "the largest queue"}) {
    if (note.detail.starts_with(why)) ++tally_.faults[why];
  }
  if (note.severity != Severity::error || note.detail.starts_with(simulated_fault)) return;
  if (note.detail == "the Guru's search failed") return games_.guru_failed(note.game.value());
  throw std::logic_error{"nothing fails by itself, but " + std::string{note.event} + ": " +
                         note.detail};
}

void Auditor::answer_came() {
  input();
  if (!turn_due_since_) turn_due_since_ = now_;
}

void Auditor::turn_ended() {
  require(now_ - std::exchange(turn_due_since_, {}).value_or(now_) < std::chrono::milliseconds{500},
          "the loop acts on each answer at once");
  std::size_t unseen_replies = 0;
  for (const auto& [link, talk] : talks_)
    unseen_replies += talk.is_deaf || talk.is_closed ? talk.unanswered.size() : 0;
  pacing_.turn_ended(unseen_replies);
  std::erase_if(talks_, [](const auto& each) { return each.second.is_closed; });
}

void Auditor::settled(const std::function<Census()>& census) {
  games_.settled(now_);
  club_.settled();
  pacing_.settled();
  if (unreported_commits_ == 0) events_.heard();
  if (std::exchange(ends_checked_, games_.games_ended()) == games_.games_ended()) return;
  require(census().games_finished == games_.games_ended() - ends_before_this_life_,
          "observers hear of each end once, after its commit");
}

void Auditor::add_to_tally() const {
  tally_.games += games_.games_ended();
  tally_.actions += games_.actions();
  for (const auto& [reason, games] : games_.endings()) tally_.endings[reason] += games;
}

}  // namespace battisi::test
