#include "server/bots/engine_lines.hpp"

#include <algorithm>
#include <boost/json/monotonic_resource.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <cctype>

#include "battisi/engine/notation.hpp"
#include "battisi/protocol/codec.hpp"

namespace battisi::bots {
namespace {

namespace json = boost::json;

void add_path(json::array& paths, std::span<const Point> path) {
  json::array& points = paths.emplace_back(json::array_kind).get_array();
  for (const Point point : path) points.emplace_back(point.number());
}

// False if there are more than it may list.
bool list_turns(const State& state, json::array& turns) {
  bool has_all = true;
  const auto add = [&](std::span<const Point> path) {
    has_all = turns.size() < max_listed_turns;
    if (has_all) add_path(turns, path);
  };
  const Position& position = state.position();
  Path route;
  walk_jumps(position, state.rules(), position.mover, [&](Move move, bool may_end) {
    route.resize(static_cast<std::size_t>(count(move.captured())));
    route.front() = move.from();
    route.push_back(move.to());
    if (may_end) add(route);
    return has_all ? Walk::deeper : Walk::stop;
  });
  for_each_step(position, state.rules(),
                [&](Move move) { add(std::array{move.from(), move.to()}); });
  return has_all;
}

json::object rules_json(const Rules& rules) {
  return {{"forced_capture", rules.forced_capture}, {"forced_chain", rules.forced_chain},
          {"first", name_of(rules.first)},          {"capture_target", rules.capture_target},
          {"draw_turns", rules.draw_turns},         {"stall", name_of(rules.stall)}};
}

json::value clock_json(const std::optional<protocol::Clock>& clock, Side turn) {
  if (!clock) return nullptr;
  return {{"base_ms", clock->control.base.count()},
          {"increment_ms", clock->control.increment.count()},
          {"red_ms", clock->left.red.count()},
          {"blue_ms", clock->left.blue.count()},
          {"running", name_of(turn)}};
}

// Null unless the line is JSON.
json::value parsed_or_null(std::string_view line) {
  json::error_code ignored;
  return json::parse(line, ignored);
}

Expected<Path> path_from(const json::value& list) {
  const Problem not_a_path{"a turn is a list of points, such as [17,22]"};
  if (!list.is_array()) return not_a_path;
  std::vector<int> numbers;
  for (const json::value& each : list.get_array()) {
    json::error_code error;
    numbers.push_back(each.to_number<int>(error));
    if (error) return not_a_path;
  }
  auto path = path_from_numbers(numbers);
  if (!path) return Problem{path.error().message};
  return *std::move(path);
}

// "c4-c5" or "c6xc4xe4", on the board or not. Looser forms are too like what a program prints to
// debug itself.
bool looks_like_notation(std::string_view line) {
  if (line.size() < 5 || line.size() % 3 != 2) return false;
  for (std::size_t index = 0; index < line.size(); ++index) {
    const int letter = std::tolower(static_cast<unsigned char>(line[index]));
    const std::array fits{std::isalpha(letter) != 0, std::isdigit(letter) != 0,
                          letter == '-' || letter == 'x'};
    if (!fits[index % 3]) return false;
  }
  return true;
}

// The codec reads a game's rules and start, and words what is wrong with them.
Expected<Game> game_from(const json::value& rules, const json::value& start) {
  const json::object request{{"type", "create"}, {"rules", rules}, {"position", start}};
  const auto decoded = protocol::decode_request(json::serialize(request));
  if (!decoded) return Problem{decoded.error().error.message};
  const auto& terms = std::get<protocol::request::Create>(decoded->body);
  if (!terms.position) return Problem{"it has no position"};
  return Game{*terms.position, terms.rules.value_or(protocol::RuleChoices{}).applied_to({})};
}

// From `start` through `played`, if that leads to `here`.
Expected<Game> replayed(json::object& fields, const Game& here) {
  auto game = game_from(fields["rules"], fields["start"]);
  if (!game) return Problem{"start: " + game.error().message};
  if (!fields["played"].is_array()) return Problem{"played must be a list of turns"};
  for (const json::value& each : fields["played"].get_array()) {
    const auto path = path_from(each);
    if (!path) return Problem{"played: " + path.error().message};
    if (const auto refusal = game->play_turn(*path)) return Problem{"played: " + refusal->message};
  }
  if (game->state() != here.state()) return Problem{"start and played do not lead to position"};
  return game;
}

}  // namespace

std::string question_line(const Question& question) {
  const State& state = question.played.state();
  json::monotonic_resource memory;
  json::object line{&memory};
  line["game"] = question.game;
  line["position"] = position_text(state.position());
  line["rules"] = rules_json(state.rules());
  line["start"] = position_text(question.played.start());
  json::array& played = line["played"].emplace_array();
  for (const PlayedTurn& each : question.played.turns()) add_path(played, each.turn.path);
  const bool has_all = list_turns(state, line["turns"].emplace_array());
  line["more"] = !has_all;
  line["clock"] = clock_json(question.clock, state.turn());
  line["budget_ms"] = question.budget.count();
  return json::serialize(line) + '\n';
}

Expected<Question> read_question(std::string_view line) {
  json::value parsed = parsed_or_null(line);
  if (!parsed.is_object()) return Problem{"it is not a JSON object"};
  json::object& fields = parsed.get_object();
  for (const char* name : {"game", "position", "rules", "start", "played", "budget_ms"}) {
    if (!fields.contains(name)) return Problem{std::string{"it has no "} + name};
  }
  const auto here = game_from(fields["rules"], fields["position"]);
  if (!here) return here.error();
  if (!is_playable(here->start(), here->state().rules())) return Problem{"its game is over"};
  auto game = replayed(fields, *here);
  if (!game) return game.error();
  json::error_code error;
  const Millis budget{fields["budget_ms"].to_number<std::uint32_t>(error)};
  if (error) return Problem{"budget_ms must be a whole number of milliseconds"};
  if (!fields["game"].is_string()) return Problem{"game must be a string"};
  return Question{std::string{fields["game"].get_string()}, *std::move(game), {}, budget};
}

std::optional<Expected<Path>> read_answer(std::string_view line) {
  if (looks_like_notation(line)) return parse_path(line);
  if (!line.starts_with('[') && !line.starts_with('{')) return std::nullopt;
  const json::value value = parsed_or_null(line);
  if (value.is_array() && std::ranges::all_of(value.get_array(), &json::value::is_number))
    return path_from(value);
  if (value.is_object() && value.get_object().contains("path")) return path_from(value.at("path"));
  return std::nullopt;
}

}  // namespace battisi::bots
