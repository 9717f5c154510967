#include "server/club/people/arrivals.hpp"

#include <algorithm>

#include "server/club/people/secrets.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

// It is made when it is first needed, and again once those who had it were shut out.
Task<std::string> card_token_of(const PlayerTurn& turn, const World& world) {
  if (!turn.found.card_token.empty()) co_return turn.found.card_token;
  const PlayerChange change{.player = turn.found.player->id, .card_token = new_token(world)};
  co_await turn.errand.save(change);
  co_return *change.card_token;
}

Task<std::vector<PlayerRecord>> remembered_by(const Asker& asker) {
  const PhoneQuery query{asker.session().phone};
  FoundPeople found;
  if (!query.phone.empty()) found = co_await asker.load("a phone", query);
  co_return std::move(found.players);
}

}  // namespace

Answer<request::Phone> Arrivals::serve(const Asker& asker, const request::Phone& asked) const {
  std::vector<PlayerRecord> players = co_await remembered_by(asker);
  const PlayerId leaving = typed_player_id(asked.forget.value_or("")).value_or(0);
  const Session& session = asker.session();
  // Their own coming in may not be saved yet.
  const bool is_asker = session.player && session.player->id == leaving && !session.phone.empty();
  if (std::erase_if(players, [&](const auto& each) { return each.id == leaving; }) > 0 ||
      is_asker) {
    const PhoneUse use{session.phone, leaving};
    const Errand errand = co_await errands.begin(asker);
    co_await errand.save(use);
  }
  players.resize(std::min(players.size(), protocol::PhonePlayers::most_players));
  protocol::PhonePlayers reply;
  for (const PlayerRecord& player : players) reply.players.push_back(public_player(named(player)));
  co_return reply;
}

Task<std::string> Arrivals::use_cookie(const Asker& asker, const std::string& player) const {
  const Error forgotten{ErrorCode::bad_token, "this phone does not remember that player"};
  const std::vector<PlayerRecord> players = co_await remembered_by(asker);
  const auto wanted =
      std::ranges::find(players, typed_player_id(player).value_or(0), &PlayerRecord::id);
  if (wanted == players.end()) refuse(forgotten);
  const PlayerQuery query{wanted->token};
  const PlayerTurn turn = co_await begin_with_player(errands, player_changes, asker, query);
  if (!turn.found.player) refuse(forgotten);
  if (turn.found.player->is_banned) refuse(banned_from_server());
  co_return co_await card_token_of(turn, context.world);
}

Task<std::string> Arrivals::use_code(const Asker& asker, const std::string& typed) const {
  const std::string address = asker.session().address;
  const CodeQuery query{typed_secret(typed)};
  refuse_if(pin_guard.check_lock(address, context.now));
  const PlayerTurn turn = co_await begin_with_player(errands, player_changes, asker, query);
  const FoundPlayer& found = turn.found;
  // Again, or guesses that were sent together would all pass it.
  refuse_if(pin_guard.check_lock(address, context.now));
  if (!found.player) {
    refuse(pin_guard.count_wrong_secret(
        address, context.now,
        refusal(cause::wrong_code, "that code is wrong, or has been used or replaced")));
  }
  if (found.player->is_banned) refuse(banned_from_server());
  if (query.code.size() == protocol::card_length)
    co_return co_await card_token_of(turn, context.world);

  std::string token = found.player->token;
  PlayerChange change{.player = found.player->id, .code = Code{}};
  if (found.code.replaces_token) {
    change.token = token = new_token(context.world);
    change.card_token = change.lent_token = "";
    if (found.code.is_plain) change.card_token = token = new_token(context.world);
  } else if (found.code.is_plain) {
    token = co_await card_token_of(turn, context.world);
  }
  co_await turn.errand.save(change);
  if (change.token) reception.shut_out_other_tokens(change.player, token);
  co_return token;
}

}  // namespace battisi::club
