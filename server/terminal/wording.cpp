#include "server/terminal/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "battisi/engine/notation.hpp"
#include "battisi/engine/text.hpp"
#include "server/records/appearance.hpp"
#include "server/report/event_report.hpp"

namespace battisi::terminal {
namespace {

using namespace protocol;

std::string cause_text(const Result& result) {
  const std::string loser = result.winner ? side_text(other(*result.winner)) : "a player";
  switch (result.reason) {
    case Reason::captured_all: return loser + " has no beads left";
    case Reason::capture_target: return "the capture target is reached";
    case Reason::blocked: return loser + " cannot move";
    case Reason::no_captures: return "too many turns without a capture";
    case Reason::more_beads: return "more beads when the captures dried up";
    case Reason::resigned: return loser + " resigned";
    case Reason::timeout: return loser + " ran out of time";
    case Reason::abandoned: return loser + " left the game";
    case Reason::agreed:
    case Reason::aborted: break;
  }
  return "by agreement";
}

std::string ruling_text(const Result& result, const GameKind& kind) {
  if (kind.ruling == RulingKind::organiser)
    return kind.own_ruling ? "the ruling of an organiser who played in it"
                           : "an organiser's ruling";
  if (!result.winner) return "neither side came";
  return side_text(other(*result.winner)) +
         (kind.ruling == RulingKind::no_show ? " did not come" : "'s engine failed");
}

std::string notice_text(const Notice& notice) {
  const std::string game = printable(notice.game.value_or(""));
  const std::string& action = notice.action;
  if (action == "grant") return "You are an organiser now.";
  if (action == "revoke") return "You are no longer an organiser.";
  if (action == "code")
    return "An organiser has made a code that moves your player to another device.";
  if (action == "new_card") return "An organiser has replaced your card.";
  if (action == "free_name") return "You may choose your own name again.";
  if (action == "pair")
    return fmt::format("An organiser has started a game for you. Type join {}.", game);
  if (notice.player)
    return "By an organiser's word, you are " + report::player_text(*notice.player) + ".";
  if (action == "season") return "A new season of the ladder has begun.";
  if (action == "event_result" && !notice.game)
    return "An organiser has set the result of your board.";
  if (action == "event_reopen") return "An organiser has taken back the result of your board.";
  if (action == "time") return "An organiser has changed a clock in game " + game + ".";
  if (action == "result" || action == "event_result")
    return "An organiser has set the result of game " + game + ".";
  if (action == "pause" || action == "resume")
    return fmt::format("An organiser has {}d game {}.", action, game);
  return {};
}

std::string pause_text(const GameState& state) {
  if (state.paused_by_organiser) return "Paused by an organiser.";
  if (state.kind.event && state.pause == Pause::restart)
    return "The server restarted. Play goes on when both are back, or an organiser starts the "
           "board.";
  if (state.kind.strict && state.pause == Pause::restart)
    return "The server restarted. Play goes on when both are back, or 5 min after the first.";
  switch (state.pause.value_or(Pause::agreed)) {
    case Pause::agreed: return state.you ? "Paused. Type resume to go on." : "Paused.";
    case Pause::absence: return "Paused until both players are back.";
    case Pause::restart: return "The server restarted. Paused until both players are back.";
    case Pause::storage: break;
  }
  return "Paused, because the server cannot save to its disk.";
}

std::string turn_text(const GameState& state) {
  const Side side = state.position.turn;
  if (!plays(state.you, side)) return side_text(side) + " to move.";
  if (!state.chain) return "Your move, " + side_text(side) + ".";
  return point_text(*state.chain) + (state.can_end_chain ? " can jump again: type where to, or end."
                                                         : " must jump again: type where to.");
}

std::string_view after_a_draw(const GameState& state) {
  const std::optional<EventBoard>& board = state.kind.event;
  if (!board || !board->round_of) return "";
  return board->tie_break
             ? " This is the tie-break game: after a draw, beads decide, then the seed."
             : " If the pairing ends level, a tie-break game follows.";
}

std::string offer_text(const GameState& state) {
  const std::string kind{name_of(state.offer->kind)};
  const std::string_view sequel = state.offer->kind == OfferKind::draw ? after_a_draw(state) : "";
  if (plays(state.you, state.offer->by))
    return fmt::format("You have offered a {}.{}", kind, sequel);
  return fmt::format("{} offers a {}{}{}", side_text(state.offer->by), kind,
                     state.you ? ": type accept or decline." : ".", sequel);
}

std::string stage_text(const GameState& state) {
  if (state.declined && state.kept_for)
    return report::player_text(*state.kept_for) + " has declined.";
  if (state.result) {
    const bool may_rematch = state.you && !state.offer && !state.kind.event;
    return outcome_text(state) + (may_rematch ? " Type rematch, review or quit." : "");
  }
  if (state.status == Status::paused) return pause_text(state);
  if (state.status == Status::playing) return turn_text(state);
  if (state.kept_for) return "Waiting for " + report::player_text(*state.kept_for) + " to answer.";
  if (!state.you) return "Waiting for a second player.";
  return "Waiting for an opponent (battisi play --join " + printable(state.game) +
         "). Type guru to play the Guru instead.";
}

std::size_t whole_turns(const std::vector<PlayedTurn>& turns, const GameState& state) {
  return turns.size() - (state.chain && !turns.empty() ? 1 : 0);
}

void add_turn_news(const client::GameCopy& before, const client::GameCopy& after,
                   std::vector<std::string>& lines) {
  if (after.state.ply < before.state.ply) lines.emplace_back("The turn was taken back.");
  const auto turns = after.played.turns();
  for (std::size_t index = whole_turns(before.played.turns(), before.state);
       index < whole_turns(turns, after.state); ++index) {
    const Turn& turn = turns[index].turn;
    lines.push_back(side_text(turn.side) + " played " + path_text(turn.path) + ".");
  }
}

std::string fixture_text(const Entry& entry) {
  const Fixture& fixture = *entry.fixture;
  const std::string opponent = report::entrant_text(fixture.opponent.id, fixture.opponent.name);
  std::string text = fmt::format("{}, {} against {}.", report::board_words(fixture),
                                 side_text(fixture.side), opponent);
  if (fixture.game) return text;
  if (entry.paused) return text + " An organiser has paused the event.";
  if (entry.real_boards) return text + " Play on a real board, and tell an organiser the result.";
  return text + (fixture.opponent_ready ? " Waiting for the board to start."
                                        : " Waiting for " + opponent + " to be ready.");
}

std::string place_text(const Entry& entry) {
  if (entry.deleted) return "an organiser has deleted it.";
  if (entry.status == EventStatus::finished) return "it is over.";
  if (entry.fixture) return fixture_text(entry);
  if (!entry.entered) return "you are out.";
  if (entry.status == EventStatus::open) return "you are entered. Waiting for the first round.";
  return fmt::format("{} round {}. Waiting for the event to go on.",
                     entry.bye ? "you have no opponent in" : "you are done with", entry.round);
}

}  // namespace

std::string rating_text(int rating, bool is_provisional) {
  return std::to_string(rating) + (is_provisional ? "?" : "");
}

std::string side_text(Side side) { return side == Side::red ? "Red" : "Blue"; }

std::string seat_text(const Seats& players, Side side) {
  const auto& seat = players[side];
  if (!seat) return "(free seat)";
  if (seat->guru) {
    const std::string nodes = seat->nodes ? fmt::format(", {} nodes", *seat->nodes) : "";
    return printable(seat->name + " (" + *seat->guru + nodes + ")");
  }
  const auto& facing = players[other(side)];
  const bool has_namesake = facing && seat->id && facing->id != seat->id &&
                            records::looks_of(facing->name) == records::looks_of(seat->name);
  return (has_namesake ? report::player_text({*seat->id, seat->name})
                       : report::person_text(seat->name)) +
         (seat->bot ? " [program]" : "");
}

std::string rated_seat_text(const Seats& players, Side side) {
  const auto& seat = players[side];
  if (!seat || !seat->rating) return seat_text(players, side);
  return fmt::format("{} [{}{}]", seat_text(players, side),
                     rating_text(*seat->rating, seat->provisional.has_value()),
                     seat->rating_change ? fmt::format(" {:+}", *seat->rating_change) : "");
}

std::string level_text(const ServerInfo& server, const std::string& level, Stall stall) {
  const auto rating = server.rating_of(level, stall);
  return rating ? fmt::format("{} ({})", printable(level), *rating) : printable(level);
}

std::string person_line(const Person& person) {
  std::string marks = person.connected ? "here" : "away";
  if (person.address) marks += " from " + printable(*person.address);
  if (person.rating)
    marks += ", rated " + rating_text(*person.rating, person.provisional.has_value());
  if (person.playing) marks += ", playing";
  if (person.bot) marks += ", program";
  if (person.organiser) marks += ", organiser";
  if (person.added) marks += ", added";
  if (person.name_locked && !person.added) marks += ", renamed";
  if (person.twin_of) marks += ", twin of " + printable(*person.twin_of);
  if (person.banned) marks += ", banned";
  // The name comes last, since its width on a terminal is not known.
  return fmt::format("{:<7} {:<24}  {}", printable(person.id), marks,
                     report::person_text(person.name));
}

std::string grouped(std::string_view secret, std::size_t group) {
  std::string text;
  for (std::size_t start = 0; start < secret.size(); start += group)
    text.append(start == 0 ? "" : "-").append(printable(secret.substr(start, group)));
  return text;
}

std::string code_text(std::string_view code, std::string_view owner) {
  return fmt::format(
      "{0}\nThis code is {1}'s, and works once. Enter it on the other phone, or run\n"
      "battisi play --code {0}\n",
      grouped(code, recovery_code_length / 2), report::person_text(owner));
}

std::string grouped_card(std::string_view card) { return grouped(card, card_length / 3); }

std::string card_text(std::string_view card, std::string_view owner) {
  return fmt::format(
      "{0}\nThis card is {1}'s, and works until it is replaced. Enter it on any phone, or run\n"
      "battisi play --code {0}\n",
      grouped_card(card), report::person_text(owner));
}

std::string news_text(const client::News& news) {
  if (const auto* challenge = std::get_if<Challenged>(&news)) {
    return fmt::format("{0} challenges you to play {1}: {2}. Type join {3} or decline {3}.",
                       report::player_text(challenge->from), side_text(challenge->side),
                       report::terms_text(*challenge), printable(challenge->game));
  }
  if (const auto* announcement = std::get_if<Announcement>(&news))
    return "An organiser says: " + printable(announcement->text);
  const auto* notice = std::get_if<Notice>(&news);
  return notice != nullptr ? notice_text(*notice) : "";
}

std::string pairing_text(const GameId& game, const Seats& players) {
  return printable(game) + "  " + rated_seat_text(players, Side::red) + " v " +
         rated_seat_text(players, Side::blue);
}

std::string result_text(const Result& result, const Seats& players, const GameKind& kind) {
  const std::string cause = kind.ruling ? ruling_text(result, kind) : cause_text(result);
  if (result.reason == Reason::aborted)
    return "The game was aborted" + (kind.ruling ? ": " + cause : "") + ".";
  if (!result.winner) return "A draw: " + cause + ".";
  return seat_text(players, *result.winner) + " wins as " + side_text(*result.winner) + ": " +
         cause + ".";
}

std::string outcome_text(const GameState& state) {
  std::string text = result_text(state.result.value(), state.players, state.kind);
  for (const Side side : both_sides) {
    const auto& seat = state.players[side];
    if (!plays(state.you, side) || !seat || !seat->rating || !seat->rating_change) continue;
    text += fmt::format(" Your rating is {} ({:+}).",
                        rating_text(*seat->rating, seat->provisional.has_value()),
                        *seat->rating_change);
  }
  return text;
}

std::string status_text(const GameState& state, Millis age) {
  std::string text = stage_text(state);
  if (state.offer) text += " " + offer_text(state);
  if (state.claim && *state.claim <= age) text += " You may type claim to take the win.";
  if (state.abort) {
    text += *state.abort <= age
                ? " You may type abort to end it without a result."
                : fmt::format(" In {} min you may abort it.",
                              std::chrono::ceil<std::chrono::minutes>(*state.abort - age).count());
  }
  return text;
}

std::vector<std::string> news(const client::GameCopy& before, const client::GameCopy& after) {
  std::vector<std::string> lines;
  const GameState& old = before.state;
  const GameState& now = after.state;
  for (const Side side : both_sides) {
    const auto& seat = now.players[side];
    if (!seat || plays(now.you, side)) continue;
    if (!old.players[side]) {
      lines.push_back(seat_text(now.players, side) + " sits down as " + side_text(side) + ".");
    } else if (seat->connected != old.players[side]->connected && !seat->guru) {
      lines.push_back(seat_text(now.players, side) +
                      (seat->connected ? " is back." : " has disconnected."));
    }
  }
  add_turn_news(before, after, lines);
  if (old.offer && !now.offer && old.seq == now.seq && old.status == now.status && !now.rematch)
    lines.push_back("The offer of a " + std::string{name_of(old.offer->kind)} + " is off.");
  return lines;
}

std::string entry_text(const Entry& entry) {
  return printable(entry.name) + ": " + place_text(entry);
}

}  // namespace battisi::terminal
