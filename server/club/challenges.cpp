#include "server/club/challenges.hpp"

#include <fmt/core.h>

#include "server/club/player_lookup.hpp"
#include "server/referee/match/transitions.hpp"

namespace battisi::club {

const LiveGame* Challenges::open_challenge(Pair pair) {
  for (const LiveGame* game : referee_.games.challenges_to(pair.second)) {
    if (game->match().seat_of(pair.first)) return game;
  }
  return nullptr;
}

void Challenges::forget_old_refusals() {
  while (!declined_.empty() && waits_until_.at(declined_.front()) <= referee_.context.now) {
    waits_until_.erase(declined_.front());
    declined_.pop_front();
  }
}

std::optional<Error> Challenges::check(PlayerId sender, const PlayerRecord& challenged) {
  const std::string id = player_id_text(challenged.id);
  if (challenged.id == sender) return refusal(cause::same_player, "you cannot challenge yourself");
  if (challenged.is_banned) return is_banned(challenged);
  for (const Pair& pair : {Pair{sender, challenged.id}, Pair{challenged.id, sender}}) {
    const LiveGame* open = open_challenge(pair);
    if (open == nullptr) continue;
    Error error = refusal(cause::challenge_open, "a challenge is open between you and " + id);
    if (open->is_stored()) error.game = open->id();
    return error;
  }
  forget_old_refusals();
  if (const auto until = waits_until_.find({sender, challenged.id}); until != waits_until_.end()) {
    const auto wait = std::chrono::ceil<Millis>(until->second - referee_.context.now);
    return refusal(cause::challenge_declined,
                   fmt::format("{} has just declined; try again in {} s", id,
                               std::chrono::ceil<std::chrono::seconds>(wait).count()),
                   {.retry = wait});
  }
  if (referee_.games.challenges_to(challenged.id).size() < max_to_one_player) return std::nullopt;
  return refusal(cause::player_challenges,
                 fmt::format("a player may have {} challenges to answer, and {} has that many",
                             max_to_one_player, id),
                 {.limit = max_to_one_player, .player = id});
}

void Challenges::challenge(Session& session, const request::Challenge& asked) {
  if (asked.terms.level ||
      asked.terms.opponent.value_or(protocol::Opponent::open) != protocol::Opponent::open) {
    const std::string field = asked.terms.level ? "level" : "opponent";
    return referee_.sessions.refuse(
        session, refusal(cause::bad_field, "a challenge is to a player, so it has no " + field,
                         {.field = field}));
  }
  const auto make = [this, id = session.id,
                     terms = asked.terms](const Expected<FoundPlayer, Error>& found) {
    Session* sender = referee_.sessions.find(id);
    if (sender == nullptr) return;
    auto error = found ? check(sender->player->id, *found->player) : found.error();
    if (!error) error = referee_.lobby.create(*sender, terms, named(*found->player));
    if (error) referee_.sessions.refuse(*sender, *std::move(error));
  };
  look_up_player(referee_, asked.player, make);
}

void Challenges::decline(Session& session, const request::DeclineChallenge& asked) {
  LiveGame* game = referee_.game_requests.find_or_wait(session, asked.game);
  if (game == nullptr) return;
  GameRecord record = game->match().record();
  if (!record.kept_for || record.kept_for->id != session.player->id) {
    Error error = refusal(cause::not_challenged, "that game is not an open challenge to you");
    error.game = record.id;
    return referee_.sessions.refuse(session, std::move(error));
  }
  if (record.result)
    return referee_.sessions.reply(session, referee_.audience.state_for(game->match(), session));
  const Pair pair{*record.player_at(record.seats.red ? Side::red : Side::blue), session.player->id};
  const auto make_wait = [this, pair](SaveOutcome outcome) {
    forget_old_refusals();
    if (outcome == SaveOutcome::committed &&
        waits_until_.emplace(pair, referee_.context.now + wait_after_declining).second)
      declined_.push_back(pair);
  };
  record.declined = true;
  referee_.changes.revise(*game, aborted(std::move(record)),
                          {.sender = session.id, .after = make_wait});
}

}  // namespace battisi::club
