#include "tests/simulation/actor.hpp"

#include "battisi/engine/notation.hpp"

namespace battisi::test {
namespace {

using namespace protocol;

// Small positions and low limits, so that games end in every way and soon.
request::Create random_game(Random& random) {
  request::Create create{.opponent = static_cast<Opponent>(random.between(0, 2)),
                         .side = static_cast<SideChoice>(random.between(0, 2)),
                         .rules = RuleChoices{random.one_in(2),
                                              random.one_in(3),
                                              static_cast<First>(random.between(0, 2)),
                                              {},
                                              random.between(2, 16),
                                              static_cast<Stall>(random.between(0, 1))},
                         .listed = !random.one_in(8),
                         .practice = random.one_in(16),
                         .pace = Millis{random.between(0, 1) * 450},
                         .patient = random.one_in(4)};
  if (random.one_in(2))
    create.clock =
        TimeControl{Millis{random.between(1000, 20000)}, Millis{random.between(0, 1) * 500}};
  create.strict = create.clock && random.one_in(4);
  if (random.one_in(2)) create.no_show = Millis{random.between(1000, 10000)};
  if (random.one_in(8)) create.turn_limit = Millis{random.between(500, 8000)};
  constexpr std::array endings{"_...__..._r.........rb.b..........._...__.b._ r 0",
                               "_...__..._.................r......._r..__brr_ r 0",
                               "_...__..._.b.b..r.r..b.b..r.r......_...__..._ b 0"};
  if (random.one_in(2)) {
    create.position = *parse_position(random.pick(endings));
  } else {
    create.rules->capture_target = random.between(1, 4);
    create.rated = create.strict;
  }
  return create;
}

protocol::AnyRequest whim_about(const GameState& state, Random& random) {
  const GameId& game = state.game;
  const auto kind =
      state.result ? OfferKind::rematch : static_cast<OfferKind>(random.between(0, 3));
  switch (random.between(0, 19)) {
    case 0: return request::Resign{game};
    case 1: return request::Abort{game};
    case 2: return request::Claim{game};
    case 3: return request::Resume{game};
    case 4: return request::Watch{game};
    case 5: return request::Unwatch{game};
    case 6: return request::Hint{game};
    case 7: return request::SeatGuru{game};
    case 8:
      if (random.one_in(2)) return request::History{game};
      if (random.one_in(4)) return AnyClubRequest{request::Export{}};
      return AnyClubRequest{request::Review{game}};
    case 9: return request::Move{game, state.seq, random.between(0, 44), random.between(0, 44)};
    case 10: return request::Decline{game, kind};
    case 11: return request::Join{game};
    case 12:
    case 13: return state.legal.empty() ? request::Sync{game} : Actor::move_in(state, random);
    default:
      return request::Offer{game, kind, random.one_in(2) ? std::optional{state.seq} : std::nullopt};
  }
}

}  // namespace

request::Hello Actor::hello(Random& random, const std::string& key) {
  if (const std::string id = "p" + std::to_string(player.value_or(0)); player && random.one_in(3)) {
    if (card && random.one_in(2))
      return {.code = random.one_in(8) ? std::exchange(card, {}) : card};
    if (!phone.empty() && random.one_in(2)) return {.remembered = id};
    if (!key.empty() && random.one_in(2)) return {.name = id, .key = key};
    if (token) return {.token = token, .step_down = true};
  }
  if (code && (!token || random.one_in(2)))
    return {.code = random.one_in(8) ? code : std::exchange(code, std::nullopt)};
  if (token && !random.one_in(8)) return {.token = token, .says_ready = random.one_in(3)};
  return {random.one_in(2) ? "Riya" : "Asif", "0427", token};
}

protocol::AnyRequest Actor::move_in(const GameState& state, Random& random) {
  if (state.can_end_chain && random.one_in(3)) return request::EndChain{state.game, state.seq};
  Hop hop = random.pick(state.legal);
  for (int tries = 0; tries < 4 && !hop.over(); ++tries) hop = random.pick(state.legal);
  if (random.one_in(4))
    return request::Turn{state.game, state.seq, {hop.from.number(), hop.to.number()}};
  return request::Move{state.game, state.seq, hop.from.number(), hop.to.number()};
}

protocol::AnyRequest Actor::whim(Random& random, const GameState* rumour) const {
  if (challenge && random.one_in(2)) return request::Join{challenge};
  if (rumour != nullptr && rumour->status == Status::waiting && random.one_in(2))
    return request::Join{rumour->game};
  if (rumour != nullptr && random.one_in(8)) return whim_about(*rumour, random);
  if (random.one_in(40)) return request::List{.follow = random.one_in(2)};
  if (random.one_in(20)) return request::Join{};
  if (games.empty() || random.one_in(3)) return random_game(random);
  const GameState& state =
      std::next(games.begin(), random.between(0, static_cast<int>(games.size()) - 1))->second;
  if (state.offer && !random.one_in(4)) return request::Accept{state.game, state.offer->kind};
  return whim_about(state, random);
}

AnyClubRequest Actor::club_whim(Random& random, const std::string& other,
                                const std::string& key) const {
  switch (random.between(0, 12)) {
    case 0: return request::Players{.online = random.one_in(2), .follow = random.one_in(2)};
    case 1: return request::Recovery{random.one_in(3)};
    case 2: return request::DeclineChallenge{challenge.value_or("ZZZZZZ")};
    case 3: return request::Card{random.one_in(4)};
    case 4: return request::Phone{random.one_in(2) ? std::optional{other} : std::nullopt};
    case 5: return request::StepDown{};
    case 6:
      if (!key.empty()) return request::Organise{key, random.one_in(2)};
      [[fallthrough]];
    default: break;
  }
  request::Challenge asked{other, random_game(random)};
  asked.terms.opponent.reset();
  return asked;
}

AnyClubRequest Actor::event_whim(Random& random, const std::string& event) {
  switch (random.between(0, 23)) {
    case 0: return request::LeaveEvent{event};
    case 1: return request::Events{.follow = random.one_in(2)};
    case 2: return request::Pairings{event};
    case 3: return request::Ratings{};
    default: break;
  }
  switch (random.between(0, 3)) {
    case 0: return request::EnterEvent{event};
    case 1: return request::ReadyForBoard{event, !random.one_in(8)};
    case 2: return request::RatingHistory{};
    default: return request::Standings{event};
  }
}

std::optional<protocol::AnyRequest> Actor::step_to_finish(const GameState& state, Random& random) {
  if (!state.you || state.result) return std::nullopt;
  if (state.status == Status::waiting && state.kind.rated) return request::Abort{state.game};
  if (state.status == Status::waiting) return request::SeatGuru{state.game};
  if (state.pause == Pause::agreed) return request::Resume{state.game};
  if (state.legal.empty() || !plays(state.you, state.position.turn)) return std::nullopt;
  return move_in(state, random);
}

}  // namespace battisi::test
