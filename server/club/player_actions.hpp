// What organisers do to players. Each is the body of an errand, and ends it.
#pragma once

#include "server/club/deed.hpp"
#include "server/club/director.hpp"
#include "server/club/directory.hpp"

namespace battisi::club {

class PlayerActions {
 public:
  // So that a welcome and its states stay small, however many are merged.
  static constexpr std::size_t max_games_after_merge = 2 * max_games_per_player;

  PlayerActions(Parts& referee, Errands& errands, Directory& directory, LiveEvents& events,
                Director& director, Ratings& ratings)
      : referee_(referee),
        errands_(errands),
        directory_(directory),
        events_(events),
        director_(director),
        ratings_(ratings) {}

  void act(Deed deed, const admin::Kick& kick);
  void act(Deed deed, const admin::Ban& ban);
  void act(Deed deed, const admin::Unban& unban);
  void act(Deed deed, const admin::Add& add);
  void act(Deed deed, const admin::Rename& rename);
  void act(Deed deed, const admin::Code& code);
  void act(Deed deed, const admin::Merge& merge);

 private:
  enum class Removal : std::uint8_t { kick, ban };
  using WithPlayer = std::function<void(Deed, FoundPlayer)>;

  void find_target(Deed deed, const std::string& who, WithPlayer then);
  Expected<std::string, Error> new_name(const std::string& name) const;
  void done(const Deed& deed, protocol::Done reply = {});

  void find_and_remove(Deed deed, const std::string& who, Removal removal);
  void remove(const Deed& deed, FoundPlayer found, Removal removal);
  std::vector<LiveGame*> games_to_end(PlayerId player, Removal removal);
  void end_games(const Deed& deed, Removal removal, std::vector<Write> also,
                 StoreJobs::AfterSave after);
  void end_latecomers(const Deed& deed, Removal removal);

  std::optional<Error> check_merge(const FoundPlayer& from, const FoundPlayer& into);
  void merge(Deed deed, const FoundPlayer& from, const FoundPlayer& into,
             const FoundEvents& shared);
  void tell_merged(const Reseating& reseating, bool brings_role);
  void bring_back_games(const Deed& deed);
  void apply(const Reseating& reseating);

  Parts& referee_;
  Errands& errands_;
  Directory& directory_;
  LiveEvents& events_;
  Director& director_;
  Ratings& ratings_;
};

}  // namespace battisi::club
