#include "server/club/people/challenges.hpp"

#include <fmt/core.h>

namespace battisi::club {

using namespace records;
using namespace referee;

const LiveGame* Challenges::open_challenge(Pair pair) {
  for (const LiveGame* game : games_.challenges_to(pair.second)) {
    if (game->match().seat_of(pair.first)) return game;
  }
  return nullptr;
}

void Challenges::forget_old_refusals() {
  while (!declined_.empty() && waits_until_.at(declined_.front()) <= context_.now) {
    waits_until_.erase(declined_.front());
    declined_.pop_front();
  }
}

std::optional<Error> Challenges::check(PlayerId sender, const PlayerRecord& challenged) {
  const std::string id = player_id_text(challenged.id);
  if (challenged.id == sender) return refusal(cause::same_player, "you cannot challenge yourself");
  for (const Pair& pair : {Pair{sender, challenged.id}, Pair{challenged.id, sender}}) {
    const LiveGame* open = open_challenge(pair);
    if (open == nullptr) continue;
    Error error = refusal(cause::challenge_open, "a challenge is open between you and " + id);
    if (open->is_stored()) error.game = open->id();
    return error;
  }
  forget_old_refusals();
  if (const auto until = waits_until_.find({sender, challenged.id}); until != waits_until_.end()) {
    const auto wait = std::chrono::ceil<Millis>(until->second - context_.now);
    return refusal(cause::challenge_declined,
                   fmt::format("{} has just declined; try again in {} s", id,
                               std::chrono::ceil<std::chrono::seconds>(wait).count()),
                   {.retry = wait});
  }
  if (games_.challenges_to(challenged.id).size() < max_to_one_player) return std::nullopt;
  return refusal(cause::player_challenges,
                 fmt::format("a player may have {} challenges to answer, and {} has that many",
                             max_to_one_player, id),
                 {.limit = max_to_one_player, .player = id});
}

Task<> Challenges::serve(const Asker& asker, const request::Challenge& asked) {
  if (asked.terms.level ||
      asked.terms.opponent.value_or(protocol::Opponent::open) != protocol::Opponent::open) {
    const std::string field = asked.terms.level ? "level" : "opponent";
    refuse(refusal(cause::bad_field, "a challenge is to a player, so it has no " + field,
                   {.field = field}));
  }
  const FoundPlayer found = co_await asker.find_player(asked.player);
  refuse_if_banned(*found.player);
  refuse_if(check(asker.player().id, *found.player));
  refuse_if(lobby_.create(asker.session(), asked.terms, named(*found.player)));
}

Task<> Challenges::serve(const Asker& asker, const request::DeclineChallenge& asked) {
  LiveGame* game = game_requests_.find_or_wait(asker.session(), asked.game);
  if (game == nullptr) co_return;
  const GameRecord& record = game->match().record();
  if (!record.kept_for || record.kept_for->id != asker.player().id)
    refuse(about_game(record.id,
                      refusal(cause::not_challenged, "that game is not an open challenge to you")));
  const Pair pair{record.host(), asker.player().id};
  const Later<SaveOutcome> saved;
  lobby_.decline(asker.session(), *game, saved);
  if (record.result) co_return;
  const SaveOutcome outcome = co_await saved;
  forget_old_refusals();
  if (outcome == SaveOutcome::committed &&
      waits_until_.emplace(pair, context_.now + wait_after_declining).second)
    declined_.push_back(pair);
}

}  // namespace battisi::club
