#include "server/club/people/recovery.hpp"

#include "server/club/people/secrets.hpp"
#include "server/club/people/targets.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

Task<> Recovery::serve(const Asker& asker, const request::Hello& hello) {
  std::string token = hello.token.value_or("");
  uses_.sessions.await_identity(asker.session());
  if (hello.code) token = co_await uses_.arrivals.use_code(asker, *hello.code);
  if (hello.remembered) token = co_await uses_.arrivals.use_cookie(asker, *hello.remembered);
  if (hello.key) token = co_await uses_.roles.use_key(asker, hello);
  if (hello.secret) token = co_await uses_.box.set_up(asker, hello);
  if (hello.token) co_await settle_tokens(asker, token);
  if (hello.step_down.value_or(false)) co_await uses_.roles.step_down(asker, token);
  uses_.reception.hello_with_token(asker.session(), token);
}

// Codes

Task<> Recovery::serve(const Asker& asker, const request::Recovery& asked) {
  refuse_if(uses_.shares.take_new_code(asker.session().address));
  Errand errand = co_await uses_.errands.begin(asker);
  const PlayerRecord player = asker.player();
  refuse_if_key_needed(player);
  const World& world = uses_.context.world;
  const bool revokes = asked.revoke.value_or(false);
  const bool leaves = asked.leave.value_or(false);
  PlayerChange change{.player = player.id,
                      .code = Code{new_secret(world, protocol::recovery_code_length), leaves,
                                   player.has_plain_token}};
  if (revokes) {
    // If two replies held two tokens, losing the second would lock the player out.
    const auto sent = sent_.find(player.id);
    const bool is_repeated = sent != sent_.end() && sent->second.to == asker.session().id;
    change.next_token = is_repeated ? sent->second.token : new_token(world);
    // Only the asker's is left until that has arrived. If it is plain, so is the next.
    change.token = player.has_plain_token ? new_token(world) : player.token;
    change.lent_token = player.has_plain_token ? player.token : "";
    change.card_token = "";
  }
  std::vector<Write> writes{player, change};  // The store may have forgotten a guest who sat idle.
  errand.entry.player = named(player);
  if (player.is_organiser) writes.emplace_back(errand.entry);  // The code carries the role.
  co_await errand.save(writes);

  if (change.token) uses_.reception.shut_out_other_tokens(player.id, player.token);
  uses_.sessions.reply(asker.session(),
                       protocol::RecoveryCode{change.code->text, change.next_token});
  if (change.next_token) await_receipt(asker.session(), *change.next_token);
}

// New tokens

void Recovery::await_receipt(Session& session, const std::string& token) {
  const PlayerId player = session.player->id;
  SentToken& sent = sent_[player];
  sent.to = session.id;
  sent.token = token;
  uses_.sessions.ask_for_receipt(session, [this, player, token, holder = session.id] {
    uses_.tasks.keep(void_old_token(player, token, holder));
    stop_awaiting(player, token);
  });
  uses_.alarms.set(uses_.context.now + wait_for_receipt,
                   [this, player, token] { stop_awaiting(player, token); });
}

void Recovery::stop_awaiting(PlayerId player, const std::string& token) {
  const auto sent = sent_.find(player);
  if (sent != sent_.end() && sent->second.token == token) sent_.extract(sent).mapped().is_settled();
}

// If the disk fails, both tokens go on working until the new one is shown.
Task<> Recovery::void_old_token(PlayerId player, std::string arrived, ConnectionId holder) {
  const PlayerChanges::Mark arrived_at = uses_.player_changes.mark();
  const Errand errand = co_await uses_.errands.begin_at_door("a new token");
  const bool is_latest = !uses_.player_changes.has_changed(player, arrived_at);
  const PlayerChange change{.player = player, .arrived_token = arrived};
  const bool is_saved = co_await succeeds(errand.save(change));
  if (!is_saved) co_return;
  if (Session* session = uses_.sessions.find(holder); session && session->player) {
    PlayerRecord& here = *session->player;
    if (here.is_organiser && here.has_plain_token) co_return;  // They have stepped down meanwhile.
    here.token = arrived;
    uses_.reception.note_phone(*session);
  }
  if (is_latest) uses_.reception.shut_out_other_tokens(player, arrived);
}

Task<> Recovery::settle_tokens(const Asker& asker, const std::string& shown) {
  const PlayerQuery query{shown};
  const FoundPlayer found = co_await asker.load("a player", query);
  if (!found.player) co_return;
  if (found.next_token == shown) {
    co_await void_old_token(found.player->id, shown, asker.session().id);
    co_return;
  }
  co_await uses_.errands.begin(asker);  // So a revocation that is under way is saved first.
  const auto sent = sent_.find(found.player->id);
  if (sent != sent_.end() && uses_.sessions.find(sent->second.to) != nullptr) {
    const Later<> is_settled = sent->second.is_settled;
    co_await is_settled;
  }
  co_await uses_.errands.begin(asker);  // Likewise its receipt.
}

}  // namespace battisi::club
