// Who is connected, what each has asked, and what each wants to hear about.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cassert>
#include <map>
#include <set>

#include "server/referee/news/bulletins.hpp"
#include "server/referee/store_jobs.hpp"

namespace battisi::referee {

// How far a session has read a game's record, and a hash of the text up to there.
struct Bookmark {
  GameId game;
  std::uint32_t offset = 0;
  std::size_t hash = 0;
};

// A move that the server has read, and that waits behind the rate limit or other requests.
struct WaitingMove {
  GameId game;
  std::int64_t seq = 0;
  std::optional<Millis> time_spent;  // When it was read. None if it was sent ahead of its seq.
};

// The game and seq of a request that plays actions.
std::optional<WaitingMove> as_move(const protocol::RequestLine& request);

// An organiser's class list: what they have sent of it, and whom it named when it was last added.
struct UploadedList {
  std::string bytes;
  std::vector<PlayerId> players;  // In rising order.
};

// It goes when its connection does, so a callback keeps the id and finds the session again.
// There may be ten thousand, so what few of them need is behind a pointer.
struct Session {
  ConnectionId id = 0;
  std::string address;
  std::string phone;                               // Its cookie, if it is the web board's.
  std::optional<PlayerRecord> player;              // From its welcome on.
  std::unique_ptr<protocol::RequestLine> request;  // In flight.
  std::vector<WaitingMove> waiting_moves;          // Of timed games, oldest first.
  std::optional<Instant> showed_token;             // While the store looks it up.
  std::vector<GameId> watching;
  std::unique_ptr<Bookmark> bookmark;
  std::unique_ptr<protocol::request::Offer> timely_offer;  // Its seq was right when it was read.
  std::unique_ptr<UploadedList> list;
  std::unique_ptr<std::function<void()>> after_receipt;
  bool is_operator = false;  // It has no player.
  bool says_ready = false;   // This and the next are as in its hello.
  bool is_unlisted = false;
  std::unique_ptr<std::string> new_key;  // For its welcome, once it has set a box up.

  // The one that the request in flight is, if any.
  std::vector<WaitingMove>::const_iterator move_in_flight() const;
};

inline Error storage_unavailable() {
  return {ErrorCode::storage_unavailable,
          "the server cannot use its disk, so this did not take effect, though a restart before "
          "the disk works again may find it saved; try again shortly"};
}

inline Error failed_inside() {
  return {ErrorCode::internal, "the server failed on this; its log says why"};
}

class Sessions {
 public:
  struct Lists {
    Followers& lobby;
    Followers& people;
    Followers& events;
  };
  enum class Among : std::uint8_t { all, listed };

  Sessions(Context& context, StoreJobs& jobs, Watchers& watchers, Lists followers)
      : context_(context), jobs_(jobs), watchers_(watchers), followers_(followers) {}

  void open(ConnectionId id, std::string address, std::string phone);
  void erase(Session& session);
  Session* find(ConnectionId id);
  std::size_t size() const { return sessions_.size(); }

  std::size_t players() const { return by_player_.size(); }

  // A session has shown a token, and waits for the store to say whose it is.
  void await_identity(Session& session);
  bool awaits_identity_from_before(Instant moment) const;

  // Makes this the player's connection. They must have no other.
  void admit(Session& session, PlayerRecord player);
  std::optional<ConnectionId> connection_of(PlayerId player) const;
  Session* of_player(PlayerId player);
  // Of the connected players with ids below `before`.
  std::vector<const Session*> newest_players(std::optional<PlayerId> before, std::size_t most,
                                             Among among = Among::all) const;
  std::vector<PlayerId> listed_players() const;  // In rising order.

  // Each ends the request in flight and frees it, so a handler's reference to it then dangles.
  void finish_request(Session& session);
  void reply(Session& session, protocol::AnyMessage body);
  void reply(Session& session, std::shared_ptr<const SharedState> state, protocol::OwnView own);
  void refuse(Session& session, Error error);

  void push(ConnectionId to, protocol::AnyMessage body) { context_.send(to, std::move(body)); }
  // If they are connected.
  void push_to_player(PlayerId player, protocol::AnyMessage body);

  // Calls then(session, answer), unless the session has gone. If the load fails, it is refused.
  template <class Asked, class Then>
  void load_for(const Session& session, std::string_view purpose, Asked query, Then then) {
    jobs_.load(purpose, std::move(query), load_terms_for(session),
               [this, id = session.id, then = std::move(then)](const auto* answer) {
                 Session* asker = find(id);
                 if (asker == nullptr) return;
                 if (answer == nullptr) return refuse(*asker, storage_unavailable());
                 then(*asker, *answer);
               });
  }
  LoadTerms load_terms_for(const Session& session);

  // `then` runs once the client has shown that it has all that it was sent, if it ever does.
  void ask_for_receipt(Session& session, std::function<void()> then);

  // False if the session already watches as many games as it may.
  bool watch(Session& session, const GameId& game);
  void unwatch(Session& session, const GameId& game);

  void follow_lobby(const Session& session, bool follows) {
    followers_.lobby.set(session.id, follows);
  }
  void follow_people(const Session& session, bool follows) {
    followers_.people.set(session.id, follows);
  }
  void follow_events(const Session& session, bool follows) {
    followers_.events.set(session.id, follows);
  }

 private:
  void stop_awaiting_identity(Session& session);

  Context& context_;
  StoreJobs& jobs_;
  Watchers& watchers_;
  Lists followers_;
  boost::unordered_flat_map<ConnectionId, std::unique_ptr<Session>> sessions_;
  std::map<PlayerId, ConnectionId> by_player_;
  std::multiset<Instant> tokens_shown_;
};

}  // namespace battisi::referee
