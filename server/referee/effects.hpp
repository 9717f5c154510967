// What the referee tells its driver to do, in order.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <variant>

#include "battisi/engine/expected.hpp"
#include "battisi/protocol/any.hpp"
#include "protocol/causes.hpp"
#include "protocol/shared_state.hpp"
#include "server/records/storage.hpp"

namespace battisi::referee {

using namespace records;  // The referee thinks in the terms that it stores.

using Instant = std::chrono::steady_clock::time_point;
using ConnectionId = std::uint64_t;  // Never used twice.
using SearchId = std::uint64_t;

inline std::optional<Instant> earlier_of(std::optional<Instant> one,
                                         std::optional<Instant> another) {
  return one && (!another || one < another) ? one : another;
}

using protocol::Error;
using protocol::ErrorCode;
using protocol::refusal;
namespace cause = protocol::cause;
namespace request = protocol::request;

inline Error about_game(const GameId& game, Error error) {
  error.game = game;
  return error;
}

// After an error that is_closing, the driver closes the connection.
struct Send {
  ConnectionId to = 0;
  protocol::MessageLine message;
};

// A game after a change, for all who hear of that.
struct SharedState {
  protocol::GameState state;                              // As a watcher sees it.
  mutable std::optional<protocol::SharedStateText> text;  // For the driver, which encodes it once.
};

struct SendState {
  ConnectionId to = 0;
  std::shared_ptr<const SharedState> shared;
  protocol::OwnView own{};
  std::optional<protocol::RequestId> re{};
};

// A message that is the same for all who get it.
struct Bulletin {
  protocol::MessageLine message;
  mutable std::string line;  // For the driver, which need encode it only once.
};

// Each of the connections gets each of the bulletins.
struct Publish {
  std::vector<ConnectionId> to;
  std::vector<std::shared_ptr<const Bulletin>> bulletins;
};

// The connection's request is done, and it may hand in its next one.
struct Ready {
  ConnectionId connection = 0;
};

struct Close {
  ConnectionId connection = 0;
};

// Answered by Referee::receipt, if the client shows that it has all that it was sent until now.
struct AskReceipt {
  ConnectionId connection = 0;
};

// Answered by Referee::searched.
struct StartSearch {
  SearchId id = 0;
  Game game;
  std::optional<std::string> level;  // None for a hint or a draw.
  std::uint64_t seed = 0;
  std::optional<Millis> time_limit;  // Lowers the level's own.
  std::optional<Millis> time_left;   // On the Guru's clock, if the game has one.
  Millis increment{};
  PlayerId asker = 0;  // Whose game it is, or 0. Each gets an equal share of the Guru.
  std::optional<std::uint32_t> nodes{};  // If it is set, it counts and the times do not.
  std::optional<Side> offered_a_draw{};  // Asks whether this side takes it, and not for a turn.
};

struct SearchAnswer {
  Path path;  // Empty if the search failed.
  int score = 0;
  std::uint64_t nodes = 0;
  std::optional<bool> takes_draw{};  // The whole answer to an offer of one, unless that failed.
};

// Answered by Referee::reviewed, before the next is asked for. Every search comes first.
struct StartReview {
  std::shared_ptr<const Game> game;
  std::uint32_t from = 0;
  std::uint32_t turns = 0;
  std::optional<Result> result{};
  // With the game's last turns come all before them, so that the answer can name the key turns.
  std::optional<std::vector<protocol::ReviewedTurn>> earlier{};
};

struct ReviewAnswer {
  std::vector<protocol::ReviewedTurn> turns;  // Empty if the review failed.
  protocol::KeyTurns key_turns{};
};

// To be run off the game thread. Each is answered by Referee::computed, in the order asked.
struct Compute {
  std::function<void()> work;
};

// Answered by Referee::exported, once all that goes before the reply has been sent.
struct StartExport {
  ConnectionId connection = 0;
  PlayerId viewer = 0;
  std::variant<request::Export, request::EventExport> request;
};
using ExportReply = Expected<protocol::ExportPage, Error>;

struct CancelSearch {
  SearchId id = 0;
};

// An organiser changed the PIN that the store keeps.
struct PinChanged {
  std::string digits;
};

enum class Severity : std::uint8_t { debug, info, refusal, warning, error };

// A line for the operator. It never holds a token, a PIN, a code or a key.
struct Note {
  Severity severity = Severity::info;
  std::string_view event;
  std::optional<GameId> game;
  std::optional<PlayerId> player;
  std::string detail;
  std::string address;  // Of whoever caused it, so that one address cannot fill the log.
};

// A Save is answered by Referee::saved, and a Load by Referee::loaded.
using Effect =
    std::variant<Send, SendState, Publish, Ready, Close, AskReceipt, Save, Load, StartSearch,
                 CancelSearch, StartReview, Compute, StartExport, PinChanged, Note>;

}  // namespace battisi::referee
