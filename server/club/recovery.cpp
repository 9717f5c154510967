#include "server/club/recovery.hpp"

#include "server/club/secrets.hpp"

namespace battisi::club {

void Recovery::make_code(Session& session, const request::Recovery& asked) {
  if (auto error = referee_.shares.take_new_code(session.address))
    return referee_.sessions.refuse(session, *std::move(error));
  errands_.add(session, Errands::Rank::player,
               [this, revokes = asked.revoke.value_or(false)](Session& asker) {
                 save_code(asker, revokes);
               });
}

void Recovery::save_code(Session& session, bool revokes) {
  const World& world = referee_.context.world;
  PlayerChange change{.player = session.player->id,
                      .code = Code{new_secret(world, protocol::recovery_code_length)}};
  if (revokes) change.token = new_token(world);
  // The store may have forgotten a guest who sat idle.
  errands_.save("a recovery code", {*session.player, change}, [this, change] {
    if (change.token) {
      if (Session* asker = errands_.asker()) asker->player->token = *change.token;
      referee_.reception.shut_out_other_tokens(change.player, *change.token);
    }
    errands_.reply(protocol::RecoveryCode{change.code->text, change.token});
  });
}

// The lock is looked at in its turn, or guesses that were sent together would all pass it.
void Recovery::hello(Session& session, const std::string& typed_code) {
  if (auto lock = referee_.pin_guard.check_lock(session.address, referee_.context.now))
    return referee_.sessions.refuse(session, *std::move(lock));
  referee_.sessions.await_identity(session);
  errands_.add(session, Errands::Rank::player,
               [this, code = typed_secret(typed_code)](Session& asker) {
                 if (auto lock = referee_.pin_guard.check_lock(asker.address, referee_.context.now))
                   return errands_.refuse(*std::move(lock));
                 errands_.load("a code", CodeQuery{code},
                               [this, address = asker.address](const FoundPlayer& found) {
                                 use_code(found, address);
                               });
               });
}

void Recovery::use_code(const FoundPlayer& found, const std::string& address) {
  if (!found.player) {
    return errands_.refuse(referee_.pin_guard.count_wrong_secret(
        address, referee_.context.now,
        refusal(cause::wrong_code, "that code is wrong, or has been used or replaced")));
  }
  if (found.player->is_banned) return errands_.refuse(banned_from_server());
  if (errands_.asker() == nullptr) return errands_.end();
  PlayerChange change{.player = found.player->id, .code = Code{}};
  if (found.code.replaces_token) change.token = new_token(referee_.context.world);
  errands_.save("a used code", {change},
                [this, change, token = change.token.value_or(found.player->token)] {
                  if (change.token) referee_.reception.shut_out_other_tokens(change.player, token);
                  if (Session* asker = errands_.asker())
                    referee_.reception.hello_with_token(*asker, token);
                  errands_.end();
                });
}

}  // namespace battisi::club
