#include "server/terminal/guru_commands.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "battisi/engine/text.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::terminal {
namespace {

using namespace protocol;

constexpr int wins_for_next_level = 3;
constexpr std::size_t games_that_count = 8;
// So much fits beside the board.
constexpr std::size_t marks_shown = 4;
constexpr std::size_t turns_of_a_line_shown = 3;

// The level that this player has beaten in this game, if they have.
std::optional<std::string> level_beaten(const Seats& players, const std::optional<Result>& result,
                                        const std::string& player) {
  if (!result || !result->winner || !players.red || !players.blue) return std::nullopt;
  if (players[*result->winner]->id != player) return std::nullopt;
  return players[other(*result->winner)]->guru;
}

}  // namespace

bool GuruCommands::obey(const std::string& word, const std::string& argument) {
  if (word == "levels") {
    const ServerInfo server = client_.connection().welcome.server;
    std::vector<std::string> lines{"The Guru's levels, weakest first:"};
    for (const std::string& level : server.levels) {
      lines.push_back(level_text(server, level, Stall::draw));
      if (const auto counted = server.rating_of(level, Stall::count))
        lines.back() += fmt::format(", or {} under stall=count", *counted);
    }
    screen_.show_page(std::move(lines));
  } else if (word == "review") {
    if (!game_.check_online()) return true;
    std::vector<Turn> played;
    for (const PlayedTurn& each : game_.copy().played.turns()) played.push_back(each.turn);
    review_.emplace(client_, game_.id(), std::move(played));
    if (game_.state().result) screen_.say("The Guru is reviewing the game.");
  } else if (word == "guru" && game_.state().result && game_.is_online()) {
    const GameState& state = game_.state();
    const Rules usual = client_.connection().welcome.defaults.rules.applied_to({});
    request::Create create{.opponent = Opponent::guru,
                           .rules = RuleChoices::between(usual, state.rules),
                           .clock = NoClock{}};
    if (!argument.empty()) create.level = lower_case(argument);
    if (state.clock) create.clock = state.clock->control;
    game_.change_to(client_.ask(create));
  } else {
    return false;
  }
  return true;
}

// It shows the turn that decided the game, and the player's own worst.
void GuruCommands::read_review() {
  if (!review_ || review_->game() != game_.id() || !game_.is_online()) return review_.reset();
  if (const auto error = review_->read_on()) {
    game_.tell_refusal(*error);
    return review_.reset();
  }
  if (!review_->is_done()) return;
  const ReviewedGame& review = review_->review();
  std::vector<std::string> lines;
  std::size_t shown = 0;
  for (const std::uint32_t index : review.key_turns.worst) {
    const ReviewedTurn& turn = review.turns[index];
    if (index != review.key_turns.decided && !plays(game_.state().you, turn.side)) continue;
    if (++shown > marks_shown) break;
    const auto [what, better] = mark_text(review, index);
    lines.insert(lines.end(), {what + ";", "  " + better, "  " + grade_text(review, index)});
    std::vector<Path> line = turn.line.value_or(std::vector<Path>{});
    line.resize(std::min(line.size(), turns_of_a_line_shown));
    if (!line.empty()) lines.push_back("  Then " + line_text(line));
  }
  if (lines.empty()) lines.emplace_back("The Guru marks none of your turns.");
  lines.push_back("For all marks: battisi review " + game_.id());
  screen_.show_page(std::move(lines));
  review_.reset();
}

void GuruCommands::look_for_wins(const GameState& ended) {
  const std::string player = client_.connection().welcome.player.id;
  if (!level_beaten(ended.players, ended.result, player)) return;
  read_latest_games({.status = Status::finished, .player = player}, {});
}

// A page holds as many games as fit a line, so it may take more than one.
void GuruCommands::read_latest_games(const request::List& asked, std::vector<Listing> latest) {
  game_.ask(asked,
            [this, list = asked, latest = std::move(latest)](const MessageBody& reply) mutable {
              const auto* page = std::get_if<GamesPage>(&reply);
              if (page == nullptr) return;
              latest.insert(latest.end(), page->games.begin(), page->games.end());
              list.cursor = page->next;
              if (page->next && !page->games.empty() && latest.size() < games_that_count)
                return read_latest_games(list, latest);
              latest.resize(std::min(latest.size(), games_that_count));
              suggest_next_level(latest);
            });
}

void GuruCommands::suggest_next_level(const std::vector<Listing>& latest) {
  const Welcome welcome = client_.connection().welcome;
  const std::vector<std::string>& levels = welcome.server.levels;
  const auto beaten = level_beaten(game_.state().players, game_.state().result, welcome.player.id);
  const auto level = std::ranges::find(levels, beaten);
  if (level == levels.end() || level + 1 == levels.end()) return;
  const auto wins = std::ranges::count_if(latest, [&](const Listing& each) {
    return !each.start && level_beaten(each.players, each.result, welcome.player.id) == beaten;
  });
  if (wins < wins_for_next_level) return;
  screen_.say(fmt::format(
      "You have beaten {} {} times lately. Next is {}: type guru {}.", printable(*level), wins,
      level_text(welcome.server, level[1], game_.state().rules.stall), printable(level[1])));
}

}  // namespace battisi::terminal
