// `hello`: from a name and a PIN, or a token, to a welcome. And the way out again.
#pragma once

#include "server/referee/games/changes.hpp"
#include "server/referee/games/recent_games.hpp"
#include "server/referee/sessions/pin_guard.hpp"

namespace battisi::referee {

// 128 bits, in hexadecimal.
std::string new_token(const World& world);

inline Error banned_from_server() {
  return refusal(cause::banned, "an organiser has banned you from this server");
}

class Reception {
 public:
  Reception(Context& context, StoreJobs& jobs, Sessions& sessions, LiveGames& games,
            Audience& audience, Presence& presence, Changes& changes, RecentGames& recent,
            AddressShares& shares, PinGuard& pin_guard, const Restored& restored)
      : context_(context),
        jobs_(jobs),
        sessions_(sessions),
        games_(games),
        audience_(audience),
        presence_(presence),
        changes_(changes),
        recent_(recent),
        shares_(shares),
        pin_guard_(pin_guard),
        id_key_(restored.id_key),
        next_player_(restored.next_player) {}

  // Answers the session in the end.
  void hello(Session& session, const request::Hello& hello);
  // Erases the session.
  void goodbye(Session& session);
  // Goes on with a hello as if it had shown this token, and nothing else.
  void hello_with_token(Session& session, const std::string& token) { look_up(session, token, {}); }

  // Says why, and erases the session.
  void throw_out(Session& session, Error why);
  // Once this is the player's only token.
  void shut_out_other_tokens(PlayerId player, const std::string& token);

  // With an id and a token of its own. It is for the caller to save.
  PlayerRecord new_player(std::string name);

 private:
  void admit_newcomer(Session& session, std::string name, const request::Hello& hello);
  void look_up(Session& session, const std::string& token, PlayerChange wanted);
  void change_and_look_up(const Session& session, const std::string& token, PlayerChange change);
  protocol::Welcome welcome_for(const PlayerRecord& player) const;
  void welcome_back(Session& session, FoundPlayer found);
  void welcome(Session& session, const PlayerRecord& player, const LiveGame* latest_finished);
  std::vector<const LiveGame*> games_to_show(PlayerId player, const LiveGame* latest_finished);

  Context& context_;
  StoreJobs& jobs_;
  Sessions& sessions_;
  LiveGames& games_;
  Audience& audience_;
  Presence& presence_;
  Changes& changes_;
  RecentGames& recent_;
  AddressShares& shares_;
  PinGuard& pin_guard_;
  std::uint64_t id_key_;
  PlayerId next_player_;
};

}  // namespace battisi::referee
