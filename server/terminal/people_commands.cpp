#include "server/terminal/people_commands.hpp"

#include "server/records/game_id.hpp"
#include "server/report/phrases.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::terminal {

using namespace protocol;

void PeopleCommands::take_news(const client::News& news) {
  const auto* challenge = std::get_if<Challenged>(&news);
  if (challenge != nullptr && !challenges_.insert(challenge->game).second) return;
  if (const auto* closed = std::get_if<ChallengeClosed>(&news);
      closed != nullptr && challenges_.erase(closed->game) > 0 && closed->game != game_.id())
    screen_.say("The challenge " + closed->game + " is off.");
  if (const std::string text = news_text(news); !text.empty()) screen_.say(text);
}

// These wait for their reply, so they are not for a link that is down.
bool PeopleCommands::obey(const std::string& word, const std::string& argument) {
  const bool declines = word == "decline" && records::parse_game_id(argument);
  if (word != "players" && word != "challenge" && word != "join" && !declines) return false;
  if (!game_.check_online()) return true;
  if (word == "players") {
    show_players(argument);
  } else if (argument.empty()) {
    screen_.say(word == "join" ? "Type join and the game's id."
                               : "Type challenge and a player's name or id.");
  } else if (declines) {
    const auto reply = client_.ask_club<GameState>(request::DeclineChallenge{argument});
    if (!reply) game_.tell_refusal(reply.error());
  } else if (may_change_game()) {
    game_.change_to(word == "join" ? client_.ask(request::Join{argument})
                                   : client_.ask_club<GameState>(request::Challenge{argument}));
  }
  return true;
}

void PeopleCommands::show_players(const std::string& part_of_name) {
  request::Players asked{.online = true};
  if (!part_of_name.empty()) asked.name = part_of_name;
  const auto page = client_.ask_club<PlayersPage>(asked);
  if (!page) return game_.tell_refusal(page.error());
  std::vector<std::string> lines{page->players.empty() ? "Nobody here has that name."
                                                       : "Here now:"};
  for (const Person& person : page->players) {
    std::string line =
        report::player_text({person.id, person.name}) + (person.bot ? " [program]" : "");
    if (person.rating)
      line += " [" + rating_text(*person.rating, person.provisional.has_value()) + "]";
    lines.push_back(line + (person.playing ? ", playing" : ""));
  }
  if (page->next) lines.emplace_back("More: type players and part of a name.");
  screen_.show_page(std::move(lines));
}

bool PeopleCommands::may_change_game() {
  if (game_.is_between_games()) return true;
  const GameState& state = game_.state();
  if (state.status != Status::playing || (is_solitary(state) && !state.kind.strict)) return true;
  screen_.say("Finish this game first.");
  return false;
}

}  // namespace battisi::terminal
