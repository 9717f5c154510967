// Every function and constant of the protocol library, called as a program would.
#pragma once

#include "protocol_types.hpp"

namespace released::protocol_calls {

using namespace battisi;
using namespace battisi::protocol;
using namespace std::chrono_literals;

static_assert(version == 1 && default_port == 16032 && max_line_bytes == 4096);
static_assert(max_request_id_bytes == 64 && max_json_depth == 32 && max_name_code_points == 32);
static_assert(guru_name == "Guru" && guru_id == "guru");
static_assert(TimeControl::shortest_base == 1s && TimeControl::longest == 24h);
static_assert(default_pace == 450ms && longest_pace == 1min);
static_assert(default_no_show == 2min && shortest_turn_limit <= 10ms &&
              max_guru_nodes >= 5'000'000);
static_assert(HistoryPage::most_turns > 0 && RecordPage::most_bytes > 0);
static_assert(GamesPage::most_games > 0 && GamesPage::most_bytes > 0);
static_assert(is_closing(ErrorCode::replaced) && !is_closing(ErrorCode::wrong_pin));
static_assert(plays(You::both, Side::blue) && !plays(std::nullopt, Side::red));
static_assert(request::Move::type == "move" && GameState::type == "state");

inline void use_the_codec() {
  std::string line;
  encode(Request{request::Move{"K7QM2X", 3, 17, 22}, 9}, line);
  const Request request = *decode_request(line);
  require(std::get<request::Move>(request.body).to == 22 && request.id == RequestId{9});
  require(decode_request("{").error().error.code == ErrorCode::bad_json);
  require(std::holds_alternative<Pong>(decode_message(encoded(Message{Pong{}}))->body));
  require(std::holds_alternative<Unknown>(decode_message(R"({"type":"?"})")->body));
  const auto error = decode_message(R"({"type":"error","code":"?","message":"why"})");
  require(std::get<Error>(error->body).code == ErrorCode::internal);
  require(Listing{}.size_bound() > 0);

  Framer framer;
  std::string_view input = " a \r\nb";
  require(framer.next(input) == "a" && !framer.next(input) && !framer.overflowed());
  require(bare_line(" a ") == "a");
}

inline void use_the_rest() {
  const JoinCode code{"192.168.1.20", 16032, "0427"};
  require(join_code_text(code) == "battisi://join?h=192.168.1.20&p=16032&k=0427&v=1");
  require(browser_address(code) == "http://192.168.1.20:16032/#k=0427");
  require(*parse_join_code(join_code_text(code)) == code && is_pin("0427"));
  require(*checked_name(" Riya ") == "Riya" && !checked_name("Guru"));
  const Rules forced{.forced_chain = true};
  require(RuleChoices::between({}, forced) == RuleChoices{.forced_chain = true});
  require(RuleChoices{.forced_chain = true}.applied_to({}) == forced);
  require(TimeControl{1s, 2s} != TimeControl{} && OpenOffer{OfferKind::pause} != OpenOffer{});
}

}  // namespace released::protocol_calls
