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
  // Goes on with a hello that the club has seen to, as if it had shown this token.
  void hello_with_token(Session& session, const std::string& token);

  // Each erases the session: of a connection that has gone, that is to be closed, or that is to be
  // told why it is.
  void goodbye(Session& session);
  void close(Session& session);
  void throw_out(PlayerId player, Error why);
  // Once this is the player's only token.
  void shut_out_other_tokens(PlayerId player, const std::string& token);
  // Once it is their only one but for plain ones.
  void shut_out_merged_tokens(PlayerId player, const std::string& token);

  // Lets its cookie in for as long as its token works. Call it again when that changes.
  void note_phone(const Session& session);

  // With an id and a token of its own. It is for the caller to save.
  PlayerRecord new_player(std::string name);

 private:
  // Whether the club has looked into a change of tokens that is under way.
  enum class Doubts : std::uint8_t { left, settled };

  void admit_newcomer(Session& session, std::string name, const request::Hello& hello);
  void save_newcomer(Session& session, std::string name, bool is_bot);
  bool is_changing_tokens(const FoundPlayer& found);
  void look_up(Session& session, const std::string& token, PlayerChange wanted, Doubts doubts);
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
