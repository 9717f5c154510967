#include "server/terminal/guru_commands.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "battisi/engine/text.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::terminal {
namespace {

using namespace protocol;

constexpr int wins_for_next_level = 3;
constexpr std::size_t marks_shown = 8;  // At two lines each, they fit beside the board.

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
    review_.emplace(client_, game_.id(), game_.copy().played.turns().size());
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

// Only the player's own turns are shown.
void GuruCommands::read_review() {
  if (!review_ || review_->game() != game_.id() || !game_.is_online()) return review_.reset();
  if (const auto error = review_->read_on()) {
    game_.tell_refusal(*error);
    return review_.reset();
  }
  if (!review_->is_done()) return;
  const std::vector<PlayedTurn> played = game_.copy().played.turns();
  std::vector<std::string> lines;
  for (std::size_t index = 0; index < std::min(review_->turns().size(), played.size()); ++index) {
    const ReviewedTurn& reviewed = review_->turns()[index];
    if (!reviewed.mistake || !plays(game_.state().you, reviewed.side)) continue;
    const std::string text = mark_text(index, played[index].turn, reviewed);
    const std::size_t cut = text.find("; ") + 1;
    lines.insert(lines.end(), {text.substr(0, cut), " " + text.substr(cut)});
  }
  if (lines.empty()) lines.emplace_back("The Guru marks none of your turns.");
  lines.resize(std::min(lines.size(), 2 * marks_shown));
  lines.push_back("For all marks: battisi review " + game_.id());
  screen_.show_page(std::move(lines));
  review_.reset();
}

void GuruCommands::look_for_wins(const GameState& ended) {
  const std::string player = client_.connection().welcome.player.id;
  if (!level_beaten(ended.players, ended.result, player)) return;
  game_.ask(request::List{.status = Status::finished, .player = player},
            [this](const MessageBody& reply) {
              if (const auto* latest = std::get_if<GamesPage>(&reply)) suggest_next_level(*latest);
            });
}

void GuruCommands::suggest_next_level(const GamesPage& latest) {
  const Welcome welcome = client_.connection().welcome;
  const std::vector<std::string>& levels = welcome.server.levels;
  const auto beaten = level_beaten(game_.state().players, game_.state().result, welcome.player.id);
  const auto level = std::ranges::find(levels, beaten);
  if (level == levels.end() || level + 1 == levels.end()) return;
  const auto wins = std::ranges::count_if(latest.games, [&](const Listing& each) {
    return !each.start && level_beaten(each.players, each.result, welcome.player.id) == beaten;
  });
  if (wins < wins_for_next_level) return;
  screen_.say(fmt::format(
      "You have beaten {} {} times lately. Next is {}: type guru {}.", printable(*level), wins,
      level_text(welcome.server, level[1], game_.state().rules.stall), printable(level[1])));
}

}  // namespace battisi::terminal
