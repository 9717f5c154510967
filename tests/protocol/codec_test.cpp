#include <doctest/doctest.h>

#include <set>

#include "battisi/protocol/codec.hpp"
#include "protocol/shared_state.hpp"
#include "tests/support/boards.hpp"

namespace battisi::test {
namespace {

using namespace protocol;

std::string decoding_error(std::string_view line) {
  const auto decoded = decode_request(line);
  if (decoded) return "accepted";
  return std::string{name_of(decoded.error().error.code)} + ": " + decoded.error().error.message;
}

std::string random_text(Random& random) {
  constexpr std::array pieces{"a", "\"", "\\", "\n", "\x01", "\x1f", "রি", "🎲", " ", ":", "</"};
  std::string text;
  for (int left = random.between(0, 8); left > 0; --left) text += random.pick(pieces);
  return text;
}

Seat longest_seat(std::string_view letter) {
  Seat seat{.id = "p9223372036854775807",
            .guru = "medium",
            .reconnect = TimeControl::longest,
            .looks = max_looks};
  for (int length = 0; length < 32; ++length) seat.name += letter;
  return seat;
}

const RequestId longest_id = std::string(max_request_id_bytes, '\x01');

TEST_CASE("every request reads back as it was written") {
  for (
      const std::string_view line : {
          R"({"v":1,"type":"ping","id":"a"})",
          R"({"v":1,"type":"pong"})",
          R"({"v":1,"type":"bye"})",
          R"({"v":1,"type":"hello","id":-7,"name":"রিয়া","pin":"0427","token":"abc"})",
          R"({"v":1,"type":"create","opponent":"guru","level":"easy","side":"random","rules":{"forced_capture":true,"forced_chain":false,"first":"toss","capture_target":8,"draw_turns":2,"stall":"count"},"clock":{"base_ms":1000,"increment_ms":5},"position":"_rrr__rrr_rrrrrrrrrr.....bbbbbbbbbb_bbb__bbb_ b 3","listed":false,"practice":true,"think_ms":20,"pace_ms":0,"seed":9})",
          R"({"v":1,"type":"create","clock":false})",
          R"({"v":1,"type":"join"})",
          R"({"v":1,"type":"seat_guru","game":"K7QM2X","level":"hard"})",
          R"({"v":1,"type":"move","game":"K7QM2X","seq":0,"from":17,"to":22})",
          R"({"v":1,"type":"end_chain","game":"K7QM2X","seq":4})",
          R"({"v":1,"type":"turn","game":"K7QM2X","seq":4,"path":[20,22,24]})",
          R"({"v":1,"type":"resign","game":"K7QM2X"})",
          R"({"v":1,"type":"decline","game":"K7QM2X","kind":"rematch","seq":3})",
          R"({"v":1,"type":"history","game":"K7QM2X","from":48})",
          R"({"v":1,"type":"list","status":"paused","player":"p7","cursor":12,"follow":true})",
      }) {
    CHECK(encoded(*decode_request(line)) == line);
  }
}

TEST_CASE("the codec reads and writes the club's lines, which the closed variants do not know") {
  const std::string order = encoded(RequestLine{AnyRequest{admin::Kick{"p7"}}, 3});
  CHECK(order == R"({"v":1,"type":"admin_kick","id":3,"player":"p7"})");
  CHECK(decode_request_line(order)->body.get<admin::Kick>().player == "p7");
  CHECK(decode_request(order).error().error.code == ErrorCode::unknown_type);

  const std::string reply = encoded(MessageLine{DoorState{.open = false}, 3});
  CHECK(reply == R"({"v":1,"type":"door","re":3,"open":false,"pin":null})");
  CHECK_FALSE(decode_message_line(reply)->body.get<DoorState>().open);
  CHECK(std::holds_alternative<Unknown>(decode_message(reply)->body));
}

// One whose numbers are in range.
template <class T>
T plainest() {
  T value{};
  if constexpr (requires { value.clock.base; }) value.clock.base = TimeControl::longest;
  if constexpr (std::is_same_v<T, EventState>) value.no_show = default_no_show;
  return value;
}

TEST_CASE("the codec knows every type") {
  const auto read_back = [](const auto& line, auto decode) {
    const std::string text = encoded(line);
    CAPTURE(text);
    const auto decoded = decode(text);
    REQUIRE(static_cast<bool>(decoded));
    CHECK(encoded(*decoded) == text);
  };
  [&]<class... Each>(lists::Types<Each...> /*list*/) {
    (read_back(RequestLine{AnyRequest{plainest<Each>()}, 1}, decode_request_line), ...);
  }(RequestTypes{});
  [&]<class... Each>(lists::Types<Each...> /*list*/) {
    (read_back(MessageLine{plainest<Each>(), 1}, decode_message_line), ...);
  }(MessageTypes{});
}

TEST_CASE("only what reads, or cannot count twice, is repeatable") {
  std::set<std::string_view> repeatable;
  const auto note = [&]<class T>(const T& request) {
    constexpr bool gets_a_page = requires(typename T::Reply reply) { reply.next; };
    if (is_repeatable(request) && !gets_a_page) repeatable.insert(T::type);
  };
  [&]<class... Each>(lists::Types<Each...> /*list*/) { (note(Each{}), ...); }(RequestTypes{});
  CHECK(repeatable == std::set<std::string_view>{
                          "ping", "move", "end_chain", "turn", "resign", "abort", "sync", "watch",
                          "unwatch", "hint", "decline_challenge", "event", "event_enter", "card",
                          "phone", "step_down", "event_plan", "admin_box"});
  CHECK(is_repeatable(request::Join{"K7QM2X"}));
}

TEST_CASE("random states survive the codec") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random{seed};
    const Rules rules = random_rules(random);
    const Game game = random_game(random, rules, random.between(0, 150));
    const GameState sent{
        .game = "K7QM2X",
        .seq = static_cast<std::int64_t>(random.next()),
        .position = game.state().position(),
        .chain = game.state().chain(),
        .legal = game.state().legal_hops(),
        .last = game.last_turn(),
        .players = {Seat{.name = random_text(random)}, std::nullopt},
        .rules = rules,
        .clock = Clock{{Millis{1000}, Millis{1}}, {Millis{2}, Millis{3}}, Side::blue},
        .result = game.state().result()};
    const std::string line = encoded(Message{sent, random_text(random)});
    const Message message = *decode_message(line);
    const auto& got = std::get<GameState>(message.body);
    CHECK((got.position == sent.position && got.legal == sent.legal && got.last == sent.last));
    CHECK((got.rules == rules && got.result == sent.result && got.seq == sent.seq));
    CHECK(got.players.red->name == sent.players.red->name);
    CHECK(encoded(message) == line);
  }
}

TEST_CASE("a state that is encoded once gives each recipient the line that it would get alone") {
  const GameState plain{.game = "K7QM2X", .legal = State{}.legal_hops()};
  GameState longest = plain;
  longest.players = {longest_seat("\x01"), longest_seat("🎲")};
  longest.kept_for =
      Player{"p7", std::string(3000, 'x') + '"'};  // Longer than the writer's buffer.
  for (const GameState& state : {plain, longest}) {
    const SharedStateText shared{state};
    for (const OwnView& own : {OwnView{}, OwnView{You::red, Millis{5}},
                               OwnView{You::both, Millis{0}, TimeControl::longest}}) {
      for (const auto& re : {std::optional<RequestId>{}, std::optional{longest_id}}) {
        std::string queue = "earlier,";
        shared.encode(own, re, queue);
        CHECK(queue == "earlier," + encoded(Message{own.applied_to(state), re}));
        CHECK(static_cast<bool>(decode_message(queue.substr(queue.find('{')))));
      }
    }
  }
}

TEST_CASE("what clients plausibly send is read kindly") {
  CHECK(
      encoded(*decode_request(R"({"type":"hello","name":"A","pin":427,"token":null,"new":[1]})")) ==
      R"({"v":1,"type":"hello","name":"A","pin":"0427"})");
  CHECK(
      encoded(*decode_request(R"({"type":"move","game":"x","seq":0.0,"from":1.7e1,"to":22.0})")) ==
      R"({"v":1,"type":"move","game":"x","seq":0,"from":17,"to":22})");
}

TEST_CASE("a malformed request gets an error that names the field") {
  CHECK(decoding_error("{").starts_with("bad_json"));
  CHECK(decoding_error(std::string(33, '[') + std::string(33, ']')).starts_with("bad_json"));
  CHECK(decoding_error(R"({"type":"hello","name":"\ud800"})").starts_with("bad_json"));
  CHECK(decoding_error(R"({"type":"hello","name":"\udc00"})").starts_with("bad_json"));
  CHECK(decoding_error("null") == "bad_request: a message must be a JSON object");
  CHECK(decoding_error("{}") == "bad_request: type is missing");
  CHECK(decoding_error(R"({"type":"dance\u001b"})") ==
        "unknown_type: there is no request of type 'dance?'");
  CHECK(decoding_error(R"({"type":"ping","v":2})").starts_with("unsupported_version"));
  CHECK(decoding_error(R"({"type":"ping","type":"bye"})") ==
        "bad_request: a key appears twice in one object");
  CHECK(decoding_error(R"({"type":"ping","id":1.5})").starts_with("bad_request: id must be"));
  CHECK(decoding_error(R"({"type":"move","game":"x","seq":1e999})") ==
        "bad_request: seq must be an integer");
  CHECK(decoding_error(R"({"type":"move","game":"x","seq":0,"from":17})") ==
        "bad_request: to is missing");
  CHECK(decoding_error(R"({"type":"create","side":"Red"})") ==
        "bad_request: side must be red, blue or random");
  CHECK(decoding_error(R"({"type":"create","rules":{"draw_turns":1}})") ==
        "bad_request: rules.draw_turns must be an integer from 2 to 200");
  CHECK(decoding_error(R"({"type":"create","clock":{"base_ms":1000,"inc":1}})") ==
        "bad_request: clock has no option 'inc'; expected base_ms or increment_ms");
  CHECK(decoding_error(R"({"type":"create","forced_chain":true})") ==
        "bad_request: forced_chain is a rule, so it belongs inside rules");
  CHECK(decode_request(R"({"type":"sync","id":7})").error().id == RequestId{7});
}

TEST_CASE("a client tolerates what a later server may add") {
  CHECK(std::holds_alternative<Unknown>(decode_message(R"({"v":1,"type":"chat"})")->body));
  const auto error = decode_message(R"({"type":"error","code":"new","message":"m","more":1})");
  CHECK(std::get<Error>(error->body).code == ErrorCode::internal);
}

TEST_CASE("the largest pages of names fit a line") {
  const auto fits = [](const auto& page) {
    CHECK(encoded(MessageLine{page, longest_id}).size() <= max_line_bytes);
  };
  const std::string id = "p9999999999";
  const std::string name = longest_seat("🎲").name;
  const std::string address = "ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff";
  const Person person{id,   name,    false, false, false, 9999,
                      true, address, true,  true,  true,  max_looks};
  fits(PlayersPage{std::vector(PlayersPage::most_players, person), 9999999999});
  const LadderEntry rung{999999, id, name, 9999, 350, 999999, false, max_looks};
  fits(RatingsPage{9999, std::vector(RatingsPage::most_players, rung), 999999});
  const Standing standing{256, id, name, {12601}, {999999}, {99999999}, -99999, true, max_looks};
  fits(StandingsPage{"e9999999999", Millis::max().count(),
                     std::vector(StandingsPage::most_standings, standing), 256});
  Pairing game{8, 128, 101, id, id, "K7QM2X", Score{{1}, {1}}, Unplayed::no_show, true};
  game.winner = game.red = "guru:learner";
  game.decided = "forfeit";
  std::vector games(PairingsPage::most_pairings, game);
  // Any later tie-break would follow a game of its board, which has no winner and so is shorter.
  games.front().tie_break = true;
  games.front().decided = "tie_break";
  fits(PairingsPage{"e9999999999", Millis::max().count(), games, 20000});
}

TEST_CASE("the largest messages fit a line") {
  const Rules wordy{.first = First::blue, .draw_turns = 200, .stall = Stall::count};
  const TimeControl control{TimeControl::longest, TimeControl::longest};
  const Result result{Side::blue, Reason::capture_target};
  const Point point = *Point::from_number(43);
  const Turn longest_turn{Side::blue, Path(17, point), Path(16, point)};
  const Millis long_time{std::numeric_limits<std::uint32_t>::max()};
  const auto size = [](MessageBody body) {
    return encoded(Message{std::move(body), longest_id}).size();
  };

  const Seats seats{longest_seat("🎲"), longest_seat("\"")};
  const Listing listing{"K7QM2X", Status::finished, seats,        wordy, control,
                        99999,    result,           Millis::min()};
  CHECK(size(GamesPage{{listing}}) - size(GamesPage{}) < listing.size_bound());
  CHECK(size(GamesPage{{}, Millis::max().count()}) + GamesPage::most_bytes <= max_line_bytes);

  const std::vector<Hop> eight_jumps_each(std::size_t{16} * 8, *hop("c6xc4").hop);
  CHECK(size(GameState{.legal = eight_jumps_each,
                       .last = longest_turn,
                       .players = seats,
                       .rules = wordy,
                       .clock = Clock{control, {long_time, long_time}},
                       .result = result}) <= max_line_bytes);

  HistoryPage history{.game = "K7QM2X", .start = Position::opening(), .from = 9999, .next = 9999};
  history.turns.assign(HistoryPage::most_turns, {{Side::blue, Path(2, point)}, long_time});
  history.turns[0].turn = history.turns[1].turn = longest_turn;  // all that two sides can capture
  CHECK(size(history) <= max_line_bytes);
  CHECK(size(RecordPage{"K7QM2X", std::string(RecordPage::most_bytes, '"'), 999999}) <=
        max_line_bytes);

  ReviewPage review{.game = "K7QM2X", .from = 9999, .next = 9999};
  review.key_turns = {9999, std::vector<std::uint32_t>(6, 9999)};
  const std::size_t bare = encoded(MessageLine{review, longest_id}).size();
  CHECK(bare + ReviewPage::most_bytes <= max_line_bytes);
  const ReviewedTurn unmarked{.side = Side::blue, .score = -29999, .outlook = -100};
  ReviewedTurn marked{
      Side::blue, -29999, Mistake::lost_beads,  32, longest_turn.path, -100, true, Grade::blunder,
      200,        -29999, longest_turn.captured};
  marked.line = std::vector(8, longest_turn.path);
  marked.line_captured = std::vector(8, longest_turn.captured);
  for (const ReviewedTurn& turn : {unmarked, marked}) {
    review.turns = {turn, turn};
    CHECK(encoded(MessageLine{review, longest_id}).size() <= bare + 2 * turn.size_bound());
  }
  CHECK(encoded(MessageLine{review, longest_id}).size() <= max_line_bytes);
}

}  // namespace
}  // namespace battisi::test
