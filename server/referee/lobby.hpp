// Making games, taking seats in them, and listing them.
#pragma once

#include "server/referee/matches.hpp"

namespace battisi::referee {

class Lobby {
 public:
  Lobby(Context& context, Sessions& sessions, Hall& hall, Matches& matches,
        const Restored& restored)
      : context_(context),
        sessions_(sessions),
        hall_(hall),
        matches_(matches),
        id_key_(restored.id_key),
        next_serial_(restored.next_serial) {}

  // Each gives an error, or else sees to it that the session is answered.
  std::optional<protocol::Error> create(Session& session, const protocol::request::Create& create);
  std::optional<protocol::Error> quick_join(Session& session);
  std::optional<protocol::Error> join(Session& session, Table& table);
  std::optional<protocol::Error> seat_guru(Session& session, Table& table,
                                           const std::optional<std::string>& level);
  std::optional<protocol::Error> rematch(Session& session, Table& table);

  void list(Session& session, const protocol::request::List& list);
  void listed(Session& session, const FoundList& found);

  // A rematch on offer keeps its game in memory, so it counts as one of the player's games.
  std::optional<protocol::Error> check_room_for(PlayerId player, const Table* except = nullptr);

 private:
  std::optional<protocol::Error> check_level(const std::optional<std::string>& level) const;
  std::optional<protocol::Error> check_room_on_server() const;
  GameRecord new_record();
  void fill_seat(Session& session, Table& table, SeatRecord seat);

  Context& context_;
  Sessions& sessions_;
  Hall& hall_;
  Matches& matches_;
  std::uint64_t id_key_;
  std::int64_t next_serial_;
};

}  // namespace battisi::referee
