#include "server/club/people/cards.hpp"

#include <fmt/core.h>

#include <map>

#include "server/club/people/secrets.hpp"
#include "server/club/people/targets.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

// With `shuts_out`, nothing that came by the old one is left, not even a code that it made.
PlayerChange with_new_card(const FoundPlayer& found, const World& world, bool shuts_out) {
  PlayerChange change{.player = found.player->id, .card = new_secret(world, protocol::card_length)};
  if (!shuts_out) return change;
  change.card_token = change.lent_token = "";
  if (found.code.is_plain) change.code = Code{};
  // A plain token's successor that is still on its way is void with it.
  if (found.next_token && !found.lent_token.empty()) change.token = new_token(world);
  return change;
}

}  // namespace

Answer<request::Card> Cards::serve(const Asker& asker, const request::Card& asked) const {
  const IdQuery query{asker.player().id};
  PlayerTurn turn = co_await begin_with_player(errands, player_changes, asker, query);
  const bool is_new = asked.is_new.value_or(false);
  if (!is_new && !turn.found.card.empty()) co_return protocol::OwnCard{turn.found.card};
  const PlayerRecord player = asker.player();
  if (is_new) refuse_if_key_needed(player);
  turn.found.player = player;  // The store may have forgotten a guest who sat idle.
  const PlayerChange change =
      with_new_card(turn.found, context.world, is_new && !player.has_plain_token);
  co_await turn.errand.save(player, change);
  co_return protocol::OwnCard{*change.card};
}

Answer<admin::Cards> Cards::serve(const Asker& asker, const admin::Cards& asked) const {
  constexpr std::size_t most = protocol::CardsPage::most_cards;
  if (asked.players.empty() || asked.players.size() > most) {
    refuse(refusal(cause::bad_field, fmt::format("players must have 1 to {} of them", most),
                   {.field = "players"}));
  }
  const bool is_new = asked.is_new.value_or(false);
  Errand errand = co_await errands.begin(asker);
  errand.entry.action = is_new ? "new_card" : "card";
  protocol::CardsPage page;
  std::map<PlayerId, FoundPlayer> holders;
  std::vector<Write> writes;
  for (const std::string& who : asked.players) {
    const FoundPlayer found = co_await asker.find_player(who);
    const PlayerRecord& player = *found.player;
    refuse_if_merged(who, player);
    refuse_if_banned(player);
    if (!errand.entry.by || errand.entry.by->id != player.id) aim_at(errand, player);
    errand.entry.player = named(player);
    const auto [place, is_first] = holders.emplace(player.id, found);
    if (is_first) writes.emplace_back(errand.entry);
    if (is_first && (is_new || found.card.empty())) {
      const PlayerChange change = with_new_card(found, context.world, is_new);
      place->second.card = *change.card;
      writes.emplace_back(change);
    }
    page.cards.push_back({public_player(named(player)), place->second.card});
  }
  co_await errand.save(writes);
  if (!is_new) co_return page;

  for (const auto& [id, found] : holders) {
    errand.entry.player = named(*found.player);
    sessions.push_to_player(id, notice_to_target(errand));
    if (const Session* session = sessions.of_player(id);
        session && session->player->has_plain_token)
      reception.throw_out(id, {ErrorCode::replaced, "this player has a new card"});
  }
  co_return page;
}

}  // namespace battisi::club
