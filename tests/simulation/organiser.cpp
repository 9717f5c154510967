#include "tests/simulation/organiser.hpp"

namespace battisi::test {

protocol::AnyAdminRequest organisers_whim(Random& random, const protocol::GameId& game,
                                          const std::string& player, const std::string& other) {
  using namespace protocol;
  switch (random.between(0, 25)) {
    case 0: return admin::Grant{player};
    case 1: return admin::Revoke{player};
    case 2: return admin::Key{};
    case 3: return admin::Kick{player};
    case 4: return admin::Ban{player};
    case 5:
    case 6:
    case 7: return admin::Unban{other};
    case 8: return admin::Door{!random.one_in(4)};
    case 9: return admin::Rename{player, random.one_in(2) ? "Mou" : "Riya"};
    case 10: return admin::Code{player};
    case 11: return admin::Merge{player, other};
    case 12: return admin::Merge{other, player};
    case 13: return admin::Announce{"Tea is ready"};
    case 14: return admin::Games{};
    case 15: return admin::Pause{game};
    case 16:
    case 17: return admin::Resume{game};
    case 18:
    case 19: return admin::Time{game, random.pick(both_sides), random.between(-5, 10)};
    case 20:
      return admin::Pair{.red = player,
                         .blue = random.one_in(3) ? "guru:medium" : other,
                         .rules = RuleChoices{.capture_target = 2},
                         .clock = TimeControl{std::chrono::seconds{30}},
                         .strict = random.one_in(2)};
    case 21: return admin::Cards{{player, other}, random.one_in(2)};
    case 22: return admin::FreeName{player};
    default: return admin::SetResult{game, static_cast<Verdict>(random.between(0, 3))};
  }
}

protocol::admin::CreateEvent random_event(Random& random) {
  using namespace protocol;
  const auto maybe = [&](auto value) {
    return random.one_in(3) ? std::optional{value} : std::nullopt;
  };
  const auto format = static_cast<EventFormat>(random.between(0, 2));
  return {.name = random.one_in(2) ? "Friday" : "Finals",
          .format = format,
          .clock = {Millis{random.between(3000, 30000)}},
          .rounds = format == EventFormat::swiss ? maybe(random.between(1, 6)) : std::nullopt,
          .games = maybe(2),
          .boards = maybe(random.between(1, 3)),
          .rules = RuleChoices{.capture_target = 1, .draw_turns = random.between(2, 8)},
          .no_show = Millis{random.between(1000, 10000)},
          .rated = !random.one_in(4),
          .auto_break = maybe(Millis{random.between(0, 5000)}),
          .real_boards = random.one_in(6)};
}

protocol::AnyAdminRequest directors_whim(Random& random, const records::EventRecord& event,
                                         const std::vector<std::string>& players) {
  using namespace protocol;
  const std::string id = random.one_in(20) ? event.header.name : event_id_text(event.header.id);
  const auto anyone = [&] {
    if (!random.one_in(6)) return random.pick(players);
    return std::string{random.one_in(2) ? "guru:medium" : "guru:easy"};
  };
  if (event.entrants.size() < 4 && !random.one_in(4))
    return admin::EnterPlayers{id, {anyone(), anyone(), anyone(), anyone(), anyone()}};
  const records::PairingRecord pairing =
      event.pairings.empty() ? records::PairingRecord{} : random.pick(event.pairings);
  const auto& [round, board, number] = pairing.place;
  const auto verdict = static_cast<Verdict>(random.between(0, 3));
  switch (random.between(0, 29)) {
    case 0: return admin::EnterPlayers{id, {anyone()}};
    case 1: return admin::RemoveEntrant{id, anyone()};
    case 2: return admin::PauseEvent{id};
    case 3:
    case 4: return admin::ResumeEvent{id};
    case 5: return admin::StartBoards{id, board};
    case 6:
    case 7: return admin::ScoreBoard{id, board, verdict};
    case 8:
    case 9: return admin::ScoreBoard{id, board, verdict, round, number};
    case 10: return admin::SetResult{pairing.game.value_or("ZZZZZZ"), verdict};
    case 11:
      if (!random.one_in(4)) return admin::Season{};
      return admin::EndEvent{id, random.one_in(2)};
    case 12: return admin::ScoreBoard{id, board, verdict, round, number, true};
    case 13:
    case 14: return admin::ReopenBoard{id, board};
    case 15: return admin::ChangeEvent{.event = id, .rounds = random.between(1, 5)};
    case 16: return admin::ChangeEvent{id, random.one_in(2) ? "Friday" : "Finals", {}, {}, true};
    case 17: return admin::ChangeEvent{.event = id, .real_boards = random.one_in(3)};
    default: return step_to_finish(event, false);
  }
}

protocol::AnyAdminRequest step_to_finish(const records::EventRecord& event, bool is_stuck) {
  using namespace protocol::admin;
  const std::string id = event_id_text(event.header.id);
  if (event.header.paused) return ResumeEvent{id};
  for (const records::PairingRecord& game : event.pairings) {
    if (game.outcome) continue;
    if (!event.header.real_boards) return StartBoards{id};
    return ScoreBoard{id, game.place.board, protocol::Verdict::red, game.place.round};
  }
  if (is_stuck) return EndEvent{id};
  return NextRound{id};
}

}  // namespace battisi::test
