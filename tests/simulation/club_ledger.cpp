#include "tests/simulation/club_ledger.hpp"

namespace battisi::test {

using namespace records;

FoundPlayer ClubLedger::stored(PlayerId player) const {
  return std::get<FoundPlayer>(disk_.load(IdQuery{player}));
}

void ClubLedger::saving(const Save& save) const {
  for (const Write& write : save.writes) {
    const auto* entry = std::get_if<AuditEntry>(&write);
    if (entry == nullptr || !entry->by || entry->action == "organise") continue;
    require(stored(entry->by->id).player->is_organiser, "only organisers act");
  }
}

void ClubLedger::committing(const Save& save) {
  for (const Write& write : save.writes) {
    const auto* change = std::get_if<PlayerChange>(&write);
    if (const auto* reseating = std::get_if<Reseating>(&write);
        reseating != nullptr && reseating->from != reseating->into.id)
      with_other_device_.insert({reseating->from, reseating->into.id});
    if (const auto* entry = std::get_if<AuditEntry>(&write);
        entry != nullptr && entry->action == "new_card")
      with_other_device_.insert(entry->player->id);
    if (change == nullptr) continue;
    const bool keeps_old_token = !change->lent_token.value_or("").empty();
    if (change->token && change->code && change->code->text.empty() && !keeps_old_token)
      with_other_device_.insert(change->player);
    if (change->card) cards_[*change->card] = change->player;
    if (change->is_banned) bans_on_disk_[change->player] = *change->is_banned;
    if (change->is_banned == false) {
      banned_.erase(change->player);
      being_banned_.erase(change->player);
    }
    if (change->code && !change->code->text.empty() &&
        codes_made_.insert(change->code->text).second)
      unused_codes_[change->code->text] = change->player;
  }
}

void ClubLedger::reported(const Save& save) {
  for (const Write& write : save.writes) {
    const auto* change = std::get_if<PlayerChange>(&write);
    if (change != nullptr && change->is_banned == true) being_banned_.insert(change->player);
    if (change != nullptr && change->lent_token) becoming_plain_.insert(*change->lent_token);
    if (change != nullptr && change->card_token) becoming_plain_.insert(*change->card_token);
  }
}

void ClubLedger::restarted() {
  for (const auto& [player, is_banned] : bans_on_disk_) {
    if (is_banned) banned_.insert(player);
  }
}

void ClubLedger::welcomed(const protocol::Welcome& welcome, const protocol::request::Hello& hello) {
  const PlayerId player = parse_player_id(welcome.player.id).value();
  require(!banned_.contains(player), "nobody who is banned is welcomed");
  const auto& code = hello.code;
  const bool has_card = code && cards_.contains(*code);
  require(!welcome.organiser ||
              !(has_card || hello.remembered || plain_tokens_.contains(welcome.token)),
          "no card, cookie or plain token carries the role");
  require(!has_card || stored(cards_.at(*code)).player->id == stored(player).player->id,
          "a card gives its own player");
  if (!code || has_card) return;
  const auto owner = unused_codes_.extract(*code);
  require(!owner.empty(), "a code works once");
  require(stored(owner.mapped()).player->id == stored(player).player->id,
          "a code gives its own player");
}

void ClubLedger::token_refused(PlayerId player) const {
  require(with_other_device_.contains(player),
          "a token works until a code replaces it, or its device has the next");
}

void ClubLedger::done(const protocol::AnyAdminRequest& request, const protocol::Done& reply,
                      std::int64_t entries_before, bool may_have_lost_saves) {
  const auto entry = std::ranges::find_if(disk_.audit, [&](const AuditEntry& each) {
    return each.number > entries_before && !entries_answered_.contains(each.number) &&
           "admin_" + each.action == protocol::type_of(request);
  });
  const bool may_change_nothing =
      request.is<protocol::admin::EnterPlayers>() || request.is<protocol::admin::ChangeEvent>();
  require(may_change_nothing || entry != disk_.audit.end(), "what is done is in the audit list");
  if (!may_change_nothing) entries_answered_.insert(entry->number);
  if (request.is<protocol::admin::Ban>() && !may_have_lost_saves)
    require(stored(parse_player_id(reply.player->id).value()).unfinished.empty(),
            "a ban ends all games");
}

}  // namespace battisi::test
